// Dragging, pinching, scrolling and tapping on a picture.

/** A pointer that has moved less than this has tapped. */
const TAP_PX = 6;

/**
 * Places are in pixels from the surface's top left.
 * @param {HTMLElement} surface
 * @param {object} handlers
 * @param {(dx: number, dy: number) => void} handlers.pan
 * @param {(factor: number, x: number, y: number) => void} handlers.zoom
 * @param {(x: number, y: number) => void} handlers.tap
 */
export function onGestures(surface, { pan, zoom, tap }) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  let travelled = 0;

  surface.addEventListener("pointerdown", ({ pointerId, offsetX: x, offsetY: y }) => {
    surface.setPointerCapture(pointerId);
    travelled = pointers.size === 0 ? 0 : TAP_PX;
    pointers.set(pointerId, { x, y });
  });
  surface.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const before = pointers.get(pointerId);
    if (!before) return;
    pointers.set(pointerId, { x, y });
    travelled += Math.hypot(x - before.x, y - before.y);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return pan(x - before.x, y - before.y);
    const gapBefore = Math.hypot(before.x - other.x, before.y - other.y);
    if (gapBefore > 0) zoom(Math.hypot(x - other.x, y - other.y) / gapBefore, other.x, other.y);
  });
  surface.addEventListener("pointerup", ({ pointerId, offsetX, offsetY }) => {
    if (pointers.delete(pointerId) && travelled < TAP_PX) tap(offsetX, offsetY);
  });
  surface.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));

  /** A touchpad's pinch arrives as a wheel with Ctrl. @param {WheelEvent} event */
  function onWheel(event) {
    event.preventDefault();
    const notch = Math.max(-40, Math.min(event.deltaY, 40));
    if (event.ctrlKey || event.metaKey) zoom(Math.exp(-notch / 100), event.offsetX, event.offsetY);
    else pan(-event.deltaX, -event.deltaY);
  }
  surface.addEventListener("wheel", onWheel, { passive: false });
}
