// A verdict, its runners-up, and what each word says. A language has one colour in all of them.

/** @import { Span, Weighed } from "../server/types.js" */

import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { counted, languageName, percent } from "../ui/words.js";
import { sized } from "../working/figures.js";
import { colouredText, tongue } from "./spans.js";

/** @param {Span[]} spans */
const namesIn = (spans) => [...new Set(spans.flatMap((span) => span.name ?? []))];

/** @type {(text: string, weighed: Weighed) => HTMLElement[]} */
export function verdictView(text, { name, confidence, spans, rivals }) {
  const names = namesIn(spans);
  if (names.length > 1) {
    const list = new Intl.ListFormat("en-GB").format(names);
    const languages = rivals.map(({ language }) => language);
    const heading = [el("p", { class: "eyebrow" }, "A mixture of"), el("h2", {}, list)];
    return [...heading, colouredText(text, spans, languages)];
  }
  const sure = name ? [el("p", { class: "muted" }, `${percent(confidence)} sure`)] : [];
  return [
    el("p", { class: "eyebrow" }, "That looks like"),
    el("h2", {}, languageName(name)),
    ...sure,
  ];
}

/** @param {Weighed} weighed */
export function rivalsView({ rivals, spans }) {
  const rows = rivals.map(({ name, share }, index) =>
    el(
      "li",
      { class: tongue(index) },
      el("bdi", {}, name),
      sized(el("span", { class: "rival-bar" }), { share }),
      el("b", {}, percent(share)),
    ),
  );
  const title = namesIn(spans).length > 1 ? "If it had to be one" : "The likeliest languages";
  return [el("h3", {}, title), el("ol", { class: "rivals" }, rows)];
}

/**
 * Each word over a bar of the languages that it pulls towards.
 * @param {Weighed} weighed
 * @param {(word: string) => unknown} onPick
 */
export function wordsView({ words, more_words, rivals }, onPick) {
  const chips = words.map(({ word, pulls }, place) => {
    const parts = pulls.map((share, index) => sized(el("i", { class: tongue(index) }), { share }));
    const strongest = Math.max(0, ...pulls);
    const favourite = rivals[pulls.indexOf(strongest)]?.name;
    const say = strongest > 0 ? `${favourite} ${percent(strongest)}` : "none of these";
    const label = [
      el("bdi", {}, word),
      el("span", { class: "pulls" }, parts),
      el("small", {}, say),
    ];
    return button(label, () => onPick(word), { class: "word", "data-key": `word ${place}` });
  });
  const rest =
    more_words > 0 && el("span", { class: "muted" }, `and ${counted(more_words, "more word")}`);
  return el(
    "div",
    { class: "words", role: "group", "aria-label": "What each word says" },
    chips,
    rest,
  );
}
