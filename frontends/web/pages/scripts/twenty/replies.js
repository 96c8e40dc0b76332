// Questions with the answers that they got.

/** @import { Answer, Exchange } from "../server/types.js" */

import { nothingYet } from "../ui/blocks.js";
import { el } from "../ui/dom.js";

/** @type {Record<Answer, string>} */
const LABELS = {
  yes: "yes",
  no: "no",
  dont_know: "don’t know",
  probably: "probably",
  probably_not: "probably not",
};

/** @param {Answer} answer */
export const answerWords = (answer) => LABELS[answer];

/** @param {Answer} answer */
export const answerTag = (answer) => el("span", { class: `tag ${answer}` }, answerWords(answer));

/** @param {Exchange} exchange */
export const exchangeView = ({ text, answer }) =>
  el("li", {}, el("bdi", {}, text), answer && answerTag(answer));

/** The newest first. @type {(soFar: Exchange[], whenEmpty: string) => HTMLElement} */
export function repliesList(soFar, whenEmpty) {
  const items = soFar.map(exchangeView).reverse();
  return items.length > 0 ? el("ol", { class: "ledger" }, items) : nothingYet(whenEmpty);
}
