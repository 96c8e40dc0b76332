// The list in the order of its links, from the head to the tail.
//
// A tick changes only the two ends. So a list that is too long for the panel shows those, and folds
// its middle away. One more column, beyond the tail, shows where the head's node came from.

/** @import { ListNode } from "../film.js" */
/** @import { ListStep } from "./view.js" */

import { el, fill } from "../../ui/dom.js";

/** The width that a card and its links need, in sizes of the font. */
const COLUMN_EMS = 5.4;
/** The head, its neck, the fold, the tail, and the column beyond. */
const LEAST_COLUMNS = 5;
const GLIDE_MS = 450;

export class Chain {
  #row = el("ol", { "aria-label": "The nodes, from head to tail" });
  #path = el("p", { class: "chain-path", "aria-hidden": "true" });
  element = el("div", { class: "chain" }, this.#row, this.#path);
  #columns = LEAST_COLUMNS;
  /** @type {ListStep | undefined} */
  #step;
  #shownAt = 0;
  /** @type {Map<number, { column: number, card: HTMLElement }>} By each node's place. */
  #cards = new Map();

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {ListStep} step */
  show(step) {
    const now = performance.now();
    const isOneStep = this.#step && Math.abs(step.tick - this.#step.tick) === 1;
    const hasTime = now - this.#shownAt > GLIDE_MS;
    const before = this.#cards;
    this.#step = step;
    this.#shownAt = now;
    this.#draw(step);
    const likesMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isOneStep && hasTime && likesMotion) this.#glideFrom(before, step);
  }

  #fit() {
    const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    const fitting = Math.floor(this.element.clientWidth / (COLUMN_EMS * em));
    this.#columns = Math.max(LEAST_COLUMNS, fitting || 0);
    if (this.#step) this.#draw(this.#step);
  }

  /** @param {ListStep} step */
  #draw({ tick, nodes, reused }) {
    const { front, back, folded } = fold(nodes, this.#columns - 1);
    this.#cards = new Map();
    const items = [...front, ...(folded > 0 ? [undefined] : []), ...back].map((node, column) => {
      if (!node) return item("fold", "", el("div", {}, el("b", {}, folded), " more"));
      const card = nodeCard(node);
      this.#cards.set(node.place, { column, card });
      const end = node === nodes[0] ? "head" : node === nodes.at(-1) ? "tail" : "";
      return item(end, end, card);
    });
    const former =
      reused &&
      el("div", { class: "node" }, el("b", {}, reused.place), " ", reused.cell.join(", "));
    fill(this.#row, items, item("former", former ? "was" : "", former));
    this.element.style.setProperty("--columns", String(items.length + 1));
    this.element.dataset.step = reused ? "move" : tick > 0 ? "meal" : "start";
    fill(this.#path, el("span", {}, reused ? "the same node" : "a new node, for the apple"));
  }

  /** Moves each card from where it stood. The one that changes ends swings round below the others. */
  #glideFrom(/** @type {Map<number, { column: number }>} */ before, /** @type {ListStep} */ step) {
    const width = this.#row.children[0].clientWidth;
    const last = this.#cards.get(step.nodes[step.nodes.length - 1].place);
    for (const [place, shown] of this.#cards) {
      const from = before.get(place)?.column;
      const dx = ((from ?? shown.column) - shown.column) * width;
      const changesEnds = (shown.column === 0 || shown === last) && Math.abs(dx) > 1.5 * width;
      const swing = [`translate(${dx * 0.85}px, 70%)`, `translate(${dx * 0.15}px, 70%)`];
      const start = from === undefined ? "scale(0.2)" : `translateX(${dx}px)`;
      const transform = [start, ...(changesEnds ? swing : []), "none"];
      shown.card.animate({ transform }, { duration: GLIDE_MS, easing: "ease-in-out" });
    }
  }
}

/** @param {ListNode} node */
const nodeCard = ({ place, cell, colour }) =>
  el(
    "div",
    { class: "node" },
    el("b", { class: `node-${colour}` }, el("span", { class: "unseen" }, "Node "), place),
    " ",
    el("span", {}, cell.join(", ")),
    " ",
    el("small", {}, colour),
  );

/** @type {(kind: string, label: string, content?: HTMLElement) => HTMLElement} */
const item = (kind, label, content) =>
  el("li", { class: kind, "aria-hidden": !content && "true" }, el("em", {}, label), " ", content);

/** The two ends of the list that fit in some columns, and how many nodes lie between them. */
function fold(/** @type {ListNode[]} */ nodes, /** @type {number} */ columns) {
  if (nodes.length <= columns) return { front: nodes, back: [], folded: 0 };
  const shown = columns - 1;
  const front = nodes.slice(0, Math.ceil(shown / 2));
  return { front, back: nodes.slice(front.length - shown), folded: nodes.length - shown };
}
