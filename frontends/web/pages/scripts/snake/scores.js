// Each player's best game under one set of rules, a page at a time.

/** @import { Leaderboard, Score } from "../server/types.js" */
/** @import { Settings } from "./settings.js" */

import { call } from "../server/api.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { coalesced } from "../ui/tasks.js";
import { playerName } from "../ui/words.js";

const PLAYERS_IN_A_PAGE = 10;

export class HighScores {
  element = el("div", { class: "stack" });
  #settings;
  #skip = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.show(settings);
  }

  /** Turns to another league. The last one's scores go at once, so that they never stand for it. */
  show(/** @type {Settings} */ settings) {
    this.#settings = settings;
    fill(this.element, nothingYet("Fetching the scores…"));
    this.#turnTo(0);
  }

  refresh = coalesced(async () => {
    const setup = this.#settings;
    const skip = this.#skip;
    const board = await call("snake.best_scores", { setup, skip, limit: PLAYERS_IN_A_PAGE });
    if (setup === this.#settings) fill(this.element, this.#view(board, skip));
  });

  /** @param {number} skip */
  #turnTo(skip) {
    this.#skip = skip;
    this.refresh();
  }

  /** @type {(board: Leaderboard, skip: number) => import("../ui/dom.js").Children} */
  #view({ items, total, own }, skip) {
    if (total === 0) return nothingYet("Nobody has finished a game with these settings.");
    const isOwn = (/** @type {Score} */ score) => score.game === own?.game;
    const shown = own && !items.some(isOwn) ? [...items, own] : items;
    const rows = shown.sort((a, b) => a.rank - b.rank).map((it) => scoreRow(it, isOwn(it)));
    const end = skip + items.length;
    /** @type {(label: string, to: number, disabled: boolean) => HTMLElement} */
    const turn = (label, to, disabled) =>
      button(label, () => this.#turnTo(to), { disabled, "data-key": label });
    const pager = el(
      "div",
      { class: "score-pager" },
      turn("Higher", skip - PLAYERS_IN_A_PAGE, skip === 0),
      el("p", { class: "muted" }, `${skip + 1} to ${end} of ${total}`),
      turn("Lower", end, end >= total),
    );
    return [el("ol", { class: "ledger scores" }, rows), total > PLAYERS_IN_A_PAGE && pager];
  }
}

/** @type {(score: Score, isOwn: boolean) => HTMLElement} */
function scoreRow({ rank, game, player, score }, isOwn) {
  const name = playerName(player);
  const race = { href: link("snake", "", { ghost: game }), "aria-label": `Race ${name}` };
  const watch = { href: link("games", game), "aria-label": `Watch ${name}` };
  return el(
    "li",
    { class: isOwn && "mine" },
    el("span", { class: "muted" }, rank),
    el("bdi", {}, name),
    el("strong", {}, score),
    el("a", { ...race, "data-key": `race ${game}` }, "Race"),
    el("a", { ...watch, "data-key": `watch ${game}` }, "Watch"),
  );
}
