// A tree on paper: numbered parts, each small enough for a page, which refer to one another.

/** @import { TreeNode } from "./model.js" */

import { el } from "../ui/dom.js";

const QUESTIONS_PER_PART = 11;
/** With their answers, these fill a column of a page. */
const MOST_QUESTIONS = 22;
const DEEPEST = 6;
/** A branch with no more things than this is not worth turning a page for. */
const SMALLEST_PART = 4;

/** @param {TreeNode} top The root, or the question of a branch. */
export function printedParts(top) {
  const heads = [{ node: top, from: 0 }];
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const { node: head, from } of heads) {
    const number = parts.length + 1;
    const spelledOut = questionsOfPart(head);
    /** @type {(node: TreeNode) => HTMLElement} */
    const item = (node) => {
      const answer = node !== head && el("b", {}, node.answer ? "yes " : "no ");
      const text = el(node.is_question ? "span" : "em", {}, node.text);
      if (spelledOut.has(node))
        return el("li", {}, answer, text, el("ul", {}, node.children.map(item)));
      const onward =
        node.is_question && el("b", {}, ` → part ${heads.push({ node, from: number })}`);
      return el("li", {}, answer, text, onward);
    };
    const title = from ? `Part ${number}, from part ${from}` : "Part 1: start here";
    parts.push(el("section", {}, el("h2", {}, title), el("ul", {}, item(head))));
  }
  return parts;
}

/** @param {TreeNode} head */
function questionsOfPart(head) {
  const chosen = new Set();
  const queue = [head];
  for (const node of queue) {
    const hasRoom = chosen.size < QUESTIONS_PER_PART && node.depth - head.depth < DEEPEST;
    const isTwig = node.things <= SMALLEST_PART && chosen.size < MOST_QUESTIONS;
    if (!node.is_question || !(hasRoom || isTwig)) continue;
    chosen.add(node);
    queue.push(...node.children);
  }
  return chosen;
}
