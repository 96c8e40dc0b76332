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

/** The list that the user is aiming at. @type {HTMLElement | undefined} */
let aimedAt;
let timer = 0;
/** Draws again each list that is holding rows back. @type {Set<() => void>} */
const redraws = new Set();

/** @param {HTMLElement} list */
function hold(list) {
  aimedAt = list;
  clearTimeout(timer);
  timer = setTimeout(release, AIMING_MS);
}

function release() {
  aimedAt = undefined;
  for (const redraw of redraws) redraw();
  redraws.clear();
}

/**
 * A list that gains no row while the user is aiming at it, or at another list that it could push
 * down, so that no button moves under the pointer.
 * @template Item
 * @param {(items: Item[]) => Children} view
 * @param {(item: Item) => unknown} keyOf
 */
export function steadyList(view, keyOf) {
  const part = livePart();
  const { element } = part;
  let shownKeys = new Set();
  let /** @type {Item[]} */ latest = [];

  function draw() {
    const isHeld = element.isConnected && aimedAt?.isConnected;
    const last = latest.findLastIndex((item) => shownKeys.has(keyOf(item)));
    // Rows at the end of the list that is aimed at move nothing in it, and may come at once.
    const mayShow = (/** @type {Item} */ item, /** @type {number} */ index) =>
      !isHeld || shownKeys.has(keyOf(item)) || (aimedAt === element && index > last);
    const shown = latest.filter(mayShow);
    if (shown.length < latest.length) redraws.add(draw);
    shownKeys = new Set(shown.map(keyOf));
    part.show(view, shown);
  }
  /** @param {Item[]} items */
  function show(items) {
    latest = items;
    draw();
  }
  for (const type of ["pointermove", "pointerdown"])
    element.addEventListener(type, () => hold(element));
  element.addEventListener("mouseleave", release);
  return { element, show, release };
}
