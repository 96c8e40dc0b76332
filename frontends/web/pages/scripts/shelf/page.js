// The shelf: every tree that can be played, with its owner.

/** @import { ShelvedTree } from "../server/types.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { isHost, mayMend, refreshRoom, room } from "../server/session.js";
import { linkButton, nothingYet, pageHead, panel } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { go, link } from "../ui/links.js";
import { livePart, steadyList } from "../ui/live.js";
import { coalesced } from "../ui/tasks.js";
import { counted } from "../ui/words.js";
import { makeTree } from "./actions.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ signal }) {
  const own = livePart();
  const others = steadyList(treeList, ({ tree }) => tree);
  const refresh = coalesced(async () => {
    const [shelf] = await Promise.all([call("room.shelf", {}), refreshRoom()]);
    const isOwn = (/** @type {ShelvedTree} */ { tree, owner }) =>
      isHost() ? !owner : room.trees.includes(tree);
    own.show(ownTrees, { trees: shelf.filter(isOwn), mayPlant: isHost() || room.own_trees });
    // Classmates' trees come before the host's.
    others.show(
      shelf.filter((it) => !isOwn(it)).sort((a, b) => Number(!a.owner) - Number(!b.owner)),
    );
  });
  await refresh();
  watch("rounds", refresh, signal);
  watch("room", refresh, signal);
  return el(
    "div",
    {},
    pageHead("The shelf", "Build a tree on a topic that you know, and try to beat the others."),
    el(
      "div",
      { class: "shelf" },
      panel("Your trees", own.element),
      panel(isHost() ? "Guests’ trees" : "Trees to beat", others.element),
    ),
  );
}

/** @param {{ trees: ShelvedTree[], mayPlant: boolean }} own */
function ownTrees({ trees, mayPlant }) {
  if (!mayPlant) return nothingYet("The host has turned guests’ trees off.");
  const start = () => makeTree((tree) => go(link("shelf", tree)));
  return [
    el(
      "div",
      { class: "row" },
      button("Start from one thing", start, { class: "primary" }),
      linkButton(link("write"), "Type or upload a tree"),
    ),
    treeList(trees),
  ];
}

/** @param {ShelvedTree[]} trees */
const treeList = (trees) =>
  trees.length === 0 ? nothingYet("None yet.") : el("ul", { class: "entries" }, trees.map(treeRow));

/** @param {ShelvedTree} shelved */
function treeRow({ tree, owner, about, things, rounds, won }) {
  /** @type {(label: string, href: string) => HTMLElement} */
  const action = (label, href) => {
    const key = `${label}: ${tree}`;
    return el("a", { href, class: "button small", "aria-label": key, "data-key": key }, label);
  };
  const record = rounds > 0 ? ` · won ${won} of ${counted(rounds, "round")}` : "";
  return el(
    "li",
    {},
    el("p", {}, el("strong", {}, el("bdi", {}, tree)), owner ? [" by ", el("bdi", {}, owner)] : []),
    el("p", { class: "muted brief" }, `Think of ${about} · ${counted(things, "thing")}${record}`),
    el(
      "div",
      { class: "row" },
      action("Play", link("twenty", "", { tree })),
      action("View", link("tree", tree)),
      mayMend(tree) && action("Manage", link("shelf", tree)),
    ),
  );
}
