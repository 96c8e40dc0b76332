// The picture of a tree, and all the ways of moving about in it.

/** @import { NodeInfo } from "../server/types.js" */
/** @import { TreeNode } from "./model.js" */

import { Canvas } from "../ui/canvas.js";
import { iconButton } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { onGestures } from "./gestures.js";
import { Tree } from "./model.js";
import { paintTree, touches } from "./painter.js";

const UNFOLDED_AT_FIRST = 7;
/** A tree with no more things than this is shown whole. */
const SMALL_TREE = 16;
const LEGIBLE_ZOOM = 0.8;
const ZOOM_STEP = 1.6;
const HELP =
  "The tree. Up and down move between nodes, right unfolds, left folds, plus and minus zoom.";

export class TreeView {
  /** @type {TreeNode | undefined} */
  selected;
  /** @type {(node: TreeNode) => boolean} */
  isLit = () => false;
  /** @type {import("./painter.js").Target[]} */
  #targets = [];
  #camera = new Camera();
  #canvas;
  #onSelect;

  /**
   * @param {NodeInfo[]} shape
   * @param {() => void} onSelect
   * @param {AbortSignal} signal
   */
  constructor(shape, onSelect, signal) {
    this.tree = new Tree(shape, new Set());
    this.tree.unfoldFirst(this.#isSmall ? SMALL_TREE : UNFOLDED_AT_FIRST);
    this.#onSelect = onSelect;
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#onKey(event);
    const attributes = { tabindex: 0, role: "application", "aria-label": HELP, onkeydown };
    this.#canvas = new Canvas(attributes, (pen) => this.#paint(pen), signal);
    onGestures(this.#canvas.element, {
      pan: (dx, dy) => this.#move(() => this.#camera.pan(dx, dy)),
      zoom: (factor, x, y) => this.#zoom(factor, x, y),
      tap: (x, y) => this.#tap(x, y),
    });
    const tools = [
      iconButton("plus", "Zoom in", () => this.#zoom(ZOOM_STEP)),
      iconButton("minus", "Zoom out", () => this.#zoom(1 / ZOOM_STEP)),
      iconButton("fit", "Fit to the screen", () => this.#move(() => this.#camera.fit())),
    ];
    this.element = el("div", { class: "tree-view" }, this.#canvas.element, el("div", {}, tools));
  }

  get #isSmall() {
    return this.tree.root.things <= SMALL_TREE;
  }

  /** @param {NodeInfo[]} shape The same tree at another moment. */
  reshape(shape) {
    const before = this.tree;
    this.tree = new Tree(shape, before.unfolded);
    const isStranger = !this.tree.nodes.some(({ node }) => before.byId.has(node));

    const anchor = this.selected ?? before.root;
    this.selected = this.selected && this.tree.byId.get(this.selected.node);
    if (isStranger) return this.unfold(UNFOLDED_AT_FIRST);
    for (const { node, depth, parent } of this.tree.nodes) {
      const isInSight = depth === 0 || (parent && !this.tree.isFolded(parent));
      if (!before.byId.has(node) && isInSight) this.tree.unfolded.add(node);
    }
    this.#layOut(anchor);
    if (this.#isSmall && !this.selected) this.#frame();
  }

  /** @param {number} [most] How many questions to unfold, if not all. */
  unfold(most = Number.POSITIVE_INFINITY) {
    this.tree.unfoldFirst(most);
    if (this.selected) this.tree.reveal(this.selected);
    this.#layOut();
    if (Number.isFinite(most)) this.#frame();
    else this.#camera.fit();
  }

  foldUp() {
    this.unfold(UNFOLDED_AT_FIRST);
  }

  /** @param {TreeNode} node */
  toggle(node) {
    this.tree.toggle(node);
    this.#layOut(node);
    this.select(node);
  }

  /** @param {TreeNode} node Is unfolded and brought into sight. */
  bringForward(node) {
    this.tree.reveal(node);
    this.#layOut(this.selected);
    this.#camera.zoom = Math.max(this.#camera.zoom, LEGIBLE_ZOOM);
    if (this.#camera.width > 0) this.#camera.follow(node);
  }

  /** @param {TreeNode | undefined} node */
  select(node) {
    if (node) this.bringForward(node);
    this.selected = node;
    this.repaint();
    this.#onSelect();
  }

  repaint() {
    this.#canvas.repaint();
  }

  /** @param {TreeNode} [anchor] Stays where it is on the screen. */
  #layOut(anchor) {
    const camera = this.#camera;
    const rowBefore = anchor?.row ?? 0;
    this.tree.layOut(camera.isOutline);
    camera.measure(this.tree);
    const after = anchor && this.tree.byId.get(anchor.node);
    if (after) camera.pan(0, (rowBefore - after.row) * camera.rowPx);
    this.repaint();
  }

  #frame() {
    this.#camera.fit(LEGIBLE_ZOOM);
    this.#camera.follow(this.selected ?? this.tree.root);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paint(pen) {
    const camera = this.#camera;
    const isResized = camera.width !== this.#canvas.width;
    [camera.width, camera.height] = [this.#canvas.width, this.#canvas.height];
    if (isResized) {
      this.#layOut();
      this.#frame();
    }
    const { tree, selected, isLit } = this;
    this.#targets = paintTree(pen, { tree, camera, selected, isLit });
  }

  /** @param {() => void} change */
  #move(change) {
    change();
    this.repaint();
  }

  /** @type {(factor: number, x?: number, y?: number) => void} */
  #zoom(factor, x, y) {
    this.#move(() => this.#camera.zoomBy(factor, x, y));
  }

  /** @type {(x: number, y: number) => void} */
  #tap(x, y) {
    const node = this.#targets.find((box) => touches(box, { x, y, width: 0, height: 0 }))?.node;
    const wantsToggle = node?.is_question && (this.tree.isFolded(node) || node === this.selected);
    if (wantsToggle) this.toggle(node);
    else this.select(node);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { tree } = this;
    const node = this.selected ?? tree.root;
    const isOpen = tree.branchesOf(node).length > 0;
    const neighbour = (/** @type {number} */ step) =>
      (this.selected && tree.shown[tree.shown.indexOf(node) + step]) ?? node;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => this.select(neighbour(1)),
      ArrowUp: () => this.select(neighbour(-1)),
      ArrowRight: () =>
        tree.isFolded(node) ? this.toggle(node) : this.select(node.children[0] ?? node),
      ArrowLeft: () => (isOpen ? this.toggle(node) : this.select(node.parent ?? node)),
      Home: () => this.select(tree.root),
      Escape: () => this.select(undefined),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
    };
    const action = !event.ctrlKey && !event.metaKey && !event.altKey && actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
