// The tree as boxes and branches, with the walk lit. A node keeps its box from one moment to the
// next, so that a lesson is seen to push its leaf down.

/** @import { Excerpt } from "../../server/types.js" */
/** @import { Box } from "./layout.js" */

import { el, fill } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { sized, svg } from "../figures.js";
import { layOut } from "./layout.js";
import { marksOf } from "./marks.js";

/** A tree that fits only when it is smaller than this is scrolled instead. */
const LEAST_SCALE = 0.72;
const GREATEST_SCALE = 1.25;
/** A scrolled tree shows at least this much: a question's two children, and the level above. */
const LEAST_VIEW = { width: 23, height: 15 };

export class TreeDrawing {
  #edges = el("div");
  #nodes = el("div");
  #sheet = el("div", { class: "tree-sheet" }, this.#edges, this.#nodes);
  #extent = el("div", { class: "tree-extent" }, this.#sheet);
  element = el("div", { class: "tree-drawing", role: "img", tabindex: 0 }, this.#extent);
  /** @type {Map<string, HTMLElement>} */
  #parts = new Map();
  /** @type {ReturnType<typeof layOut> | undefined} */
  #layout;
  /** Whether all of the tree is shown, however small that makes it. */
  isZoomedOut = false;
  /** Whether all of it fits while it can still be read. */
  fits = true;

  /** @param {Excerpt} walk */
  show(walk) {
    const earlier = this.#parts;
    this.#parts = new Map();
    /** @type {(key: string, layer: HTMLElement) => HTMLElement} */
    const part = (key, layer) => {
      const element = earlier.get(key) ?? layer.appendChild(el("div"));
      earlier.delete(key);
      this.#parts.set(key, element);
      return element;
    };
    this.#layout = layOut(walk.nodes);
    for (const box of this.#layout.boxes) {
      drawNode(part(`node ${box.node.node}`, this.#nodes), box, walk);
      if (box.parent) drawEdge(part(`edge ${box.node.node}`, this.#edges), box, box.parent);
    }
    for (const element of earlier.values()) element.remove();
    const path = walk.nodes.filter((node) => node.is_on_path).map((node) => node.text);
    this.element.setAttribute("aria-label", `The walk down the tree: ${path.join(" → ")}`);
  }

  /** Calls back each time that the tree has reached a new size. @param {() => void} listener */
  onResized(listener) {
    this.#extent.addEventListener("transitionend", ({ target }) => {
      if (target === this.#extent) listener();
    });
  }

  /** Scales the tree to fit if it can, and scrolls to a node. @type {(id: number, behavior: ScrollBehavior) => void} */
  centre(id, behavior) {
    const box = this.#layout?.boxes.find(({ node }) => node.node === id);
    if (!this.#layout || !box) return;
    const { width, height } = this.#layout;
    // These sizes include any scroll bars, which would else come and go with the scale.
    const { offsetWidth, offsetHeight } = this.element;
    const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    /** @param {{ width: number, height: number }} size */
    const scaleFor = (size) =>
      Math.min((offsetWidth - 2) / size.width, (offsetHeight - 2) / size.height) / em;
    const whole = Math.min(scaleFor(this.#layout), GREATEST_SCALE);
    const close = Math.max(LEAST_SCALE, Math.min(scaleFor(LEAST_VIEW), 1));
    this.fits = whole >= LEAST_SCALE;
    const scale = this.fits || this.isZoomedOut ? whole : close;
    sized(this.#extent, { width, height, scale });
    const left = box.x * em * scale - offsetWidth / 2;
    const top = box.y * em * scale - offsetHeight / 2;
    this.element.scrollTo({ left, top, behavior });
  }
}

/** @type {(element: HTMLElement, box: Box, walk: Excerpt) => void} */
function drawNode(element, { node, x, y, width }, walk) {
  element.className = `tree-node ${marksOf(node, walk)}`;
  element.classList.toggle("under-no", node.answer === false);
  element.dataset.node = String(node.node);
  element.title = node.text;
  fill(
    sized(element, { x, y, width }),
    el("small", {}, node.line),
    el("bdi", {}, node.text),
    node.is_folded && el("span", { class: "fold" }, counted(node.things, "thing")),
  );
}

/** @type {(element: HTMLElement, box: Box, parent: Box) => void} */
function drawEdge(element, { node, x, y }, parent) {
  const answer = node.answer ? "yes" : "no";
  element.className = `tree-edge ${answer} ${node.is_on_path ? "on-path" : ""}`;
  const line = svg("path", { d: node.answer ? "M1 0L0 1" : "M0 0L1 1" });
  fill(
    element,
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, line),
    el("span", {}, answer),
  );
  const width = Math.abs(x - parent.x);
  sized(element, { x: Math.min(x, parent.x), y: parent.y, width, height: y - parent.y });
}
