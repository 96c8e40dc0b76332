// Keeping a second tap from acting on a screen that the user has not seen.
//
// Once something else has come to lie where the last tap fell, such as the next question's Yes or a
// dialog's Cancel, an invisible shield covers that spot for a moment. Every page gets this with no
// code of its own, and the rest of the screen can be tapped all the while.

import { el } from "./dom.js";

/** Longer than the gap in a double tap, and shorter than it takes to read a question. */
const SHIELD_MS = 400;
/** How far outside a control a second tap may stray. */
const STRAY_PX = 16;

/** @type {{ control: Element, area: DOMRect, x: number, y: number } | undefined} */
let lastTap;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let shieldTimer;

// Without `preventDefault`, a tap on it would take the focus from a field and close the keyboard.
const shield = el("div", {
  class: "tap-shield",
  onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
});

const changes = new MutationObserver(() => {
  if (!lastTap?.control.contains(document.elementFromPoint(lastTap.x, lastTap.y))) shieldLastTap();
});

export function guardTaps() {
  addEventListener("click", watchSpot, { capture: true });
  addEventListener("keydown", (event) => {
    lastTap = undefined;
    // An Enter that is held down would press each next screen's button too.
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
  });
}

/** Also for a control that stays where it is, but must not act twice. */
export function shieldLastTap() {
  changes.disconnect();
  if (!lastTap) return;
  const { left, top, width, height } = lastTap.area;
  Object.assign(shield.style, {
    left: `${left - STRAY_PX}px`,
    top: `${top - STRAY_PX}px`,
    width: `${width + 2 * STRAY_PX}px`,
    height: `${height + 2 * STRAY_PX}px`,
  });
  // Nothing outside an open dialog can lie over it.
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.remove(), SHIELD_MS);
}

/** @param {MouseEvent} click */
function watchSpot({ target, detail, clientX, clientY }) {
  const control =
    target instanceof Element && target.closest(":is(main, dialog) :is(button, a), .who");
  // A click that a key or a script made has no `detail`.
  if (!control || detail === 0) return;
  lastTap = { control, area: control.getBoundingClientRect(), x: clientX, y: clientY };
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
}
