// A forgiving round's suspects, and how the next question would split their odds.

/** @import { Odds, Suspect } from "../../server/types.js" */

import { el, fill } from "../../ui/dom.js";
import { likesMotion, odds, sized } from "../figures.js";

/** A suspect whose chance of a yes is within this of a half is said to be on neither side. */
const UNSURE = 0.2;

export class OddsChart {
  #next = el("div", { class: "odds-next" });
  #list = el("ol", { class: "odds-list", "aria-label": "The suspects" });
  element = el("div", { class: "odds" }, this.#next, this.#list);
  /** The things in their last order, so that each can slide to its new place. @type {string[]} */
  #order = [];

  /**
   * @param {Odds} now
   * @param {{ isPast: boolean }} when Past odds are shown without what was to come next.
   */
  show(now, { isPast }) {
    const { suspects } = now;
    const split = isPast ? null : now.split;
    fill(this.#next, isPast ? el("h3", {}, "What parlor suspected at the end") : nextMove(now));
    const rows = suspects.map((it) => row(it, suspects[0].belief, split ? it.yes : null));
    const rest = 1 - suspects.reduce((sum, { belief }) => sum + belief, 0);
    const others = [el("span", {}, "all the others"), el("b", {}, odds(rest))];
    fill(this.#list, rows, rest > 0.001 && el("li", { class: "others" }, others));
    const earlier = this.#order;
    this.#order = suspects.map(({ thing }) => thing);
    if (!likesMotion()) return;
    for (const [place, thing] of this.#order.entries()) {
      const was = earlier.indexOf(thing);
      const from = was < 0 ? { opacity: 0 } : { translate: `0 ${(was - place) * 100}%` };
      rows[place].animate([{ ...from, offset: 0 }], { duration: 500, easing: "ease-out" });
    }
  }
}

/** @param {Odds} now */
function nextMove({ split, guess }) {
  if (!split) {
    const move = guess ? ["It guesses: ", el("bdi", {}, guess)] : "It gives up";
    return [el("h3", {}, "Next"), el("p", { class: "odds-question" }, move)];
  }
  /** @type {(answer: string, share: number) => HTMLElement} */
  const side = (answer, share) =>
    sized(el("span", { class: answer }, `${answer} ${odds(share)}`), { share });
  return [
    el("h3", {}, "The next question splits the odds"),
    el("p", { class: "odds-question", dir: "auto" }, split.question),
    el("p", { class: "odds-split" }, side("yes", split.yes), side("no", 1 - split.yes)),
  ];
}

/** @type {(suspect: Suspect, highest: number, yes: number | null) => HTMLElement} */
function row({ thing, belief }, highest, yes) {
  const bar = el("span", { class: `odds-bar ${yes === null ? "" : "split"}` });
  return el(
    "li",
    {},
    el("bdi", { title: thing }, thing),
    sized(bar, { length: belief / highest, share: yes ?? 0 }),
    el("b", {}, odds(belief)),
    yes !== null && sideTag(yes),
  );
}

/** @param {number} yes */
function sideTag(yes) {
  const side = Math.abs(yes - 0.5) < UNSURE ? "either" : yes > 0.5 ? "yes" : "no";
  return el("span", { class: `tag ${side}` }, side);
}
