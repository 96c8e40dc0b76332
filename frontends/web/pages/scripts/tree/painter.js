// Drawing a tree. The work depends on what is in sight, and not on the size of the tree.

/** @import { Camera } from "./camera.js" */
/** @import { Tree, TreeNode } from "./model.js" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {Box & { node: TreeNode }} Target */
/**
 * @typedef {object} Picture
 * @property {Tree} tree
 * @property {Camera} camera
 * @property {TreeNode | undefined} selected
 * @property {(node: TreeNode) => boolean} isLit
 */

import { themed } from "../ui/canvas.js";
import { BOX } from "./camera.js";

/** Below this, boxes could not be read, and a few labels stand in for them. */
const BOXES_FROM_ZOOM = 0.62;
/** A branch no taller than this is one line, as long as the branch is deep. */
const TWIG_PX = 8;
const LABEL = { width: 150, height: 20 };
const FONT_PX = 14;
const PALETTE = /** @type {const} */ ([
  "ink",
  "card",
  "line",
  "yes",
  "no",
  "brass",
  "tint",
  "glow",
]);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Picture} picture
 * @returns {Target[]} Where each node can be tapped.
 */
export function paintTree(pen, picture) {
  const colours = Object.fromEntries(PALETTE.map((name) => [name, themed(name)]));
  const nodes = nodesInSight(picture);
  const isClose = picture.camera.zoom >= BOXES_FROM_ZOOM;
  const fontPx = isClose ? FONT_PX * picture.camera.zoom : 12;
  pen.font = `${fontPx}px ${themed("sans")}`;
  pen.textBaseline = "middle";
  paintEdges(pen, picture.camera, nodes, isClose, colours);
  const targets = isClose ? boxes(picture.camera, nodes) : labels(pen, picture, nodes);
  for (const target of targets) {
    paintBox(pen, picture, target, colours);
    pen.fillStyle = colours.ink;
    const room =
      target.width - fontPx * (isClose && picture.tree.isFolded(target.node) ? 2.4 : 1.2);
    const lines = wrap(pen, target.node.text, room, isClose ? 2 : 1);
    for (const [index, line] of lines.entries()) {
      const offset = (index - (lines.length - 1) / 2) * fontPx * 1.15;
      pen.fillText(line, target.x + fontPx * 0.6, target.y + target.height / 2 + offset);
    }
    if (isClose && picture.tree.isFolded(target.node)) paintCount(pen, target, fontPx, colours);
  }
  return targets;
}

/** @type {(node: TreeNode, camera: Camera) => number} */
const branchPx = (node, camera) => (node.bottom - node.top + 1) * camera.rowPx;

/** Those near the root come first. @param {Picture} picture */
function nodesInSight({ tree, camera }) {
  const nodes = [tree.root];
  for (const node of nodes) {
    const top = camera.y(node.top - 1);
    const bottom = camera.y(node.bottom + 1);
    const isInSight = bottom > 0 && top < camera.height && camera.x(node) < camera.width;
    if (isInSight && branchPx(node, camera) > TWIG_PX) nodes.push(...tree.branchesOf(node));
  }
  return nodes;
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, nodes: TreeNode[], isClose: boolean, colours: Record<string, string>) => void} */
function paintEdges(pen, camera, nodes, isClose, colours) {
  pen.lineWidth = isClose ? 1.75 * camera.zoom : 1;
  for (const answer of [false, true]) {
    pen.strokeStyle = pen.fillStyle = answer ? colours.yes : colours.no;
    pen.beginPath();
    for (const node of nodes) {
      if (!node.parent || node.answer !== answer) continue;
      const x = camera.x(node);
      const y = camera.y(node.row);
      const parentX = camera.x(node.parent);
      const parentY = camera.y(node.parent.row);
      const fork = camera.isOutline
        ? parentX + 10 * camera.zoom
        : isClose
          ? x - 34 * camera.zoom
          : parentX;
      pen.moveTo(parentX, parentY);
      pen.lineTo(fork, parentY);
      pen.arcTo(fork, y, x, y, isClose ? 8 * camera.zoom : 0);
      const isTwig = branchPx(node, camera) <= TWIG_PX;
      pen.lineTo(isTwig ? camera.left + node.deepest * camera.columnPx : x, y);
      if (!isClose) continue;
      const word = answer ? "yes" : "no";
      if (camera.isOutline) pen.fillText(word[0], x - 13 * camera.zoom, y - 12 * camera.zoom);
      else pen.fillText(word, x - 28 * camera.zoom, y + (answer ? -11 : 11) * camera.zoom);
    }
    pen.stroke();
  }
}

