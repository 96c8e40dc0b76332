// A game in which the player asks. Every answer comes from the server, and the secret only at the end.

/** @import { Answered, Progress } from "../server/types.js" */

import { call, isFault } from "../server/api.js";
import { connection, watch } from "../server/news.js";
import { turnMarker } from "../twenty/turns.js";
import { linkButton, owlCard, panel } from "../ui/blocks.js";
import { button, form, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { dropDraft, keepDraft } from "../ui/drafts.js";
import { link } from "../ui/links.js";
import { announce, ask as confirm } from "../ui/messages.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { capitalised } from "../ui/words.js";
import { startAsking } from "./lobby.js";
import { reviewList, toldList } from "./turns.js";

/** @typedef {Progress & Partial<Answered>} Update */

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game, signal }) {
  let progress = await call("twenty.look", { game });
  const card = el("div");
  const table = el("div", { class: "stack table" });
  const trail = el("div");
  const offers = el("div", { class: "row offers" });
  const question = textInput({
    "aria-label": "Your question",
    placeholder: "Ask a question, or guess",
    enterkeyhint: "send",
    maxlength: 200,
    autofocus: true,
  });
  keepDraft(question, game);

  const play = exclusive(async (/** @type {() => Promise<Update>} */ move) => {
    table.setAttribute("aria-busy", "true");
    try {
      show(await move());
    } catch (error) {
      if (!(await catchUp()) && !isFault(error, "stale")) throw error;
    } finally {
      table.removeAttribute("aria-busy");
    }
  });

  /** Whether the game went on elsewhere, or by a move whose answer was lost. That is then shown. */
  async function catchUp() {
    const present = await call("twenty.look", { game });
    const hasMoved = present.turn > progress.turn || (present.result && !progress.result);
    if (hasMoved) show(present);
    return hasMoved;
  }

  /** Covers whatever on the screen the host has just taken away. */
  async function cover() {
    const present = await call("twenty.look", { game });
    const wordsOf = (/** @type {Progress} */ it) => JSON.stringify([it.so_far, it.result]);
    if (present.turn === progress.turn && wordsOf(present) !== wordsOf(progress)) show(present);
  }

  /** @param {string} text */
  const send = (text) =>
    play(async () => {
      const typed = question.value;
      const answered = await call("twenty.ask", { game, text });
      // The player may have begun their next question while they waited.
      if (answered.answer !== "unknown" && question.value === typed) clearQuestion();
      return answered;
    });
  const hint = () => play(() => call("twenty.hint", { game, turn: progress.turn }));
  const hintButton = button("Hint (1\u00a0turn)", hint);
  function giveUp() {
    const action = () => play(() => call("twenty.give_up", { game }));
    const warning = el("p", {}, "I will tell you my secret.");
    confirm({ title: "Give up?", confirm: "Tell me", action }, warning);
  }

  /** @param {string[]} questions */
  function offer(questions) {
    const chip = (/** @type {string} */ text) =>
      button(text, () => send(text), { class: "chip", onmousedown: keepKeyboardUp });
    fill(offers, questions.map(chip));
  }

  const suggest = coalesced(async () => {
    const text = question.value.trim();
    const questions = text ? await call("twenty.questions", { tree: progress.tree, text }) : [];
    if (text === question.value.trim()) offer(questions);
  });
  question.addEventListener("input", suggest);

  /** @param {Update} next */
  function show(next) {
    progress = next;
    const said = next.answer ? next : next.so_far.at(-1);
    fill(card, next.result ? resultCard(next) : answerCard(next, said));
    announce(Array.from(card.querySelectorAll("p, h1"), (it) => it.textContent).join(" "));
    if (next.result) {
      dropDraft(game);
      fill(table, card, afterwards(next));
      call("twenty.review", { game }).then((turns) => fill(trail, reviewList(game, turns)));
    } else {
      fill(trail, toldList(next.so_far));
      offer(next.nearest ?? []);
      // A hint on the last turn would only lose the game.
      hintButton.disabled = isLastTurn(next);
      card.scrollIntoView({ block: "nearest" });
    }
  }

  /** A player may type what the buttons say, as they would at the command line. */
  function submit() {
    const wish = question.value.match(/^\W*(?:i |a )?(hint|clue|give up)\W*$/i)?.[1];
    if (!wish) return send(question.value);
    clearQuestion();
    return wish.toLowerCase() === "give up" ? giveUp() : hintButton.click();
  }

  function clearQuestion() {
    question.value = "";
    dropDraft(game);
  }

  const asking = form(
    submit,
    question,
    el("button", { class: "primary", onmousedown: keepKeyboardUp }, "Ask"),
  );
  asking.className = "asking";
  const others = [hintButton, button("I give up", giveUp)];
  fill(table, card, asking, offers, el("div", { class: "row halves" }, others));
  show(progress);
  connection.addEventListener("online", catchUp, { signal });
  watch("trees", cover, signal);
  return el("div", { class: "with-aside round-page" }, table, panel("So far", trail));
}

/** A button that took the focus would close a phone's keyboard after each question. @param {Event} press */
const keepKeyboardUp = (press) => press.preventDefault();

/** @param {Progress} progress */
const isLastTurn = ({ turn, max_turns }) => turn + 1 === max_turns;

/** @type {(progress: Progress, said?: Partial<Answered>) => HTMLElement} */
function answerCard(progress, said) {
  const { turn, max_turns } = progress;
  const answer = said?.answer === "unknown" ? "Pardon?" : said?.answer && capitalised(said.answer);
  const card = owlCard(
    turnMarker(turn + 1, max_turns),
    said?.heard && el("p", { dir: "auto" }, said.heard),
    el("h1", { class: "prompt", "data-answer": said?.answer }, answer || "I have a secret"),
    el("p", { class: "remark" }, said ? said.note : "Ask me yes-or-no questions, and find it."),
    isLastTurn(progress) &&
      el("p", { class: "problem" }, "This is your last turn, so make a guess!"),
  );
  card.dataset.mood = said?.answer === "unknown" ? "surprised" : "sly";
  return card;
}

/** @param {Progress} progress */
function resultCard({ remark, result }) {
  const playerWon = result?.winner === "player";
  const card = owlCard(
    el("p", { class: "eyebrow" }, playerWon ? "Your game" : "My game"),
    el("h1", { class: "prompt" }, remark),
  );
  card.dataset.mood = playerWon ? "surprised" : "sly";
  return card;
}

/** @param {Progress} progress */
const afterwards = ({ tree }) => [
  button("Play again", () => startAsking({ tree }), { class: "primary large" }),
  el(
    "div",
    { class: "row centred" },
    linkButton(link("ask", "", { tree }), "More ways to play", "quiet"),
    linkButton(link("scores"), "High scores", "quiet"),
  ),
];
