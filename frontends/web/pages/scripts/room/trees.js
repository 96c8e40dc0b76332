// Choosing the room's tree.

import { call } from "../server/api.js";
import { downloadTree, makeTree, uploadTree } from "../shelf/actions.js";
import { linkButton } from "../ui/blocks.js";
import { button, field, setting, toggle } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";

/** @param {string} tree */
const offer = (tree) => call("room.set", { tree });

/** @param {{ tree: string, names: string[], ownTrees: boolean }} trees */
export function treeChooser({ tree, names, ownTrees }) {
  const menu = setting(
    names.map((name) => [name, name]),
    tree,
    offer,
  );
  menu.dataset.key = "tree";
  const small = { class: "small" };
  return [
    field("Offered first to everyone", menu),
    el(
      "div",
      { class: "row" },
      button("New", () => makeTree(offer), small),
      button("Upload", () => uploadTree(offer), small),
      button("Download", () => downloadTree(tree), small),
      linkButton(link("tree", tree), "View", "small"),
      linkButton(link("shelf", tree), "Manage", "small"),
    ),
    toggle("Guests may have their own trees", ownTrees, (own_trees) =>
      call("room.set", { own_trees }),
    ),
  ];
}
