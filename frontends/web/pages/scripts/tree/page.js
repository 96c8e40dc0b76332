// A tree: its picture, at any moment of its growth.

/** @import { HistoryEntry } from "../server/types.js" */

import { call, isFault } from "../server/api.js";
import { wholeHistory } from "../server/history.js";
import { watch } from "../server/news.js";
import { mayMend, room } from "../server/session.js";
import { linkButton } from "../ui/blocks.js";
import { button, select } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { go, link, remember } from "../ui/links.js";
import { announce, ask } from "../ui/messages.js";
import { coalesced } from "../ui/tasks.js";
import { Timeline } from "../ui/timeline.js";
import { capitalised, counted } from "../ui/words.js";
import { nodeDetails } from "./details.js";
import { printedParts } from "./print.js";
import { Search } from "./search.js";
import { TreeView } from "./view.js";

/** About how long a tree takes to grow, if it has had many lessons. */
const GROWTH_SECONDS = 30;
/** About as many things as fit on one sheet of paper. */
const THINGS_PER_SHEET = 18;
const MANY_SHEETS = 10;
/** A caption must not repeat what the host has just taken away. @type {Record<string, string>} */
const MENDINGS = {
  described: "The opening was changed",
  removed: "A thing was removed",
  reworded: "A text was reworded",
  undone: "A change was undone",
  redone: "A change was brought back",
  retracted: "One player’s work was undone",
};

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: named, query, signal }) {
  const name = named || room.tree;
  const at = Number(query.get("at")) || undefined;
  let [shape, changes, trees] = await Promise.all([
    call("twenty.shape", { tree: name }, at),
    wholeHistory(name),
    call("room.shelf", {}),
  ]);
  const view = new TreeView(shape, showSelection, signal);
  const search = new Search(view, (text) => call("twenty.find", { tree: name, text }, shownAt()));
  const size = el("p", { class: "muted" });
  const details = el("aside", { class: "panel details" });
  const timeline = new Timeline({
    label: "Moment in the tree’s growth",
    perSecond: () => Math.max(1, changes.length / GROWTH_SECONDS),
    describe: (moment) => describe(changes[moment]),
    onMove: () => changes[timeline.moment]?.seq === shownChange?.seq || travel(),
    signal,
  });
  const isPresent = () => timeline.moment === timeline.last;
  /** The event after which the tree is shown, unless it is shown as it is now. */
  const shownAt = () => (isPresent() ? undefined : shownChange.seq);
  const lastMoment = () => Math.max(changes.length - 1, 0);
  timeline.set(lastMoment(), at ? changes.filter(({ seq }) => seq <= at).length - 1 : lastMoment());
  let shownChange = changes[timeline.moment];
  let drawnChange = shownChange;
  view.isLit = (node) =>
    search.matches.size > 0
      ? search.matches.has(node)
      : shownChange?.change === "learned" && node.seq === shownChange.seq;

  function showSelection() {
    const { selected, tree } = view;
    fill(
      size,
      `${counted(tree.root.things, "thing")}, ${counted(tree.root.things - 1, "question")}`,
    );
    fill(details, nodeDetails({ name, view, changes, isPresent: isPresent() }));
    details.classList.toggle("of-a-node", selected !== undefined);
    const answer = selected?.parent ? (selected.answer ? "Yes: " : "No: ") : "";
    if (selected) announce(`${answer}${selected.text}${tree.isFolded(selected) ? ", folded" : ""}`);
    const place = { node: selected?.node, at: shownAt() };
    remember(link("tree", name, place), signal);
  }

  const showMoment = coalesced(async () => {
    const change = changes[timeline.moment];
    try {
      view.reshape(
        await call("twenty.shape", { tree: name }, isPresent() ? undefined : change.seq),
      );
    } catch (error) {
      // The slider and its caption must not stay at a moment that is not drawn.
      shownChange = drawnChange;
      timeline.jump(changes.findLastIndex(({ seq }) => seq <= drawnChange?.seq));
      throw error;
    }
    shownChange = change;
    drawnChange = change;
    await search.refresh();
    const changed = view.tree.byId.get(change?.node ?? -1);
    if (changed && isTravelling) view.bringForward(changed.children[0] ?? changed);
    showSelection();
  });
  // Someone else's lesson must not pull the picture away from the viewer.
  let isTravelling = false;
  function travel() {
    isTravelling = true;
    shownChange = changes[timeline.moment];
    showMoment();
  }
  const catchUp = coalesced(async () => {
    const known = JSON.stringify(changes);
    const wasPresent = isPresent();
    try {
      changes = await wholeHistory(name);
    } catch (error) {
      if (!isFault(error, "not_found")) throw error;
      return signal.aborted || go(link("shelf"));
    }
    if (JSON.stringify(changes) === known) return;
    // What the host takes away leaves the list, and changes the past too.
    const hasOnlyGrown = JSON.stringify(changes).startsWith(known.slice(0, -1));
    const shownMoment = changes.findLastIndex(({ seq }) => seq <= shownChange?.seq);
    timeline.set(
      lastMoment(),
      wasPresent ? lastMoment() : hasOnlyGrown ? timeline.position : shownMoment,
    );
    isTravelling = false;
    if (wasPresent || !hasOnlyGrown) await showMoment();
  });
  watch("trees", catchUp, signal);

  const paper = el("div", { class: "paper" });
  /** The selected question's branch, or else the whole tree. */
  const printedTop = () => (view.selected?.is_question ? view.selected : view.tree.root);
  function askToPrint() {
    const sheets = Math.ceil(printedTop().things / THINGS_PER_SHEET);
    if (sheets <= MANY_SHEETS) return print();
    ask(
      // The dialog must have closed before the page is laid out for paper.
      {
        title: `Print about ${sheets} pages?`,
        confirm: "Print",
        action: async () => setTimeout(print),
      },
      el("p", {}, "To print only a branch, select its question first."),
    );
  }
  addEventListener("beforeprint", () => fill(paper, printedParts(printedTop())), { signal });
  addEventListener("afterprint", () => fill(paper), { signal });

  view.select(view.tree.byId.get(Number(query.get("node") ?? -1)));
  if (query.has("find")) await search.find(query.get("find") ?? "");
  const menu = select(
    trees.map(({ tree }) => [tree, tree]),
    name,
    (tree) => go(link("tree", tree)),
  );
  menu.setAttribute("aria-label", "Tree");
  menu.dataset.key = "shown tree";
  const tools = el(
    "div",
    { class: "row tree-tools" },
    menu,
    search.element,
    button("Unfold all", () => view.unfold()),
    button("Fold up", () => view.foldUp()),
    button("Print", askToPrint),
    mayMend(name) && linkButton(link("shelf", name), "Manage"),
    linkButton(link("twenty", "", { tree: name }), "Teach", "primary"),
  );
  const head = el("div", { class: "page-head" }, el("div", {}, el("h1", {}, name), size), tools);
  return el("div", { class: "tree-page" }, head, view.element, timeline.element, details, paper);
}

/** @param {HistoryEntry | undefined} change */
function describe(change) {
  if (!change) return "Nobody has taught it yet";
  const { player, thing, summary } = change;
  if (change.change === "learned") return `${player ?? "Someone"} taught “${thing}”`;
  return MENDINGS[change.change] ?? capitalised(summary);
}
