// A round: one prompt at a time. Every word of it comes from the server.

/** @import { Choice, Prompt, Step } from "../server/types.js" */

import { call, isFault } from "../server/api.js";
import { connection, watch } from "../server/news.js";
import { linkButton, owlCard, panel } from "../ui/blocks.js";
import { button, onShortcut } from "../ui/controls.js";
import { el, fill, icon } from "../ui/dom.js";
import { go, link } from "../ui/links.js";
import { announce, explain, toast } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { capitalised } from "../ui/words.js";
import { roundWorking } from "../working/panels.js";
import { dropLessonDrafts, questionForm, thingForm } from "./lesson.js";
import { startRound } from "./lobby.js";
import { answerWords, repliesList } from "./replies.js";
import { Suspects } from "./suspects.js";
import { turnMarker } from "./turns.js";

/** What the server puts in the place of a text that the host has taken away. */
const COVER = "[removed]";

/** The button for each answer, in the order of display. */
const BUTTONS = /** @type {const} */ ([
  { answer: "yes", key: "y", style: "yes" },
  { answer: "no", key: "n", style: "no" },
  { answer: "probably", key: "p", style: "unsure" },
  { answer: "dont_know", key: "d", style: "unsure" },
  { answer: "probably_not", key: "u", style: "unsure" },
]);

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game, signal }) {
  const table = el("div", { class: "stack table" });
  const trail = el("div");
  const suspects = new Suspects();
  const working = roundWorking(game, signal);
  let step = await resume(game);

  const reply = exclusive(async (/** @type {Choice} */ choice) => {
    table.setAttribute("aria-busy", "true");
    try {
      show(await call("twenty.reply", { game, step: step.step, choice }));
    } catch (error) {
      if (!isFault(error, "stale")) throw error;
      toast(explain(error));
      await catchUp();
    } finally {
      table.removeAttribute("aria-busy");
    }
  });

  /** Shows the present step, if a reply came from elsewhere or its answer was lost on the way. */
  async function catchUp() {
    if (step.result) return;
    const present = await resume(game);
    if (present.step > step.step) show(present);
  }

  /** @param {Step} next */
  function show(next) {
    step = next;
    if (step.result) dropLessonDrafts(game);
    fill(table, step.prompt ? promptView(step, step.prompt, reply) : resultView(step));
    fill(trail, repliesList(step.so_far, "Your answers will be noted here."));
    suspects.show(step.result ? [] : step.candidates);
    working.show(step);
    // When the control that had the focus is gone, a keyboard goes on from the prompt.
    const heir = table.querySelector("input") ?? table.querySelector("h1");
    if (!table.contains(document.activeElement) || heir instanceof HTMLInputElement) heir?.focus();
    announce([...step.remarks, step.prompt && promptText(step.prompt)].join(" "));
  }

  /** Covers whatever on the screen the host has just taken away. */
  async function cover() {
    const shown = step;
    try {
      const covered = /** @type {Step} */ (await call("room.cover", { game, reply: shown }));
      if (step === shown && wordsOf(covered) !== wordsOf(shown)) show(covered);
    } catch (error) {
      if (!isFault(error, "not_found")) throw error;
      toast(explain(error));
      if (!signal.aborted) go(link("twenty"));
    }
  }

  connection.addEventListener("online", catchUp, { signal });
  watch("trees", cover, signal);
  onShortcut((key) => {
    const target = table.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (target instanceof HTMLElement) target.click();
    return target !== null;
  }, signal);

  show(step);
  const notes = el("div", { class: "stack" }, suspects.element, panel("So far", trail));
  notes.append(working.toggle);
  return working.beside(el("div", { class: "with-aside round-page" }, table, notes));
}

/** @param {Step} step */
const wordsOf = ({ prompt, remarks, so_far, candidates }) =>
  String([prompt?.text, remarks, so_far.map((it) => it.text), candidates.map((it) => it.thing)]);

/** @param {string} game */
async function resume(game) {
  try {
    return await call("twenty.resume", { game });
  } catch (error) {
    if (isFault(error, "not_found")) location.replace(link("games", game));
    throw isFault(error, "forbidden") ? new Error("that round is someone else’s") : error;
  }
}

/** Whether the host has taken away the question or the guess that is asked. @param {Prompt} prompt */
const isTakenAway = (prompt) => "turn" in prompt && prompt.text.includes(COVER);

/** @param {Prompt} prompt */
const promptText = (prompt) =>
  isTakenAway(prompt) ? "The host has taken this one away." : prompt.text;

/** @type {(step: Step, prompt: Prompt, reply: (choice: Choice) => unknown) => HTMLElement[]} */
function promptView(step, prompt, reply) {
  const isTurn = "turn" in prompt && !("lesson" in prompt && prompt.lesson);
  const remarks = step.replies.length > 0 ? step.remarks : [step.opening, ...step.remarks];
  const back = button([icon("back"), "Take that back"], () => reply("back"), {
    class: "quiet",
    disabled: !prompt.choices.includes("back"),
    "aria-keyshortcuts": "b",
    "data-key": "back",
  });
  const card = owlCard(
    isTurn ? turnMarker(prompt.turn, step.max_turns) : el("p", { class: "eyebrow" }, "A lesson"),
    remarks.map((remark) => el("p", { class: "remark" }, remark)),
    el("h1", { class: "prompt", dir: "auto", tabindex: -1 }, promptText(prompt)),
  );
  card.dataset.mood = prompt.prompt === "guess" ? "sly" : isTurn ? "curious" : "surprised";
  return [card, answerControls(step, prompt, reply), el("div", { class: "row centred" }, back)];
}

/** @type {(step: Step, prompt: Prompt, reply: (choice: Choice) => unknown) => HTMLElement} */
function answerControls(step, prompt, reply) {
  if (prompt.prompt === "thing") return thingForm(step, prompt, reply);
  if (prompt.prompt === "new_question") return questionForm(step, reply);
  if (isTakenAway(prompt)) {
    const pass = prompt.choices.includes("dont_know") ? "dont_know" : "no";
    return button("Go on", () => reply(pass), { class: "primary large" });
  }
  const offered = BUTTONS.filter(({ answer }) => prompt.choices.includes(answer));
  const buttons = offered.map(({ answer, key, style }) => {
    const label = [capitalised(answerWords(answer)), el("kbd", { "aria-hidden": "true" }, key)];
    return button(label, () => reply(answer), {
      class: style,
      "aria-keyshortcuts": key,
      "data-key": answer,
    });
  });
  return el("div", { class: "answers", role: "group", "aria-label": "Your answer" }, buttons);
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
