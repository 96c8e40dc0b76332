// The turns of a game in which the player asks: as they go, and looked back on once it is over.

/** @import { ReviewedTurn, Told } from "../server/types.js" */

import { call } from "../server/api.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { counted } from "../ui/words.js";

/**
 * The newest first, but the bare noes last. A player goes by what the secret is, and the few yeses
 * would soon lie below the fold.
 * @param {Told[]} turns
 */
export function toldList(turns) {
  const isClue = (/** @type {Told} */ { answer, note }) => answer !== "no" || note !== null;
  const sorted = [...turns].reverse().sort((a, b) => Number(isClue(b)) - Number(isClue(a)));
  return ledger(sorted.map((told) => toldRow(told)));
}

/** @type {(game: string, turns: ReviewedTurn[]) => HTMLElement} */
export const reviewList = (game, turns) => ledger(turns.map((turn) => reviewRow(game, turn)));

/** @param {HTMLElement[]} rows */
const ledger = (rows) =>
  rows.length > 0 ? el("ol", { class: "ledger" }, rows) : nothingYet("No question yet.");

/** @type {(told: Told, ...details: (HTMLElement | false)[]) => HTMLElement} */
const toldRow = ({ heard, answer, note }, ...details) =>
  el(
    "li",
    {},
    el("div", { class: "told" }, el("bdi", {}, heard), note && el("small", {}, note), details),
    el("span", { class: `tag ${answer}` }, answer),
  );

/** @type {(game: string, turn: ReviewedTurn) => HTMLElement} */
function reviewRow(game, reviewed) {
  const { turn, heard, suspects, instead, can_dispute } = reviewed;
  const dispute = exclusive(async () => {
    await call("twenty.dispute", { game, turn });
    objection.remove();
    toast("Thank you. I have noted that.");
  });
  const objection = button("That is wrong", dispute, { class: "chip" });
  const mine =
    instead === heard ? "I would have asked that too." : `I would have asked: ${instead}`;
  const left = `${counted(suspects, "suspect")} left. ${instead ? mine : ""}`;
  return toldRow(reviewed, el("small", {}, left), can_dispute && objection);
}
