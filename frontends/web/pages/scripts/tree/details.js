// What is known of one node: the way to it, its branches, and who taught it.

/** @import { HistoryEntry } from "../server/types.js" */
/** @import { TreeNode } from "./model.js" */
/** @import { TreeView } from "./view.js" */

import { mayMend, mayReplay } from "../server/session.js";
import { answerTag } from "../twenty/replies.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { capitalised, counted, when } from "../ui/words.js";
import { remove, reversalButton, reword } from "./edits.js";

/** @param {{ name: string, view: TreeView, changes: HistoryEntry[], isPresent: boolean }} context */
export function nodeDetails({ name, view, changes, isPresent }) {
  const node = view.selected;
  if (!node) return [el("h2", {}, "How to read it"), guide()];
  const origin = changes.find(({ seq }) => seq === node.seq);
  const isLesson = origin?.change === "learned";
  const small = (/** @type {string} */ key) => ({ class: "small", "data-key": key });
  const foldLabel = view.tree.isFolded(node) ? "Unfold" : "Fold";
  const isMendable = isPresent && mayMend(name);
  const kind = node.is_question ? `Question · ${counted(node.things, "thing")}` : "Thing";
  return [
    el("p", { class: "eyebrow" }, kind),
    el("h2", { dir: "auto" }, node.text),
    provenance(origin),
    el(
      "div",
      { class: "row" },
      node.is_question && button(foldLabel, () => view.toggle(node), small("fold")),
      isMendable &&
        button("Reword", () => reword(name, { ...node, label: "New wording" }), small("reword")),
      isMendable &&
        !node.is_question &&
        button("Remove", () => remove(name, node), small("remove")),
      isPresent &&
        isLesson &&
        (isMendable || mayReplay(origin.game ?? "")) &&
        reversalButton(origin),
    ),
    ...steps(
      "Leads to",
      node.children.map((child) => [child, child.answer]),
      view,
    ),
    ...steps("The way here", wayTo(node), view),
  ];
}

const guide = () =>
  el(
    "ul",
    { class: "guide" },
    el(
      "li",
      {},
      answerTag("yes"),
      " is each question’s upper branch, and ",
      answerTag("no"),
      " its lower.",
    ),
    el("li", {}, "Tap a node to see who taught it. A number counts the things folded away."),
    el("li", {}, "Drag to move about, and pinch or Ctrl-scroll to zoom."),
    el("li", {}, "The slider goes back through every lesson."),
  );

/** @param {HistoryEntry | undefined} origin */
function provenance(origin) {
  if (!origin || origin.change === "shipped")
    return el("p", { class: "muted" }, "Came with parlor.");
  const { change, player, time, game } = origin;
  const verb = change === "learned" ? "Taught" : capitalised(change);
  const round = game && mayReplay(game) && el("a", { href: link("games", game) }, "See the round");
  const byline = player ? [" by ", el("strong", {}, el("bdi", {}, player))] : [];
  return el("p", {}, verb, byline, `, ${when(time)}. `, round);
}

/** The questions above a node, each with the answer that leads on. @param {TreeNode} node */
function wayTo(node) {
  /** @type {[TreeNode, boolean | null][]} */
  const way = [];
  for (let step = node; step.parent; step = step.parent) {
    way.push([step.parent, step.answer]);
  }
  return way.reverse();
}

/** @type {(title: string, steps: [TreeNode, boolean | null][], view: TreeView) => HTMLElement[]} */
function steps(title, steps, view) {
  const items = steps.map(([node, answer], index) => {
    const attributes = { class: "plain", "data-key": `${title} ${index}` };
    const label = button(el("bdi", {}, node.text), () => view.select(node), attributes);
    return el("li", {}, label, answerTag(answer ? "yes" : "no"));
  });
  return items.length > 0 ? [el("h3", {}, title), el("ol", { class: "ledger" }, items)] : [];
}
