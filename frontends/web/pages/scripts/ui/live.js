// Parts of a page that follow the server without getting in the user's way.

/** @import { Children } from "./dom.js" */

import { el, fill } from "./dom.js";

/** How long after the pointer last moved over a list its new rows are held back. */
const AIMING_MS = 4000;

/** A part that is drawn again only when its data differs, so that its menus stay open. */
export function livePart() {
  const element = el("div", { class: "stack" });
  let shown = "";
  /** @type {<Data>(view: (data: Data) => Children, data: Data) => void} */
  const show = (view, data) => {
    if (JSON.stringify(data) !== shown) fill(element, view(data));
    shown = JSON.stringify(data);
  };
  return { element, show };
}

/**
 * A list that gains no row while the user is aiming at it, so that no button moves under the pointer.
 * @template Item
 * @param {(items: Item[]) => Children} view
 * @param {(item: Item) => unknown} keyOf
 */
export function steadyList(view, keyOf) {
  const part = livePart();
  let shownKeys = new Set();
  let /** @type {Item[]} */ latest = [];
  let isAimedAt = false;
  let timer = 0;

  /** @param {Item[]} items */
  function show(items) {
    latest = items;
    // Rows below all that are shown move nothing, and may come at once.
    const last = items.findLastIndex((item) => shownKeys.has(keyOf(item)));
    const mayShow = (/** @type {Item} */ item, /** @type {number} */ index) =>
      !isAimedAt || index > last || shownKeys.has(keyOf(item));
    const shown = items.filter(mayShow);
    shownKeys = new Set(shown.map(keyOf));
    part.show(view, shown);
  }
  function release() {
    isAimedAt = false;
    show(latest);
  }
  function hold() {
    isAimedAt = true;
    clearTimeout(timer);
    timer = setTimeout(release, AIMING_MS);
  }
  for (const type of ["pointermove", "pointerdown"]) part.element.addEventListener(type, hold);
  part.element.addEventListener("mouseleave", release);
  return { element: part.element, show, release };
}
