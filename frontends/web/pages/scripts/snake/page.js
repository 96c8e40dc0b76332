// The Snake page: a board that waits for a game or plays one, beside the scores and the settings.

/** @import { Settings } from "./settings.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { isHost, room, unfinishedGame } from "../server/session.js";
import { linkButton, panel } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { drawing, el, fill } from "../ui/dom.js";
import { go, link } from "../ui/links.js";
import { toast } from "../ui/messages.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { Film } from "./film.js";
import { boardCanvas } from "./painter.js";
import { playView } from "./play.js";
import { highScores } from "./scores.js";
import { settingsIn, settingsMenus } from "./settings.js";
import { pilotName, snakeTable } from "./table.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game, query, signal }) {
  const [own, ghost] = await Promise.all(
    [game, query.get("ghost")].map((name) => (name ? Film.load(name) : undefined)),
  );
  if (own && !isMine(own)) location.replace(link("games", game));
  const settings = (own ?? ghost)?.reel.setup ?? settingsIn(query);
  // A race is on the ghost's seed. Otherwise each game has new apples, unless the link names a seed.
  const seed = ghost?.reel.setup.seed ?? query.get("seed") ?? undefined;
  const start = exclusive(async () => {
    const setup = { ...settings, seed: seed ?? (await freshSeed()) };
    const started = await call("snake.start", { setup, control: "live" });

    const href = link("snake", started.game, { ghost: ghost?.game, seed: ghost ? "" : seed });
    if (own) location.replace(href);
    else go(href);
  });
  const scores = el("div", {}, await highScores(settings));
  const refresh = coalesced(async () => fill(scores, await highScores(settings)));
  const view = own
    ? await playView({ own, ghost, playAgain: start, onOver: refresh, signal })
    : { element: await waitingView(settings, ghost, start, signal), isRunning: () => false };

  // Nothing is fetched during play, when every millisecond shows.
  watch("scores", () => view.isRunning() || refresh(), signal);
  const autopilot = button("Watch the autopilot", () => watchAutopilot(settings));
  return el(
    "div",
    { class: "with-aside snake-page" },
    el("h1", { class: "unseen" }, "Snake"),
    view.element,
    el(
      "div",
      { class: "stack" },
      panel("High scores", scores),
      panel("Next game", settingsMenus(settings), autopilot),
    ),
  );
}

/** @param {Film} film */
const isMine = ({ game, reel }) =>
  reel.control === "live" && (isHost() ? reel.player === room.name : room.games.includes(game));

const freshSeed = async () => String(await call("snake.fresh_seed", {}));

const watchAutopilot = exclusive(async (/** @type {Settings} */ { size }) => {
  toast("The autopilot is working out its game");
  const { game } = await call("snake.autoplay", { seed: await freshSeed(), size });
  go(link("games", game));
});

/** @type {(settings: Settings, ghost: Film | undefined, start: () => unknown, signal: AbortSignal) => Promise<HTMLElement>} */
async function waitingView({ size }, ghost, start, signal) {
  const paused = ghost ? undefined : await unfinishedGame("snake");
  const invitation = el(
    "div",
    { class: "overlay" },
    drawing("serpent"),
    el("h2", {}, ghost ? `${pilotName(ghost.reel)} scored ${ghost.reel.summary.score}` : "Snake"),
    el("p", {}, ghost ? "Race their ghost to the same apples." : "Eat the apples. Mind your tail."),
    button(ghost ? "Race" : "Play", start, { class: "brass large", autofocus: true }),
    paused && linkButton(link("snake", paused), "Go on with my last game"),
  );
  return snakeTable(size, [], boardCanvas(size, () => ({}), signal).element, invitation);
}
