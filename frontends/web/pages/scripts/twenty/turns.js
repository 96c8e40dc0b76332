// Which of the twenty turns it is.

import { el } from "../ui/dom.js";

/** @type {(turn: number, turns: number) => HTMLElement} */
export function turnMarker(turn, turns) {
  const pips = Array.from({ length: turns }, (_, index) =>
    el("i", { class: index < turn && "spent" }),
  );
  return el(
    "div",
    { class: "turn" },
    el("p", { class: "eyebrow" }, turn > turns ? `Turn ${turn}` : `Turn ${turn} of ${turns}`),
    el("div", { class: "pips" }, pips),
  );
}
