// What is laid over the board while the snake stands still.

/** @import { Children } from "../ui/dom.js" */
/** @import { Film } from "./film.js" */
/** @import { LiveGame } from "./live.js" */

import { isFault } from "../server/api.js";
import { linkButton } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { explain } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { capitalised, counted } from "../ui/words.js";
import { raceVerdict } from "./race.js";

/** @type {(title: string, ...children: Children[]) => HTMLElement} */
export const overlay = (title, ...children) =>
  el("div", { class: "overlay" }, el("h2", {}, title), " ", ...children);

/**
 * @param {LiveGame} live
 * @param {{ ghost?: Film, playAgain: () => unknown, signal: AbortSignal }} context
 */
export function overlayFor(live, { ghost, playAgain, signal }) {
  const { saved, stall } = live.outbox;
  switch (live.state) {
    case "running":
      return undefined;
    case "ready": {
      const isAppleLow = (saved.apple?.[1] ?? 0) > live.prediction.film.reel.setup.size[1] / 2;
      const attributes = { class: isAppleLow ? "hint high" : "hint" };
      return el("p", attributes, "Swipe or press an arrow key to set off");
    }
    case "paused":
      return overlay(
        "Paused",
        live.wasStalled && el("p", {}, "The connection is back, and nothing was lost."),
        button("Go on", () => live.resume(), { class: "brass" }),
        el(
          "div",
          { class: "row" },
          button(
            "Give up",
            exclusive(() => live.quit()),
          ),
        ),
      );
    case "stalled":
      return overlay("Paused", waitingFor(stall));
    case "saving":
      return el(
        "div",
        { class: "overlay saving" },
        el("h2", {}, "Saving your score… "),
        stall ? waitingFor(stall) : undefined,
      );
    case "overtaken":
      return overlay(
        "Played elsewhere",
        el("p", {}, "This game has gone on in another tab."),
        button("Catch up", () => location.reload(), { class: "brass" }),
      );
    case "over":
      return overlay(
        capitalised(saved.ending ?? ""),
        el("p", {}, `${counted(saved.score, "apple")}. `),
        ghost && raceVerdict(saved.game, ghost, signal),
        button("Play again", playAgain, { class: "brass large", autofocus: true }),
        el(
          "div",
          { class: "row" },
          linkButton(link("snake", "", { ghost: saved.game }), "Race it"),
          linkButton(link("games", saved.game), "Replay"),
        ),
      );
  }
}

/** @param {unknown} stall */
function waitingFor(stall) {
  const isRefusal = stall && !isFault(stall, "offline");
  const reason = isRefusal ? explain(stall) : "Waiting for the connection.";
  return el("p", {}, `${reason} Your moves are kept.`);
}
