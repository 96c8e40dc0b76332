// Each player's best game under one set of rules.

/** @import { Score, Setup } from "../server/types.js" */

import { call } from "../server/api.js";
import { room } from "../server/session.js";
import { nothingYet } from "../ui/blocks.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { playerName } from "../ui/words.js";

const PLAYERS_SHOWN = 10;

/** @param {Omit<Setup, "seed">} setup */
export async function highScores({ size, wrap, tick_ms }) {
  const { items } = await call("snake.best_scores", {});
  /** @type {Map<string | null, Score>} */
  const best = new Map();
  for (const score of items) {
    const isRival =
      `${score.size}` === `${size}` && score.wrap === wrap && score.tick_ms === tick_ms;
    if (isRival && !score.imported && !best.has(score.player)) best.set(score.player, score);
  }
  const rows = [...best.values()]
    .map(scoreRow)
    .filter((row, index) => index < PLAYERS_SHOWN || row.classList.contains("mine"));
  if (rows.length === 0) return nothingYet("Nobody has finished a game with these settings.");
  return el("ol", { class: "ledger scores" }, rows);
}

/** @type {(score: Score, index: number) => HTMLElement} */
function scoreRow({ game, player, score }, index) {
  const name = playerName(player);
  const race = { href: link("snake", "", { ghost: game }), "aria-label": `Race ${name}` };
  const watch = { href: link("games", game), "aria-label": `Watch ${name}` };
  return el(
    "li",
    { class: player === room.name && "mine" },
    el("span", { class: "muted" }, index + 1),
    el("bdi", {}, name),
    el("strong", {}, score),
    el("a", { ...race, "data-key": `race ${game}` }, "Race"),
    el("a", { ...watch, "data-key": `watch ${game}` }, "Watch"),
  );
}
