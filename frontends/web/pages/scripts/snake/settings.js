// The settings of the next game, which live in the page's link.

/** @import { Setup } from "../server/types.js" */
/** @typedef {Omit<Setup, "seed"> & Partial<Setup>} Settings */

import { field, select } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";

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

/** @type {(query: URLSearchParams) => Settings} */
export function settingsIn(query) {
  const [, width = 30, height = 30] = query.get("size")?.match(/^(\d{1,3})x(\d{1,3})$/) ?? [];
  return {
    size: [Number(width), Number(height)],
    tick_ms: Number(query.get("tick")) || 140,
    wrap: query.get("edges") === "wrap",
    seed: query.get("seed") ?? undefined,
  };
}

/** @param {Settings} settings */
const settingsQuery = ({ size, tick_ms, wrap }) => ({
  size: size.join("x"),
  tick: String(tick_ms),
  edges: wrap ? "wrap" : "walls",
});

/** @param {Settings} settings */
export function settingsMenus(settings) {
  const query = settingsQuery(settings);
  /** @type {(label: string, key: keyof typeof query) => HTMLElement} */
  function menu(label, key) {
    const isListed = CHOICES[key].some(([value]) => value === query[key]);
    const choices = isListed ? CHOICES[key] : CHOICES[key].concat([[query[key], query[key]]]);
    const change = (/** @type {string} */ value) =>
      location.replace(link("snake", "", { ...query, [key]: value }));
    const control = select(choices, query[key], change);
    control.dataset.key = key;
    return field(label, control);
  }
  const menus = [menu("Board", "size"), menu("Speed", "tick"), menu("Edges", "edges")];
  return el("div", { class: "settings" }, menus);
}
