// The trees' changes as they arrive, the newest first.

/** @import { HistoryEntry } from "../server/types.js" */
/** @typedef {{ tree: string, changes: HistoryEntry[] }} History */

import { remove, reversalButton, reword } from "../tree/edits.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { capitalised, when } from "../ui/words.js";

const CHANGES_SHOWN = 60;
const LISTED = "learned reworded removed described rebalanced merged retracted".split(" ");

/** @param {{ roomTree: string, histories: History[] }} room */
export function lessonsList({ roomTree, histories }) {
  const listed = histories.flatMap((history) =>
    history.changes
      .filter(({ change }) => LISTED.includes(change))
      .map((change) => ({ history, change })),
  );
  if (listed.length === 0) return nothingYet("When someone teaches a tree, it appears here.");
  const newest = listed.sort((a, b) => b.change.seq - a.change.seq).slice(0, CHANGES_SHOWN);
  const entries = newest.map(({ history, change }) => {
    const credit = byline(change, history.tree === roomTree ? undefined : history.tree);
    return change.change === "learned" ? lesson(history, change, credit) : other(change, credit);
  });
  return el("ol", { class: "entries" }, entries);
}

/** @type {(change: HistoryEntry, otherTree: string | undefined) => HTMLElement} */
const byline = ({ player, time, game }, otherTree) =>
  el(
    "p",
    { class: "muted" },
    player ? [el("bdi", {}, player), " · "] : [],
    when(time),
    otherTree ? [" · in ", el("bdi", {}, otherTree)] : [],
    game ? [" · ", el("a", { href: link("games", game) }, "the round")] : [],
  );

/** @type {(change: HistoryEntry, credit: HTMLElement) => HTMLElement} */
const other = (change, credit) =>
  el(
    "li",
    { class: change.undone && "undone" },
    el("p", {}, capitalised(change.summary)),
    credit,
    el("div", { class: "row" }, reversalButton(change)),
  );

/** A lesson in its present words. @type {(history: History, taught: HistoryEntry, credit: HTMLElement) => HTMLElement} */
function lesson({ tree, changes }, taught, credit) {
  // A lesson's node is its question, and its thing has the next id.
  const questionNode = taught.node ?? 0;
  const thingNode = (taught.node ?? 0) + 1;
  /** @type {(kind: string, node: number) => HistoryEntry | undefined} */
  const last = (kind, node) =>
    changes.findLast((it) => it.change === kind && it.node === node && !it.undone);
  const thing = last("reworded", thingNode)?.wording ?? taught.thing ?? "";
  const question = last("reworded", questionNode)?.wording ?? taught.question ?? "";
  const isRemoved = last("removed", thingNode) !== undefined;
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const action = (label, act) =>
    button(label, act, {
      class: "small",
      "aria-label": `${label}: ${thing}`,
      "data-key": `${label} ${taught.seq}`,
    });
  const mending = [
    action("Reword", () =>
      reword(
        tree,
        { node: thingNode, text: thing, label: "The thing" },
        { node: questionNode, text: question, label: "Its question" },
      ),
    ),
    action("Remove", () => remove(tree, thingNode, thing)),
  ];
  return el(
    "li",
    { class: (taught.undone || isRemoved) && "undone" },
    el("p", {}, el("strong", {}, el("bdi", {}, thing)), " ", el("bdi", {}, question)),
    credit,
    !isRemoved && el("div", { class: "row" }, reversalButton(taught), !taught.undone && mending),
  );
}
