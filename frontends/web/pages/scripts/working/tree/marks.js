// The classes that a node has both in the drawing and in the file, so that the two look alike.

/** @import { Excerpt, ExcerptNode } from "../../server/types.js" */

/** @type {(node: ExcerptNode, walk: Excerpt) => string} */
export function marksOf(node, walk) {
  const taught = walk.is_lesson ? walk.nodes.filter((it) => it.is_on_path).slice(-2) : [];
  const marks = [
    node.things === 1 ? "leaf" : "question",
    node.is_on_path && "on-path",
    node.node === walk.at && "here",
    taught.includes(node) && "new",
  ];
  return marks.filter(Boolean).join(" ");
}
