// The board while someone plays on it.

/** @import { Direction } from "../server/types.js" */
/** @import { Film } from "./film.js" */
/** @import { LiveGame } from "./live.js" */
/** @import { Prediction } from "./prediction.js" */
/** @import { ListWorking } from "./working.js" */

import { iconButton, onShortcut } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { overlayFor } from "./overlays.js";
import { boardCanvas } from "./painter.js";
import { directionOf, directionPad, onSwipe } from "./steering.js";
import { apples, counter, pilotName, snakeTable } from "./table.js";

/** How often the ghost of a game that is still being played is fetched again. */
const GHOST_REFRESH_MS = 2000;

/**
 * @param {object} options
 * @param {LiveGame} options.live
 * @param {Film} [options.ghost]
 * @param {ListWorking} options.working
 * @param {() => unknown} options.playAgain
 * @param {() => unknown} options.onOver
 * @param {AbortSignal} options.signal
 */
export function playView({ live, ghost, working, playAgain, onOver, signal }) {
  const { prediction } = live;
  const { film } = prediction;
  const canvas = boardCanvas(film.reel.setup.size, scene, signal);
  const score = el("p", { class: "counter" });
  const ghostScore = el("strong");
  const overlay = el("div");
  const pause = iconButton("pause", "Pause", () => live.pause());
  const resume = iconButton("play", "Back to the game", () => {
    reviewedTick = undefined;
    live.resume();
    update();
  });
  /** @type {number | undefined} An earlier tick that the view of the list has stepped back to. */
  let reviewedTick;
  let shownState = "";
  let shownScore = -1;

  function scene() {
    live.catchUp();
    if (live.state === "running") canvas.repaint();
    const moment = reviewedTick ?? live.moment;
    const isGhostOut = ghost && moment <= ghost.reel.summary.ticks;
    return {
      ...(reviewedTick === undefined ? live.scene() : film.sceneAt(reviewedTick)),
      ghost: isGhostOut ? ghost.sceneAt(moment).snake : undefined,
      isNumbered: working.isOpen,
    };
  }

  /** @param {number} tick */
  function review(tick) {
    live.pause();
    if (film.holds(tick)) reviewedTick = tick;
    update();
  }

  function update() {
    if (signal.aborted) return;
    if (live.state === "running" || !working.isOpen) reviewedTick = undefined;
    const tick = reviewedTick ?? prediction.tick;
    canvas.repaint();
    working.show({ film, tick, last: prediction.tick, goTo: review });
    // A failure here must not disturb play. The ghost stands still until a later tick fetches it.
    ghost?.windTo(tick).catch(() => {});
    fill(ghostScore, ghost?.sceneAt(tick).score);
    fill(score, apples(film.sceneAt(tick).score));
    if (prediction.scene.score !== shownScore) announce(whereabouts(prediction));
    shownScore = prediction.scene.score;
    pause.disabled = live.state !== "running";
    // While the list is stepped through, nothing covers the board.
    overlay.hidden = pause.hidden = reviewedTick !== undefined;
    resume.hidden = !overlay.hidden;
    updateOverlay();
  }

  function updateOverlay() {
    const state = `${live.state} ${live.outbox.stall}`;
    if (state === shownState) return;
    shownState = state;
    if (live.state === "over") onOver();
    fill(overlay, overlayFor(live, { ghost, playAgain, signal }));
    // Someone who is stepping through the list keeps their place there.
    const isInPanel = document.activeElement?.closest(".working");
    if (!isInPanel) overlay.querySelector("button")?.focus({ preventScroll: true });
    if (live.state === "running") return;
    const canGoOn = live.state === "ready" || live.state === "paused";
    announce(canGoOn ? whereabouts(prediction) : (overlay.textContent ?? ""));
  }

  const steer = (/** @type {Direction} */ direction) => live.steer(direction);
  onShortcut((key, event) => {
    const direction = directionOf(key, event.code);
    if (direction) steer(direction);
    else if (![" ", "p", "escape"].includes(key)) return false;
    else if (live.state === "running") live.pause();
    else if (key !== "escape") live.resume();
    return true;
  }, signal);
  document.addEventListener("visibilitychange", () => live.pause(), { signal });
  const ghostTimer = setInterval(() => {
    if (ghost && !ghost.isOver && live.state === "running") ghost.reload().catch(() => {});
  }, GHOST_REFRESH_MS);
  signal.addEventListener("abort", () => {
    live.pause();
    clearInterval(ghostTimer);
  });

  const rival = ghost && counter(`ghost of ${pilotName(ghost.reel)}`, ghostScore);
  const table = snakeTable(film.reel.setup.size, {
    bar: [score, rival, pause, resume],
    board: [canvas.element, overlay],
    pad: directionPad(steer),
  });
  table.classList.add("steerable");
  onSwipe(table, steer);
  working.onToggle = update;
  live.onChange = update;
  update();
  return table;
}

/** What a screen reader says in the place of the picture. @param {Prediction} prediction */
function whereabouts({ heading, head: [x, y], scene: { score, apple } }) {
  const across = apple && `${Math.abs(apple[0] - x)} ${apple[0] < x ? "left" : "right"}`;
  const along = apple && `${Math.abs(apple[1] - y)} ${apple[1] < y ? "up" : "down"}`;
  return `Score ${score}. Heading ${heading}.${apple ? ` The apple is ${across}, ${along}.` : ""}`;
}
