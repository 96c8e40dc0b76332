// All that the Room page hides: what was taken away, and who was sent away.

import { callUnveiled } from "../server/api.js";
import { watch } from "../server/news.js";
import { linkButton, nothingYet, pageHead, panel } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { livePart } from "../ui/live.js";
import { coalesced } from "../ui/tasks.js";
import { eraser } from "./eraser.js";
import { changeList } from "./lessons.js";
import { personRows } from "./people.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ signal }) {
  const changes = changeList({ audit: true });
  const sentAway = livePart();
  const hiddenTrees = livePart();
  const refresh = coalesced(async () => {
    const [people, all, shown] = await Promise.all([
      callUnveiled("room.people", {}),
      callUnveiled("room.shelf", { all: true }),
      callUnveiled("room.shelf", {}),
      changes.refresh(),
    ]);
    sentAway.show(
      (gone) => (gone.length > 0 ? personRows(gone) : nothingYet("Nobody.")),
      people.filter(({ presence }) => presence === "sent_away"),
    );
    hiddenTrees.show(
      treeRows,
      all.filter(({ tree }) => !shown.some((it) => it.tree === tree)),
    );
  });
  await refresh();
  watch("door", refresh, signal);
  watch("trees", refresh, signal);

  const lists = el(
    "div",
    { class: "audit" },
    panel("Every change", changes.element),
    el(
      "div",
      { class: "stack" },
      panel("Sent away", sentAway.element),
      panel("Hidden trees", hiddenTrees.element),
      panel("Erase for good", eraser()),
    ),
  );
  // A stray click or the Back button must not put this on the projector.
  const body = el("div", { class: "row" });
  fill(
    body,
    button("Show it", () => body.replaceWith(lists), { class: "primary" }),
  );
  const warning = "This page shows what you took away. Do not project it.";
  return el("div", {}, pageHead("Audit", warning, linkButton(link("room"), "The room")), body);
}

/** @param {import("../server/types.js").ShelvedTree[]} trees */
function treeRows(trees) {
  if (trees.length === 0) return nothingYet("None.");
  const rows = trees.map(({ tree, owner, put_away }) => {
    const bringOut = () => callUnveiled("room.set_tree", { tree, put_away: false });
    const attributes = { class: "small", "aria-label": `Bring out: ${tree}` };
    return el(
      "li",
      {},
      el("p", {}, el("strong", {}, el("bdi", {}, tree)), owner && el("bdi", {}, owner)),
      el(
        "div",
        { class: "row" },
        linkButton(link("tree", tree), "View", "small"),
        put_away && button("Bring out", bringOut, attributes),
      ),
    );
  });
  return el("ul", { class: "entries" }, rows);
}
