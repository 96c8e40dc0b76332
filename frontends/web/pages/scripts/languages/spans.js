// A text with each language's stretch in a colour of its own.

/** @import { Span } from "../server/types.js" */

import { el } from "../ui/dom.js";
import { languageName } from "../ui/words.js";

/** As many as languages.css has. */
const COLOURS = 6;

/** The class that gives the language in this place of a list its colour. @param {number} place */
export const tongue = (place) => `tongue-${place % COLOURS}`;

/**
 * @param {string} text
 * @param {Span[]} spans In bytes of UTF-8.
 * @param {string[]} [coloured] The languages that have their colours already, in order.
 */
export function colouredText(text, spans, coloured = []) {
  const bytes = new TextEncoder().encode(text);
  /** @type {(start: number, end?: number) => string} */
  const slice = (start, end) => new TextDecoder().decode(bytes.subarray(start, end));
  const languages = [...new Set([...coloured, ...spans.map(({ language }) => language)])];
  const pieces = spans.flatMap(({ start, end, language, name }, index) => [
    slice(spans[index - 1]?.end ?? 0, start),
    el(
      "mark",
      { class: tongue(languages.indexOf(language)) },
      el("small", {}, languageName(name)),
      el("bdi", {}, slice(start, end)),
    ),
  ]);
  return el("p", { class: "spans" }, pieces, slice(spans.at(-1)?.end ?? 0));
}
