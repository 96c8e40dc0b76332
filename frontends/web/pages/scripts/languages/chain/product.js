// A word's probability written out: a factor for each letter so far, and a row for each language.

/** @import { Multiplication } from "../../server/types.js" */

import { el } from "../../ui/dom.js";
import { decimal, roughly } from "./numbers.js";

/**
 * @param {Multiplication[]} sides
 * @param {string[]} colours A class for each side.
 * @param {number} count How many of the word's letters are multiplied.
 */
export function productTable(sides, colours, count) {
  const role = (/** @type {number} */ index) => index === count - 1 && "here";
  /** @type {(cells: HTMLElement[], sign?: string) => HTMLElement[]} */
  const joined = (cells, sign) => cells.flatMap((cell) => [el("td", {}, sign), cell]).slice(1);
  const letters = sides[0].terms
    .slice(0, count)
    .map(({ to }, index) => el("th", { scope: "col", class: role(index) }, to));
  const rows = sides.map(({ name, terms, products }, side) => {
    const factors = terms
      .slice(0, count)
      .map(({ probability }, index) => el("td", { class: role(index) }, decimal(probability)));
    const product = products[count - 1];
    const result = product > 0 ? `= 1 in ${roughly(1 / product)}` : "= 0";
    return el(
      "tr",
      { class: colours[side] },
      el("th", { scope: "row" }, name),
      joined(factors, "×"),
      el("td", { class: "product" }, result),
    );
  });
  return el("table", {}, el("tr", {}, el("td"), joined(letters), el("td")), rows);
}

/** Which language the letters so far speak for. @type {(sides: Multiplication[], count: number) => string} */
export function comparison(sides, count) {
  const product = (/** @type {Multiplication} */ side) => side.products[count - 1];
  const [likelier, other] = [...sides].sort((a, b) => product(b) - product(a));
  const letters = likelier.terms.slice(0, count).map(({ to }) => to);
  const quoted = `“${letters.join("")}”`;
  if (product(likelier) === 0) return `A factor of 0 rules ${quoted} out in both languages.`;
  if (product(other) === 0) return `A factor of 0 rules ${quoted} out in ${other.name}.`;
  const times = roughly(product(likelier) / product(other));
  if (times === "1") return `${quoted} is about as likely in both.`;
  return `${quoted} is ${times} times as likely in ${likelier.name}.`;
}
