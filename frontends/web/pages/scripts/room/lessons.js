// The trees' changes as they arrive, the newest first.

/** @import { ListedChange } from "../server/types.js" */

import { call, callUnveiled } from "../server/api.js";
import { room } from "../server/session.js";
import { reversalButton, reword } from "../tree/edits.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { steadyList } from "../ui/live.js";
import { coalesced } from "../ui/tasks.js";
import { capitalised, when } from "../ui/words.js";

/** @param {{ audit: boolean }} options An audit also spells out what was taken away. */
export function changeList({ audit }) {
  const list = steadyList(
    (/** @type {ListedChange[]} */ changes) =>
      changes.length === 0
        ? nothingYet("When someone teaches a tree, it appears here.")
        : el(
            "ol",
            { class: "entries" },
            changes.map((change) => row(change, audit)),
          ),
    ({ seq }) => seq,
  );
  let pagesWanted = 1;
  const refresh = coalesced(async () => {
    const changes = [];
    let /** @type {number | null} */ before = null;
    for (let pages = 0; pages === 0 || (pages < pagesWanted && before); pages++) {
      /** @type {import("../server/types.js").ChangePage} */
      const page = await (audit ? callUnveiled : call)("room.changes", { before, audit });
      changes.push(...page.items);
      before = page.older;
    }
    list.show(changes);
    more.hidden = !before;
  });
  const more = button("Show older", () => {
    pagesWanted += 1;
    return refresh();
  });
  return { element: el("div", { class: "stack" }, list.element, more), refresh };
}

/** @type {(change: ListedChange, isAudit: boolean) => HTMLElement} */
function row(change, isAudit) {
  const { thing, question, summary } = change;
  const isLesson = change.change === "learned";
  const words =
    thing && !isAudit
      ? [el("strong", {}, el("bdi", {}, thing[1])), " ", el("bdi", {}, question?.[1])]
      : capitalised(summary);
  const label = thing && !isAudit ? thing[1] : summary;
  return el(
    "li",
    { class: (change.undone || (isLesson && !thing)) && "undone" },
    el("p", { class: !isAudit && "brief" }, words),
    byline(change),
    el(
      "div",
      { class: "row" },
      reversalButton({ ...change, summary: label }),
      rewordButton(change),
    ),
  );
}

/** @param {ListedChange} change */
const byline = ({ player, time, game, tree }) =>
  el(
    "p",
    { class: "muted" },
    player ? [el("bdi", {}, player), " · "] : [],
    when(time),
    tree === room.tree ? [] : [" · in ", el("bdi", {}, tree)],
    game ? [" · ", el("a", { href: link("games", game) }, "the round")] : [],
  );

/** @param {ListedChange} change */
function rewordButton({ seq, tree, thing, question }) {
  if (!thing) return false;
  const nodes = [{ node: thing[0], text: thing[1], label: "The thing" }];
  if (question) nodes.push({ node: question[0], text: question[1], label: "Its question" });
  const attributes = { "aria-label": `Reword: ${thing[1]}`, "data-key": `reword ${seq}` };
  return button("Reword", () => reword(tree, ...nodes), { class: "small", ...attributes });
}
