// A game in which the player asks. Every answer comes from the server, and the secret only at the end.

/** @import { Answered, Progress, ReviewedTurn, Told } from "../server/types.js" */

import { call, isFault } from "../server/api.js";
import { turnMarker } from "../twenty/turns.js";
import { linkButton, nothingYet, owlCard, panel } from "../ui/blocks.js";
import { button, form, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { announce, ask as confirm, toast } from "../ui/messages.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { capitalised, counted } from "../ui/words.js";
import { startAsking } from "./lobby.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game }) {
  let progress = await call("twenty.look", { game });
  const card = el("div");
  const table = el("div", { class: "stack" });
  const trail = el("div");
  const offers = el("div", { class: "row" });
  const question = textInput({
    "aria-label": "Your question",
    placeholder: "Is it alive?",
    enterkeyhint: "send",
    maxlength: 200,
    autofocus: true,
  });

  const play = exclusive(
    async (/** @type {() => Promise<Progress & Partial<Answered>>} */ move) => {
      try {
        await show(await move());
      } catch (error) {
        // The game went on elsewhere, or the reply to an earlier move was lost on the way.
        const present = await call("twenty.look", { game });
        const hasMoved = present.result || present.turn !== progress.turn;
        if (!hasMoved && !isFault(error, "stale")) throw error;
        await show(present);
      }
    },
  );
  const send = (/** @type {string} */ text) => play(() => call("twenty.ask", { game, text }));
  const hint = () => play(() => call("twenty.hint", { game, turn: progress.turn }));
  const giveUp = () => {
    const action = () => play(() => call("twenty.give_up", { game }));
    confirm(
      { title: "Give up?", confirm: "Tell me", action },
      el("p", {}, "I will tell you my secret."),
    );
  };

  /** @param {string[]} questions */
  function offer(questions) {
    fill(
      offers,
      questions.map((text) => button(text, () => send(text), { class: "chip" })),
    );
  }

  const suggest = coalesced(async () => {
    const text = question.value.trim();
    const questions = text ? await call("twenty.questions", { tree: progress.tree, text }) : [];
    if (text === question.value.trim()) offer(questions);
  });
  question.addEventListener("input", suggest);

  /** @param {Progress & Partial<Answered>} next */
  async function show(next) {
    progress = next;
    const said = next.answer ? next : next.so_far.at(-1);
    fill(card, next.result ? resultCard(next) : answerCard(next, said));
    announce(card.textContent ?? "");
    if (next.result) {
      fill(table, card, afterwards(next));
      const turns = await call("twenty.review", { game });
      fill(trail, ledger(turns.map((turn) => reviewView(game, turn))));
      return;
    }
    fill(trail, ledger(next.so_far.map((told) => el("li", {}, toldView(told))).reverse()));
    offer(next.nearest ?? []);
    if (next.answer === "unknown") question.select();
    else question.value = "";
  }

  const asking = form(
    () => send(question.value),
    question,
    el("button", { class: "primary" }, "Ask"),
  );
  asking.className = "asking";
  const others = [button("A hint, for a turn", hint), button("I give up", giveUp)];
  fill(table, card, asking, offers, el("div", { class: "row halves" }, others));
  await show(progress);
  return el("div", { class: "with-aside round-page" }, table, panel("So far", trail));
}

/** @type {(progress: Progress, said?: Partial<Answered>) => HTMLElement} */
function answerCard({ turn, max_turns, remark }, said) {
  const answer = said?.answer === "unknown" ? "Pardon?" : said?.answer && capitalised(said.answer);
  const card = owlCard(
    turnMarker(turn + 1, max_turns),
    said?.heard && el("p", { dir: "auto" }, said.heard),
    el("h1", { class: "prompt" }, answer || "I have a secret"),
    el("p", { class: "remark" }, said ? said.note : remark),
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
  el("div", { class: "row centred" }, linkButton(link("ask", "", { tree }), "Rankings", "quiet")),
];

/** @param {HTMLElement[]} items */
const ledger = (items) =>
  items.length > 0 ? el("ol", { class: "ledger" }, items) : nothingYet("No question yet.");

/** @type {(told: Told, ...details: (HTMLElement | false)[]) => HTMLElement[]} */
const toldView = ({ heard, answer, note }, ...details) => [
  el("div", { class: "told" }, el("bdi", {}, heard), note && el("small", {}, note), details),
  el("span", { class: `tag ${answer}` }, answer),
];

/** @type {(game: string, turn: ReviewedTurn) => HTMLElement} */
function reviewView(game, reviewed) {
  const { turn, suspects, instead, can_dispute } = reviewed;
  const dispute = exclusive(async () => {
    await call("twenty.dispute", { game, turn });
    objection.remove();
    toast("Thank you. I have noted that.");
  });
  const objection = button("That is wrong", dispute, { class: "chip" });
  const left = `${counted(suspects, "suspect")} left.${instead ? ` I would have asked: ${instead}` : ""}`;
  return el("li", {}, toldView(reviewed, el("small", {}, left), can_dispute && objection));
}
