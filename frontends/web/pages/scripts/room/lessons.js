// A tree's changes as they arrive, the newest first.

/** @import { TreeChange } from "../server/types.js" */

import { remove, reversalButton, reword } from "../tree/edits.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { capitalised, playerName, when } from "../ui/words.js";

const CHANGES_SHOWN = 60;
const LISTED = "learned reworded removed described rebalanced merged retracted".split(" ");

/** @param {{ tree: string, changes: TreeChange[] }} history */
export function lessonsList({ tree, changes }) {
  const newest = changes.filter(({ change }) => LISTED.includes(change)).slice(-CHANGES_SHOWN);
  if (newest.length === 0) return nothingYet("When someone teaches this tree, it appears here.");
  return el(
    "ol",
    { class: "entries" },
    newest.reverse().map((change) => entry(tree, change)),
  );
}

/** @type {(tree: string, change: TreeChange) => HTMLElement} */
function entry(tree, change) {
  const { seq, player, time, undone, summary, node = 0, thing, question, game } = change;
  const byline = el(
    "p",
    { class: "muted" },
    el("bdi", {}, playerName(player)),
    ` · ${when(time)}`,
    game ? [" · ", el("a", { href: link("games", game) }, "the round")] : [],
  );
  if (!thing || !question) {
    const actions = el("div", { class: "row" }, reversalButton(change));
    return el(
      "li",
      { class: undone && "undone" },
      el("p", {}, capitalised(summary)),
      byline,
      actions,
    );
  }
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const action = (label, act) =>
    button(label, act, {
      class: "small",
      "aria-label": `${label}: ${thing}`,
      "data-key": `${label} ${seq}`,
    });
  // A lesson's node is its question, and its thing has the next id.
  const mending = [
    action("Reword", () =>
      reword(
        tree,
        { node: node + 1, text: thing, label: "The thing" },
        { node, text: question, label: "Its question" },
      ),
    ),
    action("Remove", () => remove(tree, node + 1, thing)),
  ];
  return el(
    "li",
    { class: undone && "undone" },
    el("p", {}, el("strong", {}, el("bdi", {}, thing)), " ", el("bdi", {}, question)),
    byline,
    el("div", { class: "row" }, reversalButton(change), ...(undone ? [] : mending)),
  );
}
