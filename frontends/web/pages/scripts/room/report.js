// The table of the class.

/** @import { ReportedTree, ReportRow } from "../server/types.js" */

import { call, request } from "../server/api.js";
import { linkButton, nothingYet, pageHead } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { link } from "../ui/links.js";

const PLAYER_HEADINGS = ["Player", "Lessons", "Rounds", "Best at Snake"];
const TREE_HEADINGS = ["Tree", "Things", "Depth", "Mean depth", "Played", "Won"];

export async function page() {
  const rows = (await call("room.report", {})).filter(({ presence }) => presence !== "sent_away");
  const headings = [...PLAYER_HEADINGS, ...TREE_HEADINGS].map((it) =>
    el("th", { scope: "col" }, it),
  );
  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, headings)),
    rows.map((row) => el("tbody", {}, playerRows(row))),
  );
  const save = async () => download("class.csv", await request("report"));
  return el(
    "div",
    {},
    pageHead(
      "Class report",
      "What each pupil has done. The CSV also lists those who were sent away.",
      button("Download CSV", save, { class: "primary" }),
      linkButton(link("room"), "The room"),
    ),
    el(
      "div",
      { class: "panel report", tabindex: 0, role: "region", "aria-label": "The table" },
      rows.length > 0 ? table : nothingYet("Nobody has joined yet."),
    ),
  );
}

/** A row for each of a player's trees, or one without a tree. @param {ReportRow} row */
function playerRows({ player, lessons, rounds, best_score, trees }) {
  const rowspan = Math.max(trees.length, 1);
  const figures = [lessons, rounds, best_score].map((figure) => el("td", { rowspan }, figure));
  const person = [el("th", { scope: "rowgroup", rowspan }, el("bdi", {}, player)), ...figures];
  if (trees.length === 0) return el("tr", {}, person, el("td", { colspan: TREE_HEADINGS.length }));
  return trees.map((tree, index) => el("tr", {}, index === 0 && person, treeCells(tree)));
}

/** @param {ReportedTree} tree */
function treeCells({ tree, things, depth, mean_depth, rounds, win_rate }) {
  const name = el("a", { href: link("tree", tree) }, el("bdi", {}, tree));
  const won = win_rate === null ? "" : `${Math.round(win_rate * 100)}%`;
  return [name, things, depth, mean_depth.toFixed(1), rounds, won].map((it) => el("td", {}, it));
}
