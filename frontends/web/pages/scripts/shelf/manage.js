// Looking after one tree: its settings, its changes, and who has tried to beat it.

/** @import { Challenge, HistoryEntry, ShelvedTree } from "../server/types.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { isHost, mayMend } from "../server/session.js";
import { reversalButton } from "../tree/edits.js";
import { linkButton, nothingYet, pageHead, panel } from "../ui/blocks.js";
import { button, field, textInput, toggle } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { go, link } from "../ui/links.js";
import { livePart } from "../ui/live.js";
import { ask } from "../ui/messages.js";
import { pagedList } from "../ui/paging.js";
import { coalesced } from "../ui/tasks.js";
import { capitalised, playerName, when } from "../ui/words.js";
import { downloadTree, uploadTree } from "./actions.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: tree, signal }) {
  if (!mayMend(tree)) throw new Error("only its owner and the host may manage this tree");
  const controls = livePart();
  const challenges = livePart();
  const changes = pagedList((page) => call("twenty.history", { tree, ...page }), changeRows);
  const refresh = coalesced(async () => {
    const shelved = (await call("room.shelf", {})).find((it) => it.tree === tree);
    if (signal.aborted) return;
    if (!shelved) return go(link("shelf"));
    const [rounds] = await Promise.all([call("room.challenges", { tree }), changes.refresh()]);
    controls.show(settings, { tree, about: shelved.about, learns: shelved.learns });
    challenges.show(challengeRows, rounds);
  });
  await refresh();
  watch("rounds", refresh, signal);
  watch("room", refresh, signal);
  return el(
    "div",
    {},
    pageHead(
      tree,
      "To reword or remove something, view the tree and tap it.",
      linkButton(link("twenty", "", { tree }), "Teach", "primary"),
      linkButton(link("tree", tree), "View"),
    ),
    el(
      "div",
      { class: "shelf" },
      el(
        "div",
        { class: "stack" },
        panel("Settings", controls.element),
        panel("Changes", changes.element),
      ),
      panel("Who played", challenges.element),
    ),
  );
}

/** @param {Pick<ShelvedTree, "tree" | "about" | "learns">} shelved */
function settings({ tree, about, learns }) {
  const small = { class: "small" };
  return [
    el("p", {}, `Rounds open with “Think of ${about}”.`),
    toggle("Whoever beats it may teach it", learns, (learns) =>
      call("room.set_tree", { tree, learns }),
    ),
    el(
      "div",
      { class: "row" },
      button("Change the opening", () => describe(tree, about), small),
      linkButton(link("write", tree), "Edit as text", "small"),
      isHost() && button("Replace from a file", () => uploadTree(() => {}, tree), small),
      button("Download", () => downloadTree(tree), small),
      isHost() && button("Put away", () => putAway(tree), small),
    ),
  ];
}

/** @type {(tree: string, about: string) => void} */
function describe(tree, about) {
  const input = textInput({ value: about, autocapitalize: "none" });
  const action = () => call("twenty.describe", { tree, about: input.value });
  ask({ title: "The opening", confirm: "Change it", action }, field("Think of…", input));
}

/** @param {string} tree */
function putAway(tree) {
  const action = () => call("room.set_tree", { tree, put_away: true });
  ask(
    { title: `Put “${tree}” away?`, confirm: "Put away", action },
    el("p", {}, "Guests can no longer see or play it. You can bring it out on the Audit page."),
  );
}

/** @param {Challenge[]} rounds */
function challengeRows(rounds) {
  if (rounds.length === 0) return nothingYet("Nobody has finished a round on it yet.");
  const rows = rounds.map(({ player, winner, thing, time }) => {
    const outcome = winner === "parlor" ? " lost with " : " stumped it with ";
    const what = thing ? el("strong", {}, el("bdi", {}, thing)) : "a secret";
    return el(
      "li",
      {},
      el("p", { class: "brief" }, el("bdi", {}, playerName(player)), outcome, what),
      el("p", { class: "muted" }, when(time)),
    );
  });
  return el("ol", { class: "entries" }, rows);
}

/** @param {HistoryEntry[]} history */
function changeRows(history) {
  const changes = history.filter(({ change, target }) => !target && change !== "shipped");
  if (changes.length === 0) return nothingYet("None yet.");
  const rows = changes.map((change) => {
    // An opening is not quoted, so the server cannot cover one that was taken away.
    const summary = change.change === "described" ? "changed the opening" : change.summary;
    return el(
      "li",
      { class: change.undone && "undone" },
      el("p", { class: "brief" }, capitalised(summary)),
      el(
        "p",
        { class: "muted" },
        el("bdi", {}, playerName(change.player)),
        ` · ${when(change.time)}`,
      ),
      el("div", { class: "row" }, reversalButton({ ...change, summary })),
    );
  });
  return el("ol", { class: "entries" }, rows);
}
