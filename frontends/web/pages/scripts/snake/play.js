// The board while someone plays on it.

/** @import { Direction, Position } from "../server/types.js" */
/** @import { Film } from "./film.js" */

import { call, isFault } from "../server/api.js";
import { connection } from "../server/news.js";
import { linkButton } from "../ui/blocks.js";
import { button, iconButton, onShortcut } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { announce } from "../ui/messages.js";
import { capitalised, counted } from "../ui/words.js";
import { LiveGame } from "./live.js";
import { boardCanvas } from "./painter.js";
import { directionOf, directionPad, onSwipe } from "./steering.js";
import { apples, counter, pilotName, snakeTable } from "./table.js";

/**
 * @param {object} options
 * @param {Film} options.own The game so far.
 * @param {Film} [options.ghost]
 * @param {() => unknown} options.playAgain
 * @param {() => unknown} options.onOver
 * @param {AbortSignal} options.signal
 */
export async function playView({ own, ghost, playAgain, onOver, signal }) {
  const { game, reel } = own;
  const board = await call("snake.seek", { game, tick: reel.summary.ticks });
  const live = new LiveGame({ ...board, game }, reel.setup.tick_ms, update);
  const canvas = boardCanvas(reel.setup.size, scene, signal);
  const score = el("p", { class: "counter" });
  const ghostScore = el("strong");
  const overlay = el("div");
  const pause = iconButton("pause", "Pause", () => live.pause());
  let shownState = "";
  let shownScore = -1;

  function scene() {
    const { snake, apple, tick, isMoving } = live.glide();
    if (isMoving) canvas.repaint();
    const isGhostOut = ghost && tick <= ghost.reel.summary.ticks;
    const isDead = ["wall", "self"].includes(live.position.outcome);
    return { snake, apple, isDead, ghost: isGhostOut ? ghost.sceneAt(tick).snake : undefined };
  }

  function update() {
    const { position } = live;
    canvas.repaint();
    ghost?.windTo(position.tick);
    fill(ghostScore, ghost?.sceneAt(position.tick).score);
    if (position.score !== shownScore) announce(whereabouts(position));
    shownScore = position.score;
    fill(score, apples(shownScore));
    pause.disabled = !live.isRunning || live.isOver;
    const state = live.isOver ? "over" : live.isRunning ? "running" : "paused";
    if (state === shownState) return;
    shownState = state;
    if (live.isOver) onOver();
    fill(overlay, state === "over" ? ending() : state === "paused" && waiting());
    overlay.querySelector("button")?.focus({ preventScroll: true });
    if (state !== "running")
      announce(live.isOver ? (overlay.textContent ?? "") : whereabouts(position));
  }

  function waiting() {
    if (live.position.tick === 0) {
      const isAppleLow = (live.position.apple?.[1] ?? 0) > reel.setup.size[1] / 2;
      return el(
        "p",
        { class: isAppleLow ? "hint high" : "hint" },
        "Swipe or press an arrow key to set off",
      );
    }
    const resume = button("Go on", () => play(live.resume()), { class: "brass" });
    const actions = el(
      "div",
      { class: "row" },
      resume,
      button("Give up", () => live.quit()),
    );
    return el("div", { class: "overlay paused" }, el("h2", {}, "Paused"), actions);
  }

  function ending() {
    return el(
      "div",
      { class: "overlay" },
      el("h2", {}, capitalised(live.position.ending ?? "")),
      el("p", {}, ` ${counted(live.position.score, "apple")}. `),
      ghost && raceResult(ghost),
      button("Play again", playAgain, { class: "brass large", autofocus: true }),
      el(
        "div",
        { class: "row" },
        linkButton(link("snake", "", { ghost: game }), "Race this game"),
        linkButton(link("games", game), "Replay"),
      ),
    );
  }

  /** Who won, filled in once the server has said. @param {Film} rival */
  function raceResult(rival) {
    const result = el("p");
    call("snake.race", { game, ghost: rival.game }).then(({ verdict, scores }) => {
      fill(result, `${verdict}, ${scores}. `);
      announce(overlay.textContent ?? "");
    });
    return result;
  }

  /** @param {Promise<void>} playing */
  async function play(playing) {
    try {
      await playing;
    } catch (error) {
      if (!isFault(error, "refused")) throw error;
      // The game ended with a move whose answer was lost, or in another tab.
      location.replace(link("games", game));
    }
  }

  const steer = (/** @type {Direction} */ direction) => play(live.steer(direction));
  onShortcut((key) => {
    const direction = directionOf(key);
    if (direction) steer(direction);
    else if (![" ", "p", "escape"].includes(key)) return false;
    else if (live.isRunning) live.pause();
    else if (key !== "escape") play(live.resume());
    return true;
  }, signal);
  document.addEventListener("visibilitychange", () => live.pause(), { signal });
  connection.addEventListener("offline", () => live.pause(), { signal });
  signal.addEventListener("abort", () => live.pause());

  const rival = ghost && counter(`ghost of ${pilotName(ghost.reel)}`, ghostScore);
  const bar = [score, rival, pause];
  const table = snakeTable(reel.setup.size, bar, canvas.element, overlay);
  table.classList.add("steerable");
  onSwipe(table, steer);
  update();
  const element = el("div", { class: "stack" }, table, directionPad(steer));
  return { element, isRunning: () => live.isRunning && !live.isOver };
}

/** What a screen reader says in the place of the picture. @param {Position} position */
function whereabouts({ score, heading, apple, body: [[x, y]] }) {
  const across = apple && `${Math.abs(apple[0] - x)} ${apple[0] < x ? "left" : "right"}`;
  const along = apple && `${Math.abs(apple[1] - y)} ${apple[1] < y ? "up" : "down"}`;
  return `Score ${score}. Heading ${heading}.${apple ? ` The apple is ${across}, ${along}.` : ""}`;
}
