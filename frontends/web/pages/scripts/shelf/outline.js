// Drawing an outline as nested lists.

/** @import { Draft } from "../server/types.js" */

import { answerTag } from "../twenty/replies.js";
import { el } from "../ui/dom.js";

/** @param {NonNullable<Draft["outline"]>} outline In preorder, with the yes branch first. */
export function drawOutline(outline) {
  const top = el("ul");
  /** The places that have no node yet, the next one last. @type {[HTMLElement, HTMLElement?][]} */
  const vacant = [[top]];
  for (const entry of outline) {
    const [list, answer] = vacant.pop() ?? [top];
    if ("thing" in entry) {
      list.append(el("li", {}, answer, el("strong", {}, el("bdi", {}, entry.thing))));
      continue;
    }
    const branches = el("ul");
    list.append(el("li", {}, answer, el("bdi", {}, entry.question), branches));
    vacant.push([branches, answerTag("no")], [branches, answerTag("yes")]);
  }
  return top;
}
