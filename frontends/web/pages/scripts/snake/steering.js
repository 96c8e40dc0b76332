// Keys, swipes and a pad of buttons, all of which give a direction.

/** @import { Direction } from "../server/types.js" */

import { el, icon } from "../ui/dom.js";

const SWIPE_PX = 18;

/** @type {[Direction, string[]][]} Each has a key's place on the keyboard, and some keys' names. */
const KEYS = [
  ["up", ["KeyW", "arrowup", "w", "k"]],
  ["left", ["KeyA", "arrowleft", "a", "h"]],
  ["right", ["KeyD", "arrowright", "d", "l"]],
  ["down", ["KeyS", "arrowdown", "s", "j"]],
];

/**
 * WASD is a shape, so its place counts before its letters. On a French keyboard it reads ZQSD.
 * @type {(key: string, place: string) => Direction | undefined}
 */
export const directionOf = (key, place) => directionNamed(place) ?? directionNamed(key);

/** @param {string} name */
const directionNamed = (name) => KEYS.find(([, names]) => names.includes(name))?.[0];

/**
 * A finger need not lift between turns.
 * @type {(surface: HTMLElement, steer: (direction: Direction) => unknown) => void}
 */
export function onSwipe(surface, steer) {
  /** @type {PointerEvent | undefined} */
  let start;
  surface.addEventListener("pointerdown", (event) => {
    start = event.target instanceof Element && event.target.closest("button") ? undefined : event;
  });
  surface.addEventListener("pointermove", (event) => {
    if (!start || event.buttons === 0) return;
    const dx = event.clientX - start.clientX;
    const dy = event.clientY - start.clientY;
    if (Math.hypot(dx, dy) < SWIPE_PX) return;
    start = event;
    if (Math.abs(dx) > Math.abs(dy)) steer(dx > 0 ? "right" : "left");
    else steer(dy > 0 ? "down" : "up");
  });
}

/** @param {(direction: Direction) => unknown} steer */
export function directionPad(steer) {
  const buttons = KEYS.map(([direction]) => {
    // A finger steers as it lands. The click that follows is for keyboards and screen readers.
    const onpointerdown = () => steer(direction);
    const onclick = (/** @type {MouseEvent} */ event) => event.detail === 0 && steer(direction);
    const attributes = { class: direction, "aria-label": direction, onpointerdown, onclick };
    return el("button", attributes, icon("arrow"));
  });
  return el("div", { class: "pad", role: "group", "aria-label": "Steer" }, buttons);
}
