// Which part of the picture is on the screen, and how large.

/** @import { Tree, TreeNode } from "./model.js" */

const ROW_PX = 50;
const COLUMN_PX = 232;
const INDENT_PX = 30;
const MARGIN_PX = 20;
export const BOX = { width: 184, height: 40 };
/** Narrower screens get an outline, since they have no room for columns. */
const COLUMNS_FROM_PX = 560;
const MOST_ZOOM = 2;

export class Camera {
  /** The screen's place of the root's column and the first row. */
  left = MARGIN_PX;
  top = MARGIN_PX;
  zoom = 1;
  width = 0;
  height = 0;
  #rows = 1;
  #depth = 0;

  get isOutline() {
    return this.width < COLUMNS_FROM_PX;
  }

  get rowPx() {
    return ROW_PX * this.zoom;
  }

  /** A large tree is far taller than wide, so columns stop shrinking once they all fit. */
  get columnPx() {
    const full = this.isOutline ? INDENT_PX : COLUMN_PX;
    const fitting = (this.width - 2 * MARGIN_PX - this.#lastColumnPx) / Math.max(this.#depth, 1);
    return Math.max(full * this.zoom, Math.min(fitting, full));
  }

  get boxWidth() {
    return (this.isOutline ? BOX.width * 1.2 : BOX.width) * this.zoom;
  }

  /** @param {TreeNode} node The left edge of its box. */
  x = (node) => this.left + node.depth * this.columnPx;

  /** @param {number} row Its middle. */
  y = (row) => this.top + (row + 0.5) * this.rowPx;

  /** @param {Tree} tree Has just been laid out. */
  measure(tree) {
    this.#rows = tree.root.bottom + 1;
    this.#depth = tree.root.deepest;
  }

  /** Some of the tree always stays in sight. @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    const width = this.#depth * this.columnPx;
    const height = this.#rows * this.rowPx;
    this.left = clamp(this.left + dx, MARGIN_PX - width, this.width - 4 * MARGIN_PX);
    this.top = clamp(this.top + dy, 4 * MARGIN_PX - height, this.height - 4 * MARGIN_PX);
  }

  /** Zooms about a point of the screen. */
  zoomBy(/** @type {number} */ factor, x = this.width / 2, y = this.height / 2) {
    const column = (x - this.left) / this.columnPx;
    const row = (y - this.top) / this.rowPx;
    this.zoom = clamp(this.zoom * factor, Math.min(this.#fittingZoom, 0.5), MOST_ZOOM);
    this.pan(x - column * this.columnPx - this.left, y - row * this.rowPx - this.top);
  }

  /** Shows the whole tree, or as much as `leastZoom` allows. */
  fit(leastZoom = 0) {
    this.zoom = clamp(this.#fittingZoom, leastZoom, 1.15);
    const width = this.#depth * this.columnPx + this.#lastColumnPx;
    this.left = this.isOutline ? MARGIN_PX / 2 : Math.max((this.width - width) / 2, MARGIN_PX);
    const spare = (this.height - this.#rows * this.rowPx) / 2;
    this.top = this.isOutline ? MARGIN_PX : spare;
  }

  /** @param {TreeNode} node Is brought to the middle, unless it is in sight. */
  follow(node) {
    const x = this.x(node);
    const y = this.y(node.row);
    if (x < 0 || x + this.boxWidth > this.width) this.left += (this.width - this.boxWidth) / 2 - x;
    if (y < this.rowPx / 2 || y > this.height - this.rowPx / 2) this.top += this.height / 2 - y;
  }

  /** Room for a box and its count, or for the label that stands in for a small box. */
  get #lastColumnPx() {
    return Math.max(this.boxWidth * 1.2, BOX.width * 0.8);
  }

  get #fittingZoom() {
    const tall = (this.height - 2 * MARGIN_PX) / (this.#rows * ROW_PX);
    const full = this.#depth * (this.isOutline ? INDENT_PX : COLUMN_PX) + BOX.width * 1.2;
    return Math.min(tall, (this.width - 2 * MARGIN_PX) / full);
  }
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
