// Before a round: which tree, and how strictly.

/** @import { Mode } from "../server/types.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { refreshRoom, room, unfinishedGame } from "../server/session.js";
import { linkButton, owlCard } from "../ui/blocks.js";
import { button, field, select } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { goToNewGame, link } from "../ui/links.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { counted } from "../ui/words.js";

/** @type {[Mode, string][]} */
const MODES = [
  ["forgiving", "Forgiving"],
  ["classic", "Classic"],
];

const PROMISES = {
  forgiving: "You may be unsure, and I allow for a slip or two.",
  classic: "Only yes and no: I follow the tree to the letter.",
};

export const startRound = exclusive((/** @type {string} */ tree, /** @type {Mode} */ mode) =>
  goToNewGame("twenty", call("twenty.start", { tree, mode })),
);

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const lobby = el("div", { class: "narrow stack" });
  let [trees, unfinished] = await Promise.all([call("room.shelf", {}), unfinishedGame("twenty")]);
  let chosenTree = query.get("tree");
  /** @type {Mode | undefined} */
  let chosenMode;

  function render() {
    const tree = trees.find(({ tree }) => tree === (chosenTree ?? room.tree)) ?? trees[0];
    const mode = chosenMode ?? tree.mode;
    const treeMenu = select(
      trees.map(({ tree, owner }) => [tree, owner ? `${tree}, by ${owner}` : tree]),
      tree.tree,
      (name) => {
        [chosenTree, chosenMode] = [name, undefined];
        render();
      },
    );
    const modeMenu = select(MODES, mode, (value) => {
      chosenMode = /** @type {Mode} */ (value);
      render();
    });
    treeMenu.dataset.key = "tree";
    modeMenu.dataset.key = "mode";
    const start = { class: "primary large", autofocus: true };
    fill(
      lobby,
      owlCard(
        el("p", { class: "eyebrow" }, "Twenty Questions"),
        el("h1", {}, `Think of ${tree.about ?? "something"}`),
        el(
          "p",
          { class: "muted" },
          `I know ${counted(tree.things, "thing")}. ${tree.learns ? "If I cannot guess yours, you can teach me." : "Can you stump me?"}`,
        ),
        button("I have one", () => startRound(tree.tree, mode), start),
        linkButton(link("ask", "", { tree: tree.tree }), "Or find my secret"),
        unfinished && linkButton(link("twenty", unfinished), "Go on with my last round", "quiet"),
      ),
      el("div", { class: "settings" }, field("Tree", treeMenu), field("Rules", modeMenu)),
      el("p", { class: "muted footnote" }, PROMISES[mode]),
    );
  }

  const offer = () => JSON.stringify([room.tree, trees.map(({ tree, about }) => [tree, about])]);
  let shownOffer = offer();
  const refresh = coalesced(async () => {
    [trees] = await Promise.all([call("room.shelf", {}), refreshRoom()]);
    // Drawing again for each lesson would close a menu that the player has open.
    if (offer() !== shownOffer) render();
    shownOffer = offer();
  });
  watch("trees", refresh, signal);
  watch("room", refresh, signal);
  render();
  return lobby;
}
