// Drawing a board.

/** @import { Cell } from "../server/types.js" */
/**
 * A snake lies along `trail` from index `tail` to index `head`. Fractions fall between two cells.
 * @typedef {{ trail: Cell[], tail: number, head: number }} Figure
 * @typedef {{ snake?: Figure, ghost?: Figure, apple?: Cell | null, isDead?: boolean }} Scene
 */

import { Canvas } from "../ui/canvas.js";

const COLOURS = {
  check: "#ffffff09",
  skin: "#f3dfb0",
  deadSkin: "#b9ad8e",
  spots: "#b9772e",
  ghost: "#a8dcff55",
  eyes: "#23201b",
  apple: "#f0654f",
  leaf: "#7fcfa3",
};

/**
 * @param {[number, number]} size
 * @param {() => Scene} scene Asked at each paint.
 * @param {AbortSignal} signal
 */
export function boardCanvas([columns, rows], scene, signal) {
  /** @param {CanvasRenderingContext2D} pen */
  function paint(pen) {
    const { snake, ghost, apple, isDead } = scene();
    // From here on a unit is a cell, and whole numbers are the cells' centres.
    pen.scale(canvas.width / columns, canvas.height / rows);
    pen.translate(0.5, 0.5);
    pen.lineCap = pen.lineJoin = "round";
    paintChecks(pen, columns, rows);
    if (ghost) paintBody(pen, ghost, COLOURS.ghost);
    if (apple) paintApple(pen, apple);
    if (snake) paintSnake(pen, snake, isDead ? COLOURS.deadSkin : COLOURS.skin);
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

/** @type {(pen: CanvasRenderingContext2D, snake: Figure, skin: string) => void} */
function paintSnake(pen, snake, skin) {
  paintBody(pen, snake, skin);
  const spots = [];
  for (let index = snake.head - 1; index >= snake.tail; index--) spots.push(pointOn(snake, index));
  paintDiscs(pen, spots, 0.15, COLOURS.spots);
  const [x, y] = pointOn(snake, snake.head);
  const neck = Math.ceil(snake.head) - 1;
  const [dx, dy] = stride(snake.trail[neck], snake.trail[neck + 1]);
  /** @type {(side: number) => Cell} */
  const eye = (side) => [x + dx * 0.14 - dy * side, y + dy * 0.14 + dx * side];
  paintDiscs(pen, [[x, y]], 0.5, skin);
  paintDiscs(pen, [eye(0.22), eye(-0.22)], 0.11, COLOURS.eyes);
}

/** @type {(pen: CanvasRenderingContext2D, figure: Figure, colour: string) => void} */
function paintBody(pen, { trail, tail, head }, colour) {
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
  pen.lineWidth = 0.76;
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
