// A tree's nodes, linked to one another, and where each stands in the picture.

/** @import { NodeInfo } from "../server/types.js" */
/**
 * @typedef {object} Links
 * @property {TreeNode | undefined} parent
 * @property {TreeNode[]} children The yes branch and the no branch, or none.
 * @property {number} things The leaves at or below it.
 * @property {number} row Its own place, in rows from the top.
 * @property {number} top The first row of its branch.
 * @property {number} bottom The last row of its branch.
 * @property {number} deepest The greatest depth that its branch shows.
 * @typedef {NodeInfo & Links} TreeNode
 */

// No function here calls itself, since a tree may be thousands of questions deep.
export class Tree {
  /** @type {TreeNode[]} In preorder. */
  nodes = [];
  /** @type {TreeNode[]} Those that no fold hides, in preorder. */
  shown = [];
  /** @type {Map<number, TreeNode>} */
  byId = new Map();

  /**
   * @param {NodeInfo[]} shape
   * @param {Set<number>} unfolded The questions whose branches show. It outlives one shape.
   */
  constructor(shape, unfolded) {
    this.unfolded = unfolded;
    /** @type {TreeNode[]} */
    const path = [];
    for (const info of shape) {
      const parent = path[info.depth - 1];
      const things = Number(!info.is_question);
      const node = { ...info, parent, children: [], things, row: 0, top: 0, bottom: 0, deepest: 0 };
      parent?.children.push(node);
      path[info.depth] = node;
      this.nodes.push(node);
      this.byId.set(node.node, node);
    }
    for (const node of [...this.nodes].reverse()) {
      if (node.parent) node.parent.things += node.things;
    }
    this.root = this.nodes[0];
  }

  /** @param {TreeNode} node */
  isFolded = (node) => node.is_question && !this.unfolded.has(node.node);

  /** @param {TreeNode} node */
  branchesOf = (node) => (this.isFolded(node) ? [] : node.children);

  /** @param {TreeNode} node */
  toggle(node) {
    if (!this.unfolded.delete(node.node)) this.unfolded.add(node.node);
  }

  /** @param {TreeNode} node Is shown from now on. */
  reveal(node) {
    for (let above = node.parent; above; above = above.parent) this.unfolded.add(above.node);
  }

  /** @param {number} most Unfolds this many questions, from the root outwards, and no others. */
  unfoldFirst(most) {
    this.unfolded.clear();
    const queue = [this.root];
    for (const node of queue) {
      if (node.is_question && this.unfolded.size < most) this.unfolded.add(node.node);
      queue.push(...node.children);
    }
  }

  /** @param {boolean} isOutline Gives each node a row, where otherwise a question stands between its branches. */
  layOut(isOutline) {
    this.shown = [];
    let row = 0;
    const stack = [this.root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      const branches = this.branchesOf(node);
      this.shown.push(node);
      node.row = node.top = node.bottom = row;
      node.deepest = node.depth;
      if (isOutline || branches.length === 0) row += 1;
      stack.push(...[...branches].reverse());
    }
    for (const node of [...this.shown].reverse()) {
      const [yes, no] = this.branchesOf(node);
      if (!no) continue;
      node.bottom = no.bottom;
      node.deepest = Math.max(yes.deepest, no.deepest);
      if (!isOutline) node.row = (yes.row + no.row) / 2;
    }
  }
}
