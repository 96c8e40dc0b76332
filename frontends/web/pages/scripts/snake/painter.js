// Drawing a board.

/** @import { Cell, Colour } from "../server/types.js" */
/**
 * A snake lies along `trail` from index `tail` to index `head`. Fractions fall between two cells.
 * `places` and `colourOf` give the node that lies at an index.
 * @typedef {object} Figure
 * @property {Cell[]} trail
 * @property {number[]} places
 * @property {(index: number) => Colour} colourOf
 * @property {number} tail
 * @property {number} head
 */
/**
 * @typedef {object} Scene
 * @property {Figure} [snake]
 * @property {Figure} [ghost]
 * @property {Cell | null} [apple]
 * @property {Cell} [facing] Where the eyes look, if not the way that the head last went.
 * @property {boolean} [isDead]
 * @property {boolean} [isNumbered] Whether each node shows its place, as in the view of the list.
 */

import { Canvas } from "../ui/canvas.js";

/** @type {Record<Colour, string>} */
export const NODE_COLOURS = { red: "#ff6b57", green: "#6fdc8c", blue: "#74b4ff", white: "#fffaf0" };
const COLOURS = {
  check: "#ffffff09",
  links: "#c9b47e",
  ghost: "#d9ecff44",
  ink: "#23201b",
  apple: "#ffd23f",
  leaf: "#7fcfa3",
};
/** In a smaller cell a number could not be read. */
const LEAST_NUMBERED_CELL_PX = 18;

/**
 * @param {[number, number]} size
 * @param {() => Scene} scene Asked at each paint.
 * @param {AbortSignal} signal
 */
export function boardCanvas([columns, rows], scene, signal) {
  /** @param {CanvasRenderingContext2D} pen */
  function paint(pen) {
    const { snake, ghost, apple, facing, isDead, isNumbered } = scene();
    // From here on a unit is a cell, and whole numbers are the cells' centres.
    pen.scale(canvas.width / columns, canvas.height / rows);
    pen.translate(0.5, 0.5);
    pen.lineCap = pen.lineJoin = "round";
    paintChecks(pen, columns, rows);
    if (ghost) paintBody(pen, ghost, 0.76, COLOURS.ghost);
    if (apple) paintApple(pen, apple);
    if (!snake) return;
    paintBody(pen, snake, 0.42, COLOURS.links);
    paintJoints(pen, snake);
    if (isNumbered && canvas.width / columns >= LEAST_NUMBERED_CELL_PX) paintPlaces(pen, snake);
    paintHead(pen, snake, facing, isDead);
  }
  const attributes = { role: "img", "aria-label": `A board of ${columns} by ${rows} cells` };
  const canvas = new Canvas(attributes, paint, signal);
  return canvas;
}

/** @type {(pen: CanvasRenderingContext2D, columns: number, rows: number) => void} */
function paintChecks(pen, columns, rows) {
  pen.fillStyle = COLOURS.check;
  for (let y = 0; y < rows; y++) {
    for (let x = y % 2; x < columns; x += 2) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
  }
}

/** @type {(pen: CanvasRenderingContext2D, apple: Cell) => void} */
function paintApple(pen, [x, y]) {
  paintDiscs(pen, [[x, y + 0.04]], 0.46, COLOURS.apple);
  paintDiscs(pen, [[x + 0.16, y - 0.4]], 0.16, COLOURS.leaf);
}

/**
 * A joint stays on its cell. It swells as the head leaves it, and shrinks as the tail does.
 * @type {(pen: CanvasRenderingContext2D, snake: Figure) => void}
 */
function paintJoints(pen, { trail, colourOf, tail, head }) {
  for (let index = Math.floor(tail); index < head; index++) {
    const size = Math.min(1, head - index, 1 + index - tail);
    paintDiscs(pen, [trail[index]], 0.39 * size, NODE_COLOURS[colourOf(index)]);
  }
}

/** @type {(pen: CanvasRenderingContext2D, snake: Figure) => void} */
function paintPlaces(pen, { trail, places, tail, head }) {
  // Browsers round or refuse a font of less than a pixel, so this draws in hundredths of a cell.
  pen.save();
  pen.scale(0.01, 0.01);
  pen.font = "700 46px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = COLOURS.ink;
  for (let index = Math.ceil(tail); index <= head - 1; index++) {
    const [x, y] = trail[index];
    pen.fillText(String(places[index]), x * 100, y * 100 + 16, 68);
  }
  pen.restore();
}

/** @type {(pen: CanvasRenderingContext2D, snake: Figure, facing?: Cell, isDead?: boolean) => void} */
function paintHead(pen, snake, facing, isDead) {
  const [x, y] = pointOn(snake, snake.head);
  const neck = Math.ceil(snake.head) - 1;
  const [dx, dy] = facing ?? stride(snake.trail[neck], snake.trail[neck + 1]);
  /** @type {(ahead: number) => Cell[]} */
  const eyes = (ahead) =>
    [0.22, -0.22].map((side) => [x + dx * ahead - dy * side, y + dy * ahead + dx * side]);
  paintDiscs(pen, [[x, y]], 0.52, NODE_COLOURS.red);
  paintDiscs(pen, eyes(0.14), 0.16, NODE_COLOURS.white);
  if (!isDead) paintDiscs(pen, eyes(0.18), 0.09, COLOURS.ink);
}

/** @type {(pen: CanvasRenderingContext2D, figure: Figure, width: number, colour: string) => void} */
function paintBody(pen, { trail, tail, head }, width, colour) {
  pen.beginPath();
  pen.moveTo(...pointOn({ trail }, tail));
  for (let index = Math.floor(tail); index < head; index++) {
    const from = trail[index];
    const to = trail[index + 1];
    const [dx, dy] = stride(from, to);
    const start = Math.max(tail - index, 0);
    const end = Math.min(head - index, 1);
    pen.lineTo(from[0] + dx * end, from[1] + dy * end);
    const crossesEdge = from[0] + dx !== to[0] || from[1] + dy !== to[1];
    if (!crossesEdge) continue;
    pen.moveTo(to[0] - dx * (1 - start), to[1] - dy * (1 - start));
    pen.lineTo(to[0] - dx * (1 - end), to[1] - dy * (1 - end));
  }
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** @type {(pen: CanvasRenderingContext2D, centres: Cell[], radius: number, colour: string) => void} */
function paintDiscs(pen, centres, radius, colour) {
  pen.beginPath();
  for (const [x, y] of centres) {
    pen.moveTo(x, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(figure: { trail: Cell[] }, index: number) => Cell} */
function pointOn({ trail }, index) {
  const from = trail[Math.floor(index)];
  const part = index % 1;
  if (part === 0) return from;
  const [dx, dy] = stride(from, trail[Math.ceil(index)]);
  return [from[0] + dx * part, from[1] + dy * part];
}

/** The step between two neighbours, which may lie on opposite edges. @type {(from: Cell, to: Cell) => Cell} */
function stride(from, to) {
  const along = (/** @type {number} */ gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  return [along(to[0] - from[0]), along(to[1] - from[1])];
}
