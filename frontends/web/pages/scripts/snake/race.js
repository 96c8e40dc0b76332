// A race against a ghost: which ghost a game has, and who won.

/** @import { Film } from "./film.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { inBrowser } from "../server/storage.js";
import { el, fill } from "../ui/dom.js";
import { coalesced } from "../ui/tasks.js";

/** The log does not say who raced whom, so the browser remembers its newest races. */
const RACES_KEPT = 20;
const STORAGE_KEY = "snake races";

/** @typedef {{ game: string, seed: string, ghost: string }} KeptRace */

/** @type {() => KeptRace[]} */
const keptRaces = () => JSON.parse(inBrowser.getItem(STORAGE_KEY) ?? "[]");

/** @type {(game: string, ghost: Film) => void} */
export function keepRace(game, ghost) {
  const race = { game, seed: String(ghost.reel.setup.seed), ghost: ghost.game };
  inBrowser.setItem(STORAGE_KEY, JSON.stringify([race, ...keptRaces()].slice(0, RACES_KEPT)));
}

/** The ghost that a game was begun against. The seed tells the games of two classes apart. */
export const ghostOf = (/** @type {Film} */ { game, reel }) =>
  keptRaces().find((race) => race.game === game && race.seed === String(reel.setup.seed))?.ghost;

/**
 * Core's verdict. If the ghost's player is still at it, the verdict changes when they finish.
 * @type {(game: string, ghost: Film, signal: AbortSignal) => HTMLElement}
 */
export function raceVerdict(game, ghost, signal) {
  const element = el("p", { role: "status" });
  let isDecided = false;
  const judge = coalesced(async () => {
    if (isDecided) return;
    const { winner, verdict, scores } = await call("snake.race", { game, ghost: ghost.game });
    isDecided = winner !== "undecided";
    fill(element, `${verdict}, ${scores}${isDecided ? "" : " so far"}. `);
  });
  judge();
  watch("scores", judge, signal);
  return element;
}
