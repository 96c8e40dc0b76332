// Before a game in which the player asks: which secret, the room's race, and the rankings.

/** @import { Commands } from "../server/types.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { room, unfinishedGame } from "../server/session.js";
import { linkButton, owlCard } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { goToNewGame, link } from "../ui/links.js";
import { livePart } from "../ui/live.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { racePanel, raceSetter, rankingPanels } from "./standings.js";

export const startAsking = exclusive((/** @type {Commands["args"]["twenty.hide"]} */ choice) =>
  goToNewGame("ask", call("twenty.hide", choice)),
);

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const tree = query.get("tree") ?? room.tree;
  const starts = livePart();
  const standings = livePart();
  const unfinished = await unfinishedGame("ask");

  /** @param {{ isRaceOn: boolean, lastGame?: string }} offer */
  function startButtons({ isRaceOn, lastGame }) {
    const first = { class: "primary large" };
    return [
      isRaceOn && button("Join the race", () => startAsking({ race: true }), first),
      button("Start asking", () => startAsking({ tree }), isRaceOn ? {} : first),
      button("Today’s secret", () => startAsking({ tree, daily: true })),
      lastGame && linkButton(link("ask", lastGame), "Go on with my last game", "quiet"),
    ];
  }
  const refresh = coalesced(async () => {
    const [race, rankings] = await Promise.all([
      call("twenty.race", {}),
      call("twenty.scores", { top: 5 }),
    ]);
    // The host's game for a race only holds its secret.
    const lastGame = unfinished === race?.game ? undefined : unfinished;
    starts.show(startButtons, { isRaceOn: race?.is_open ?? false, lastGame });
    standings.show((it) => [it.race && racePanel(it.race), ...rankingPanels(it.rankings)], {
      race,
      rankings,
    });
  });
  await refresh();
  watch("rankings", refresh, signal);

  const card = owlCard(
    el("p", { class: "eyebrow" }, `Twenty Questions · ${tree}`),
    el("h1", {}, "You ask, and I answer"),
    el("p", { class: "muted" }, "I keep a secret. Find it with twenty questions of your own."),
    starts.element,
  );
  const swap = linkButton(link("twenty", "", { tree }), "Or let me do the asking", "quiet");
  return el("div", { class: "narrow stack" }, card, raceSetter(tree), standings.element, swap);
}
