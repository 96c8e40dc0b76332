// The frame around a board, for play and replay alike.

/** @import { Children } from "../ui/dom.js" */

import { el } from "../ui/dom.js";

/**
 * @param {[number, number]} size
 * @param {{ board: Children, bar?: Children, pad?: Children }} parts
 */
export function snakeTable([columns, rows], { board, bar, pad }) {
  const table = el(
    "div",
    { class: "snake-table" },
    el("div", { class: "score-bar" }, bar),
    el("div", { class: "board" }, board),
    pad,
  );
  table.style.setProperty("--shape", String(columns / rows));
  return table;
}

/** @type {(label: string, value: HTMLElement) => HTMLElement} */
export const counter = (label, value) =>
  el("p", { class: "counter" }, value, " ", el("bdi", {}, label));

/** What a counter says of a score. @param {number} score */
export const apples = (score) => [el("strong", {}, score), score === 1 ? " apple" : " apples"];

/** @param {{ control: import("../server/types.js").Control, player: string | null }} game */
export const pilotName = ({ control, player }) =>
  typeof control === "object" ? "The autopilot" : (player ?? "Someone");
