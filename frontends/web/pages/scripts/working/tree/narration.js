// A sentence or two on what the data structure has just done.

/** @import { Excerpt, Moment, Odds } from "../../server/types.js" */

import { counted } from "../../ui/words.js";

/** @param {Moment} moment */
export function narration(moment) {
  const { event, odds, walk } = moment;
  if (walk?.is_lesson) return "The tree has grown by a question and a leaf.";
  const isObject = typeof event === "object";
  if (isObject && "guessed" in event && event.guessed.right) return "The guess was right.";
  if (isObject && "ended" in event) return "The round is over, and no node has changed.";
  if (walk) return aboutWalk(moment, walk);
  return odds ? aboutOdds(moment, odds) : "The guessing is over.";
}

/** @type {(moment: Moment, walk: Excerpt) => string} */
function aboutWalk({ event, said, odds, step }, walk) {
  const left = walk.nodes.find(({ node }) => node === walk.at)?.things ?? 1;
  if (!odds) {
    return left === 1
      ? "This leaf was not the thing. A new question can split it in two."
      : "The new thing belongs somewhere in this branch.";
  }
  const way = event === "took_back" ? "Back up one step" : `Down the “${said?.answer}” branch`;
  const move = step === 1 ? "Every round starts at the root" : way;
  return left === 1
    ? `${move}. This is a leaf, so it is the guess.`
    : `${move}. ${counted(left, "thing")} could be the one.`;
}

/** @type {(moment: Moment, odds: Odds) => string} */
function aboutOdds({ said, step }, { left, is_approximate }) {
  const answer = said?.answer?.replace("dont_", "don’t ").replace("_", " ");
  const heard = answer ? `${said?.text} — ${answer}. ` : "";
  const start = step === 1 ? "This round weighs every thing, and does not walk. " : heard;
  return `${start}${is_approximate ? "Roughly 90%" : "90%"} of the odds are on ${counted(left, "thing")}.`;
}
