// A round: one prompt at a time. Every word of it comes from the server.

/** @import { Prompt, Step } from "../server/types.js" */

import { call, isFault } from "../server/api.js";
import { connection } from "../server/news.js";
import { linkButton, owlCard, panel } from "../ui/blocks.js";
import { button, onShortcut } from "../ui/controls.js";
import { el, fill, icon } from "../ui/dom.js";
import { dropDraft } from "../ui/drafts.js";
import { link } from "../ui/links.js";
import { announce } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { questionForm, thingForm } from "./lesson.js";
import { startRound } from "./lobby.js";
import { repliesList } from "./replies.js";
import { Suspects } from "./suspects.js";

const TURNS = 20;
const SURE = [
  { text: "yes", label: "Yes", key: "y", style: "yes" },
  { text: "no", label: "No", key: "n", style: "no" },
];
const UNSURE = [
  { text: "probably", label: "Probably", key: "p", style: "unsure" },
  { text: "?", label: "Don’t know", key: "d", style: "unsure" },
  { text: "probably not", label: "Probably not", key: "u", style: "unsure" },
];

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game, signal }) {
  const table = el("div", { class: "stack" });
  const trail = el("div");
  const suspects = new Suspects();
  let step = await resume(game);
  const otherTabs = new BroadcastChannel(game);

  const reply = exclusive(async (/** @type {string} */ text) => {
    table.setAttribute("aria-busy", "true");
    try {
      const next = await call("twenty.reply", { game, text });
      dropDraft(game);
      show(next);
      otherTabs.postMessage("replied");
    } finally {
      table.removeAttribute("aria-busy");
    }
  });

  /** @param {Step} next */
  function show(next) {
    step = next;
    fill(table, step.prompt ? promptView(step, step.prompt, reply) : resultView(step));
    fill(trail, repliesList(step.replies, "Your answers will be noted here."));
    suspects.show(step.result ? [] : step.candidates);
    // When the control that had the focus is gone, a keyboard goes on from the prompt.
    const heir = table.querySelector("input") ?? table.querySelector("h1");
    if (!table.contains(document.activeElement) || heir instanceof HTMLInputElement) heir?.focus();
    announce([...step.remarks, step.prompt?.text].join(" "));
  }

  // A reply may have come from elsewhere, or arrived although its answer did not.
  const catchUp = async () => {
    const known = step;
    if (known.result) return;
    const present = await resume(game);
    const hasMoved = present.replies.length !== known.replies.length || present.result;
    if (!hasMoved || step !== known) return;
    dropDraft(game);
    show(present);
  };
  otherTabs.addEventListener("message", catchUp, { signal });
  addEventListener("focus", catchUp, { signal });
  connection.addEventListener("online", catchUp, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
  onShortcut((key) => {
    const target = table.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (target instanceof HTMLElement) target.click();
    return target !== null;
  }, signal);

  show(step);
  const notes = el("div", { class: "stack" }, suspects.element, panel("So far", trail));
  return el("div", { class: "with-aside round-page" }, table, notes);
}

/** @param {string} game */
async function resume(game) {
  try {
    return await call("twenty.resume", { game });
  } catch (error) {
    if (isFault(error, "not_found")) location.replace(link("games", game));
    throw isFault(error, "forbidden") ? new Error("that round is someone else’s") : error;
  }
}

/** @type {(step: Step, prompt: Prompt, reply: (text: string) => unknown) => HTMLElement[]} */
function promptView(step, prompt, reply) {
  const isTurn = "turn" in prompt && !("lesson" in prompt && prompt.lesson);
  const remarks = step.replies.length > 0 ? step.remarks : [step.opening, ...step.remarks];
  const back = button([icon("back"), "Take that back"], () => reply("back"), {
    class: "quiet",
    disabled: step.replies.length === 0,
    "aria-keyshortcuts": "b",
    "data-key": "back",
  });
  const card = owlCard(
    isTurn ? turnMarker(prompt.turn) : el("p", { class: "eyebrow" }, "A lesson"),
    remarks.map((remark) => el("p", { class: "remark" }, remark)),
    el("h1", { class: "prompt", dir: "auto", tabindex: -1 }, prompt.text),
  );
  card.dataset.mood = prompt.prompt === "guess" ? "sly" : isTurn ? "curious" : "surprised";
  return [card, answerControls(step, prompt, reply), el("div", { class: "row centred" }, back)];
}

/** @type {(step: Step, prompt: Prompt, reply: (text: string) => unknown) => HTMLElement} */
function answerControls(step, { prompt }, reply) {
  if (prompt === "thing") return thingForm(step, reply);
  if (prompt === "new_question") return questionForm(step, reply);
  const allowsDoubt = step.mode === "forgiving" && prompt === "question" && !step.meant;
  const buttons = [...SURE, ...(allowsDoubt ? UNSURE : [])].map(({ text, label, key, style }) =>
    button([label, el("kbd", { "aria-hidden": "true" }, key)], () => reply(text), {
      class: style,
      "aria-keyshortcuts": key,
      "data-key": text,
    }),
  );
  return el("div", { class: "answers", role: "group", "aria-label": "Your answer" }, buttons);
}

/** @param {number} turn */
function turnMarker(turn) {
  const pips = Array.from({ length: TURNS }, (_, index) =>
    el("i", { class: index < turn && "spent" }),
  );
  return el(
    "div",
    { class: "turn" },
    el("p", { class: "eyebrow" }, turn > TURNS ? `Turn ${turn}` : `Turn ${turn} of ${TURNS}`),
    el("div", { class: "pips" }, pips),
  );
}

/** @param {Step} step */
function resultView({ game, tree, mode, remarks, result }) {
  const parlorWon = result?.winner === "parlor";
  const [headline = parlorWon ? "I won." : "You won.", ...rest] = remarks;
  const card = owlCard(
    el("p", { class: "eyebrow" }, parlorWon ? "My round" : "Your round"),
    el("h1", { class: "prompt", tabindex: -1 }, headline),
    rest.map((remark) => el("p", { class: "remark" }, remark)),
  );
  card.dataset.mood = parlorWon ? "sly" : "surprised";
  const find = result?.thing ?? undefined;
  return [
    card,
    button("Play again", () => startRound(tree, mode), { class: "primary large" }),
    el(
      "div",
      { class: "row centred" },
      find && linkButton(link("tree", tree, { find }), "See it in the tree", "quiet"),
      linkButton(link("games", game), "Replay", "quiet"),
    ),
  ];
}
