// The tree as its preorder file. A folded branch is a gap in it, of as many lines as it has nodes.

/** @import { Excerpt } from "../../server/types.js" */

import { button } from "../../ui/controls.js";
import { el, fill } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { marksOf } from "./marks.js";

export class TreeFile {
  #lines = el("ol");
  element = el("div", { class: "tree-file" }, el("h3", {}, "Its preorder file"), this.#lines);
  #onPick;

  /** @param {(node: number) => void} onPick Called when a line is pressed. */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {Excerpt} walk */
  show(walk) {
    const rows = walk.nodes.flatMap((node, index) => {
      const text = el("span", {}, node.things === 1 ? "A:" : "Q:", el("bdi", {}, node.text));
      const line = button([el("small", {}, node.line), text], () => this.#onPick(node.node), {
        class: marksOf(node, walk),
        "data-node": node.node,
        "data-key": `line ${node.node}`,
      });
      return [gap(walk.nodes[index - 1]?.line ?? 0, node.line), el("li", {}, line)];
    });
    // A tree of n things has 2n - 1 nodes, so line 2n is the first that it lacks.
    fill(this.#lines, rows, gap(walk.nodes[walk.nodes.length - 1].line, 2 * walk.things));
  }

  /** @type {(node: number, behavior: ScrollBehavior) => void} */
  centre(node, behavior) {
    const line = this.#lines.querySelector(`[data-node="${node}"]`);
    if (!(line instanceof HTMLElement)) return;
    const top = line.offsetTop + (line.offsetHeight - this.#lines.clientHeight) / 2;
    this.#lines.scrollTo({ top, behavior });
  }
}

/** The lines between two that are shown. @type {(before: number, after: number) => HTMLElement | false} */
const gap = (before, after) =>
  after - before > 1 && el("li", { class: "gap" }, `⋮ ${counted(after - before - 1, "more line")}`);
