// Before a game in which the player asks: which secret, the room's race, and the rankings.

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { room, unfinishedGame } from "../server/session.js";
import { linkButton, owlCard } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { go, link } from "../ui/links.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { racePanel, raceSetter, rankingPanels } from "./standings.js";

export const startAsking = exclusive(
  async (/** @type {{ tree?: string, daily?: boolean, race?: boolean }} */ choice) => {
    const { game } = await call("twenty.hide", choice);
    go(link("ask", game));
  },
);

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const tree = query.get("tree") ?? room.tree;
  const starts = el("div", { class: "stack" });
  const standings = el("div", { class: "stack" });
  const unfinished = await unfinishedGame("ask");

  const refresh = coalesced(async () => {
    const [race, rankings] = await Promise.all([
      call("twenty.race", {}),
      call("twenty.scores", { top: 5 }),
    ]);
    const style = (/** @type {boolean} */ isFirst) => (isFirst ? "primary large" : "");
    const start = (/** @type {string} */ label, /** @type {object} */ choice, className = "") =>
      button(label, () => startAsking(choice), { class: className, "data-key": label });
    fill(
      starts,
      race?.is_open && start("Join the race", { race: true }, style(true)),
      start("Think of something", { tree }, style(!race?.is_open)),
      start("Today’s secret", { tree, daily: true }),
      unfinished &&
        unfinished !== race?.game &&
        linkButton(link("ask", unfinished), "Go on with my last game", "quiet"),
    );
    fill(standings, race && racePanel(race), rankingPanels(rankings));
  });
  await refresh();
  watch("games", refresh, signal);

  const card = owlCard(
    el("p", { class: "eyebrow" }, `Twenty Questions · ${tree}`),
    el("h1", {}, "You ask, and I answer"),
    el("p", { class: "muted" }, "I keep a secret. Find it with twenty questions of your own."),
    starts,
  );
  const swap = linkButton(link("twenty", "", { tree }), "Let parlor do the asking", "quiet");
  return el("div", { class: "narrow stack" }, card, raceSetter(tree), standings, swap);
}
