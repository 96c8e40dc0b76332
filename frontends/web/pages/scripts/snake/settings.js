// The settings of the next game. A link may name them, and otherwise the browser remembers them.

/** @import { Setup } from "../server/types.js" */
/** @typedef {Omit<Setup, "seed">} Settings */

import { inBrowser } from "../server/storage.js";
import { field, select } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { toast } from "../ui/messages.js";

const STORAGE_KEY = "snake settings";

/** @type {Record<string, [string, string][]>} */
const CHOICES = {
  size: [
    ["12x12", "12×12"],
    ["20x20", "20×20"],
    ["30x30", "30×30"],
  ],
  tick: [
    ["280", "Stroll"],
    ["187", "Gentle"],
    ["140", "Classic"],
    ["93", "Brisk"],
    ["70", "Wild"],
  ],
  edges: [
    ["walls", "Walls"],
    ["wrap", "Wrap"],
  ],
};

/** A link that names any setting means the same game for all, so the rest are then the defaults. */
export function settingsFor(/** @type {URLSearchParams} */ query) {
  const isLinked = Object.keys(CHOICES).some((key) => query.has(key));
  return settingsIn(isLinked ? query : new URLSearchParams(inBrowser.getItem(STORAGE_KEY) ?? ""));
}

/** @param {Settings} settings */
export const keepSettings = (settings) =>
  inBrowser.setItem(STORAGE_KEY, String(new URLSearchParams(settingsQuery(settings))));

/** @param {Settings} settings */
export const settingsQuery = ({ size, tick_ms, wrap }) => ({
  size: size.join("x"),
  tick: String(tick_ms),
  edges: wrap ? "wrap" : "walls",
});

/** @type {(query: URLSearchParams) => Settings} */
function settingsIn(query) {
  const [width, height] = (query.get("size") ?? "30x30").split("x").map(Number);
  const tick = Number(query.get("tick") ?? 140);
  const isBoard = isWithin(width, 6, 100) && isWithin(height, 6, 100);
  const isSpeed = isWithin(tick, 14, 560);
  if (!isBoard) toast("A board has 6 to 100 cells a side, so this is the classic one");
  if (!isSpeed) toast("A tick lasts 14 to 560 ms, so this is the classic speed");
  return {
    size: isBoard ? [width, height] : [30, 30],
    tick_ms: isSpeed ? tick : 140,
    wrap: query.get("edges") === "wrap",
  };
}

/** @type {(number: number, least: number, most: number) => boolean} */
const isWithin = (number, least, most) =>
  Number.isInteger(number) && number >= least && number <= most;

/** @type {(settings: Settings, onChange: (settings: Settings) => void) => HTMLElement} */
export function settingsMenus(settings, onChange) {
  const query = settingsQuery(settings);
  /** @type {(label: string, key: keyof typeof query, unlistedLabel: string) => HTMLElement} */
  function menu(label, key, unlistedLabel) {
    const choices = [...CHOICES[key]];
    if (!choices.some(([value]) => value === query[key])) choices.push([query[key], unlistedLabel]);
    const control = select(choices, query[key], (value) => {
      query[key] = value;
      onChange(settingsIn(new URLSearchParams(query)));
    });
    return field(label, control);
  }
  return el(
    "div",
    { class: "settings" },
    menu("Board", "size", settings.size.join("×")),
    menu("Speed", "tick", `${settings.tick_ms} ms`),
    menu("Edges", "edges", ""),
  );
}
