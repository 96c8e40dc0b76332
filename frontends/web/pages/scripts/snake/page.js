// The Snake page: a board that waits for a game or plays one, beside the scores and the settings.

import { isFault } from "../server/api.js";
import { watch } from "../server/news.js";
import { isHost, room, unfinishedGame } from "../server/session.js";
import { linkButton, panel } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { drawing, el, fill } from "../ui/dom.js";
import { go, link, remember } from "../ui/links.js";
import { counted } from "../ui/words.js";
import { Film } from "./film.js";
import { LiveGame } from "./live.js";
import { NextGame } from "./next-game.js";
import { overlay } from "./overlays.js";
import { boardCanvas } from "./painter.js";
import { playView } from "./play.js";
import { ghostOf } from "./race.js";
import { HighScores } from "./scores.js";
import { settingsFor, settingsMenus, settingsQuery } from "./settings.js";
import { pilotName, snakeTable } from "./table.js";
import { listWorking } from "./working.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game, query, signal }) {
  const own = game ? await Film.load(game) : undefined;
  const rival = query.get("ghost") ?? (own && ghostOf(own));
  const [live, ghost, unfinished] = await Promise.all([
    own && takeUp(own),
    rival ? Film.load(rival) : undefined,
    // A game of the user's autopilot is not one to go on with.
    own ? undefined : unfinishedGame("snake", ({ setting }) => setting.startsWith("live")),
  ]);
  if (own && !live) {
    if (!signal.aborted) location.replace(link("games", game));
    return el("h1", { class: "unseen" }, "Snake");
  }

  const next = new NextGame({
    settings: (own ?? ghost)?.reel.setup ?? settingsFor(query),
    ghost,
    seed: query.get("seed") ?? undefined,
    open(href) {
      if (signal.aborted) return;
      if (own) location.replace(href);
      else go(href);
    },
  });
  const scores = new HighScores(next.settings);
  // The scores can wait while the snake runs, and the moves have the connection to themselves.
  watch("scores", () => live?.state === "running" || scores.refresh(), signal);

  const lobby = el("div", { class: "snake-stage" });
  const showLobby = () => fill(lobby, invitation(next, unfinished, signal));
  const menus = settingsMenus(next.settings, (settings) => {
    next.choose(settings);
    scores.show(settings);
    if (live) return;
    showLobby();
    remember(link("snake", "", { ...settingsQuery(settings), seed: next.seed }), signal);
  });
  const working = listWorking();
  const playing = { ghost, working, playAgain: next.play, onOver: scores.refresh, signal };
  return el(
    "div",
    { class: "snake-page" },
    el("h1", { class: "unseen" }, "Snake"),
    live ? working.beside(playView({ live, ...playing })) : showLobby(),
    el(
      "div",
      { class: "stack snake-aside" },
      live && working.toggle,
      panel("High scores", scores.element),
      panel("Next game", menus, button("Watch the autopilot", next.watchAutopilot)),
    ),
  );
}

/** Gives nothing for a game that the user can only watch. @param {Film} film */
async function takeUp(film) {
  const { control, player } = film.reel;
  const isMine = isHost() ? player === room.name : room.games.includes(film.game);
  if (control !== "live" || !isMine) return undefined;
  try {
    return await LiveGame.open(film);
  } catch (error) {
    // It was imported from another log.
    if (isFault(error, "refused")) return undefined;
    throw error;
  }
}

/** @type {(next: NextGame, unfinished: string | undefined, signal: AbortSignal) => HTMLElement} */
function invitation({ settings, ghost, play }, unfinished, signal) {
  const card = overlay(
    ghost ? challenge(ghost) : "Snake",
    el("p", {}, ghost ? "Race their ghost to the same apples." : "Eat the apples. Mind your tail."),
    button(ghost ? "Race" : "Play", play, { class: "brass large", autofocus: true }),
    !ghost && unfinished && linkButton(link("snake", unfinished), "Go on with my last game"),
  );
  card.prepend(drawing("serpent"));
  const canvas = boardCanvas(settings.size, () => ({}), signal);
  return snakeTable(settings.size, { board: [canvas.element, card] });
}

/** @param {Film} ghost */
function challenge({ reel, isOver }) {
  const { score } = reel.summary;
  return `${pilotName(reel)} ${isOver ? `scored ${score}` : `has ${counted(score, "apple")} so far`}`;
}