/** @type {(camera: Camera, nodes: TreeNode[]) => Target[]} */
function boxes(camera, nodes) {
  const width = camera.boxWidth;
  const height = BOX.height * camera.zoom;
  return nodes.map((node) => ({
    node,
    x: camera.x(node),
    y: camera.y(node.row) - height / 2,
    width,
    height,
  }));
}

/** As many as fit without touching. @type {(pen: CanvasRenderingContext2D, picture: Picture, nodes: TreeNode[]) => Target[]} */
function labels(pen, { camera, selected, isLit }, nodes) {
  /** @type {Target[]} */
  const placed = [];
  const isRoomy = (/** @type {TreeNode} */ node) => branchPx(node, camera) > 12;
  for (const node of [selected ?? [], nodes.filter(isLit), nodes.filter(isRoomy)].flat()) {
    const box = { node, x: camera.x(node), y: camera.y(node.row) - LABEL.height / 2, ...LABEL };
    if (box.y < -LABEL.height || box.y > camera.height) continue;
    if (placed.some((other) => touches(box, other))) continue;
    placed.push({ ...box, width: Math.min(pen.measureText(node.text).width + 16, LABEL.width) });
  }
  return placed;
}

/** @type {(a: Box, b: Box) => boolean} */
export const touches = (a, b) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** @type {(pen: CanvasRenderingContext2D, picture: Picture, target: Target, colours: Record<string, string>) => void} */
function paintBox(pen, { selected, isLit }, { node, x, y, width, height }, colours) {
  pen.beginPath();
  roundRect(pen, x, y, width, height, node.is_question ? height / 6 : height / 2);
  pen.fillStyle = isLit(node) ? colours.glow : node.is_question ? colours.card : colours.tint;
  pen.fill();
  pen.lineWidth = node === selected ? 3 : 1;
  pen.strokeStyle = node === selected ? colours.brass : colours.line;
  pen.stroke();
}

/** How many things a fold hides. @type {(pen: CanvasRenderingContext2D, target: Target, fontPx: number, colours: Record<string, string>) => void} */
function paintCount(pen, { node, x, y, width, height }, fontPx, colours) {
  const count = `+${node.things}`;
  const left = x + width - fontPx * 1.5;
  const middle = y + height / 2;
  pen.beginPath();
  roundRect(
    pen,
    left,
    middle - fontPx * 0.75,
    pen.measureText(count).width + fontPx,
    fontPx * 1.5,
    fontPx,
  );
  pen.fillStyle = colours.ink;
  pen.fill();
  pen.fillStyle = colours.card;
  pen.fillText(count, left + fontPx / 2, middle);
}

/** @type {(pen: CanvasRenderingContext2D, text: string, width: number, most: number) => string[]} */
function wrap(pen, text, width, most) {
  const lines = [];
  // No box holds more letters than this, however long the text.
  let rest = [...text.slice(0, 120)];
  while (rest.length > 0 && lines.length < most) {
    let fitting = rest.length;
    while (fitting > 1 && pen.measureText(rest.slice(0, fitting).join("")).width > width) {
      const space = rest.lastIndexOf(" ", fitting - 1);
      fitting = space > 0 ? space : fitting - 1;
    }
    lines.push(rest.slice(0, fitting).join("").trim());
    rest = rest.slice(fitting);
  }
  if (rest.length > 0) lines[most - 1] += "…";
  return lines;
}

/** Older browsers get square corners. @type {(pen: CanvasRenderingContext2D, ...box: [number, number, number, number, number]) => void} */
function roundRect(pen, x, y, width, height, radius) {
  if (pen.roundRect) pen.roundRect(x, y, width, height, radius);
  else pen.rect(x, y, width, height);
}
