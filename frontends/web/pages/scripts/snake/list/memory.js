// The list's nodes as they lie in core's arena. A node never moves there: only its links say where
// it is in the snake. Its two ends are marked.

/** @import { ListNode } from "../film.js" */

import { el, fill } from "../../ui/dom.js";
import { cellText } from "./words.js";

/** More than the classic board has cells. A browser would crawl with ten times as many. */
const MOST_SHOWN = 1000;
/** Up to this many nodes are drawn large. */
const FEW = 24;
/** The grid scrolls to the head only once the snake has stood still for this long. */
const AT_REST_MS = 350;

export class Memory {
  #title = el("h3");
  #grid = el("ol", { class: "memory", tabindex: 0, "aria-label": "The nodes in memory" });
  #legend = el(
    "p",
    { class: "muted memory-legend" },
    "Each shows its number and its cell. Beside the number are its links: ",
    "to the node in front on the left, and to the node behind on the right.",
  );
  element = el("div", { class: "memory-part" }, this.#title, this.#grid, this.#legend);
  /** @type {string[]} What each place shows, so that only those that change are drawn again. */
  #shown = [];
  #revealTimer = 0;

  /** @param {ListNode[]} nodes Head first. */
  show(nodes) {
    const count = Math.min(nodes.length, MOST_SHOWN);
    const which = count < nodes.length ? `The first ${count} of ${nodes.length}` : `All ${count}`;
    fill(this.#title, `${which} nodes, in memory`);
    this.#grid.classList.toggle("few", count <= FEW);
    while (this.#shown.length > count) {
      this.#shown.pop();
      this.#grid.lastElementChild?.remove();
    }
    while (this.#shown.length < count) {
      this.#shown.push("");
      this.#grid.append(el("li"));
    }
    for (const [index, node] of nodes.entries()) {
      if (node.place < count) this.#draw(node, nodes[index - 1], nodes[index + 1]);
    }
    clearTimeout(this.#revealTimer);
    this.#revealTimer = setTimeout(() => this.#reveal(nodes[0].place), AT_REST_MS);
  }

  /** @type {(node: ListNode, ahead?: ListNode, behind?: ListNode) => void} */
  #draw({ place, cell, colour }, ahead, behind) {
    const contents = `${ahead?.place} ${behind?.place} ${cell} ${colour}`;
    if (contents === this.#shown[place]) return;
    this.#shown[place] = contents;
    const item = this.#grid.children[place];
    item.className = `node-${colour}${ahead && behind ? "" : " end"}`;
    const link = (/** @type {ListNode | undefined} */ to) => el("small", {}, to?.place ?? "–");
    const said = `Node ${place}: ${colour}, on ${cellText(cell)}. In front: ${ahead?.place ?? "none"}. Behind: ${behind?.place ?? "none"}.`;
    item.setAttribute("title", said);
    item.setAttribute("aria-label", said);
    fill(item, link(ahead), el("b", {}, place), link(behind), el("span", {}, cellText(cell)));
  }

  /** Scrolls the grid, and never the page, to a node that is out of sight. @param {number} place */
  #reveal(place) {
    const item = this.#grid.children[place];
    if (!(item instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.#grid;
    const top = item.offsetTop - scrollTop;
    const isInSight = top >= 0 && top + item.offsetHeight <= clientHeight;
    if (!isInSight) this.#grid.scrollTop = item.offsetTop - (clientHeight - item.offsetHeight) / 2;
  }
}
