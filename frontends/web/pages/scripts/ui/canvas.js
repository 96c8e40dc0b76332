// A canvas that stays sharp at any size, and paints at most once a frame.

import { el } from "./dom.js";

export class Canvas {
  /** Its size, in CSS pixels. */
  width = 0;
  height = 0;
  #isScheduled = false;
  #paint;

  /**
   * @param {import("./dom.js").Attributes} attributes
   * @param {(pen: CanvasRenderingContext2D) => void} paint
   * @param {AbortSignal} signal
   */
  constructor(attributes, paint, signal) {
    this.element = el("canvas", attributes);
    this.#paint = paint;
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    const theme = matchMedia("(prefers-color-scheme: dark)");
    theme.addEventListener("change", () => this.repaint(), { signal });
  }

  repaint() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => {
      this.#isScheduled = false;
      this.#paintNow();
    });
  }

  #resize() {
    this.width = this.element.clientWidth;
    this.height = this.element.clientHeight;
    this.element.width = Math.round(this.width * devicePixelRatio);
    this.element.height = Math.round(this.height * devicePixelRatio);
    this.#paintNow();
  }

  #paintNow() {
    const pen = this.element.getContext("2d");
    if (!pen || !this.width || !this.height) return;
    pen.setTransform(
      this.element.width / this.width,
      0,
      0,
      this.element.height / this.height,
      0,
      0,
    );
    pen.clearRect(0, 0, this.width, this.height);
    this.#paint(pen);
  }
}

/** @param {string} name A property of theme.css, without its dashes. */
export const themed = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
