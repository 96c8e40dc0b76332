// Where each node of a tree is drawn: a parent midway above its children, and two branches as close
// as they can be without touching at any level. Lengths are in em.

/** @import { ExcerptNode } from "../../server/types.js" */

/**
 * @typedef {object} Box
 * @property {ExcerptNode} node
 * @property {Box} [parent]
 * @property {number} width
 * @property {number} x Of its centre.
 * @property {number} y Of its centre.
 */
/** How far a branch reaches to each side of its top node, level by level. @typedef {{ left: number, right: number }[]} Outline */

const LEVEL_HEIGHT = 5.2;
const GAP = 0.6;
const MARGIN = 0.6;
/** Above the centres of the first level, and below those of the last. */
const HEADROOM = 2.8;
/** The triangle under a folded branch takes most of a level. */
const FOLD_HEIGHT = 2;

/** Wide enough for a thing on one line, or a question on two. @param {ExcerptNode} node */
function widthOf({ text, things }) {
  const needed = things === 1 ? 1.6 + 0.6 * text.length : 3.2 + 0.29 * text.length;
  return Math.min(Math.max(needed, things === 1 ? 3.6 : 6.5), things === 1 ? 8 : 12);
}

/** @param {ExcerptNode[]} nodes In preorder. */
export function layOut(nodes) {
  /** @type {Box[]} */
  const boxes = [];

  /** Places the next branch, with each `x` taken from its parent's. @type {(parent?: Box) => Outline} */
  function place(parent) {
    const node = nodes[boxes.length];
    const y = parent ? parent.y + LEVEL_HEIGHT : HEADROOM;
    const box = { node, parent, width: widthOf(node), x: 0, y };
    const own = { left: -box.width / 2, right: box.width / 2 };
    boxes.push(box);
    if (node.things === 1) return [own];
    if (node.is_folded) return [own, own];
    const [yes, no] = [0, 1].map(() => ({ at: boxes.length, outline: place(box) }));
    const overlaps = yes.outline.map(
      ({ right }, level) => right - (no.outline[level]?.left ?? Infinity),
    );
    const half = (Math.max(...overlaps) + GAP) / 2;
    boxes[yes.at].x = -half;
    boxes[no.at].x = half;
    return [own, ...joined(shifted(yes.outline, -half), shifted(no.outline, half))];
  }

  const outline = place();
  const left = Math.min(...outline.map((level) => level.left)) - MARGIN;
  const right = Math.max(...outline.map((level) => level.right)) + MARGIN;
  for (const box of boxes) box.x += box.parent?.x ?? -left;
  const bottom = Math.max(...boxes.map(({ node, y }) => y + (node.is_folded ? FOLD_HEIGHT : 0)));
  return { boxes, width: right - left, height: bottom + HEADROOM };
}

/** @type {(outline: Outline, by: number) => Outline} */
const shifted = (outline, by) =>
  outline.map(({ left, right }) => ({ left: left + by, right: right + by }));

/** @type {(first: Outline, second: Outline) => Outline} */
const joined = (first, second) =>
  (first.length > second.length ? first : second).map((_, level) => ({
    left: (first[level] ?? second[level]).left,
    right: (second[level] ?? first[level]).right,
  }));
