// The drawing and the file, side by side. Pointing at a node or at a line lights both.

/** @import { Excerpt } from "../../server/types.js" */

import { iconButton } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { likesMotion } from "../figures.js";
import { TreeDrawing } from "./drawing.js";
import { TreeFile } from "./file.js";

/** @param {AbortSignal} signal */
export function walkStage(signal) {
  const glide = () => (likesMotion() ? "smooth" : "auto");
  const drawing = new TreeDrawing();
  const file = new TreeFile((node) => drawing.centre(node, glide()));
  const zoom = iconButton("fit", "Zoom out", () => {
    drawing.isZoomedOut = !drawing.isZoomedOut;
    centre(glide());
  });
  const element = el("div", { class: "walk-stage" }, drawing.element, zoom, file.element);
  let at = 0;

  /** @param {ScrollBehavior} behavior */
  function centre(behavior) {
    drawing.centre(at, behavior);
    file.centre(at, behavior);
    zoom.hidden = drawing.fits;
    zoom.setAttribute("aria-pressed", String(drawing.isZoomedOut));
  }
  const observer = new ResizeObserver(() => centre("auto"));
  observer.observe(drawing.element);
  // A tree that is still growing cannot yet be scrolled as far as its new node.
  drawing.onResized(() => centre(glide()));
  signal.addEventListener("abort", () => observer.disconnect());

  /** Lights the node that is pointed at, or else the one whose line has the focus. */
  function tie() {
    const pointed = element.querySelector("[data-node]:hover");
    const focused = element.querySelector("[data-node]:focus");
    const tied = nodeOf(pointed ?? focused);
    for (const part of element.querySelectorAll("[data-node]")) {
      part.classList.toggle("tied", nodeOf(part) === tied);
    }
  }
  for (const type of ["pointerover", "mouseleave", "focusin", "click"])
    element.addEventListener(type, tie);
  drawing.element.addEventListener("click", ({ target }) => file.centre(nodeOf(target), glide()));

  /** @param {Excerpt} walk */
  function show(walk) {
    at = walk.at;
    drawing.show(walk);
    file.show(walk);
    tie();
    centre(glide());
  }
  return { element, show };
}

/** The id of the node whose box or line holds `part`, or else NaN. @param {EventTarget | null} part */
const nodeOf = (part) =>
  Number(
    part instanceof Element ? part.closest("[data-node]")?.getAttribute("data-node") : undefined,
  );
