// A whole chain as a table: a row for each letter, shaded by how often each letter comes next.

/** @import { Transitions } from "../../server/types.js" */

import { el, fill } from "../../ui/dom.js";
import { odds, sized } from "../../working/figures.js";
import { decimal } from "./numbers.js";

/** With up to this many letters, each cell has room for its number. */
const FEW_LETTERS = 8;
const HINT =
  "The stronger a cell’s colour, the more often its column follows its row. Point at one.";

/** @type {(letters: string[], transitions: Transitions) => HTMLElement} */
export function chainTable(letters, { initial, rows }) {
  const reading = el("p", { class: "chain-reading" }, HINT);
  /** @type {(from: string | undefined, chances: number[]) => HTMLElement} */
  function row(from, chances) {
    const cells = chances.map((chance, column) => {
      const share =
        chance === 0 ? "never" : chance === 1 ? "always" : `${odds(chance)} of the time`;
      const place = from ? `After “${from}” comes` : "A word starts with";
      const words = `${place} “${letters[column]}”: ${share}.`;
      const number = el(
        "span",
        { class: letters.length > FEW_LETTERS && "unseen" },
        decimal(chance),
      );
      const cell = el("td", { onpointerenter: () => fill(reading, words) }, chance > 0 && number);
      return sized(cell, { shade: Math.sqrt(chance) });
    });
    return el("tr", {}, el("th", { scope: "row" }, from ?? "start"), cells);
  }
  const heads = letters.map((letter) => el("th", { scope: "col" }, letter));
  const table = el(
    "table",
    {},
    el("tr", {}, el("td"), heads),
    row(undefined, initial),
    letters.map((letter, index) => row(letter, rows[index])),
  );
  const frame = {
    class: "chain-table",
    tabindex: 0,
    role: "group",
    "aria-label": "The transitions",
  };
  return el(
    "div",
    { class: "stack" },
    reading,
    el("div", frame, sized(table, { letters: letters.length })),
  );
}
