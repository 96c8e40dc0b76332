// Questions with the answers that they got.

/** @import { Answer, Line, RoundEvent } from "../server/types.js" */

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
export const answerTag = (answer) => el("span", { class: `tag ${answer}` }, LABELS[answer]);

/**
 * @param {Line["event"]} event
 * @returns {{ question: string, answer: Answer } | undefined} Unless it is not an answer.
 */
export function exchangeIn(event) {
  if (typeof event === "string") return undefined;
  if ("answered" in event) return event.answered;
  if ("clarified" in event) return event.clarified;
  if (!("guessed" in event)) return undefined;
  const { thing, right } = event.guessed;
  return { question: `My guess: ${thing}`, answer: right ? "yes" : "no" };
}

/** The newest first. @type {(replies: RoundEvent[], whenEmpty: string) => HTMLElement} */
export function repliesList(replies, whenEmpty) {
  const items = replies
    .flatMap((reply) => exchangeIn(reply) ?? [])
    .map(({ question, answer }) => el("li", {}, el("bdi", {}, question), answerTag(answer)));
  return items.length > 0 ? el("ol", { class: "ledger" }, items.reverse()) : nothingYet(whenEmpty);
}
