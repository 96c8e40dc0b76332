// A slider over the moments of a game or a tree, which can also play them.

import { iconButton } from "./controls.js";
import { el, fill, icon } from "./dom.js";

export class Timeline {
  /** Between two moments while it plays. */
  position = 0;
  isPlaying = false;
  #options;
  #frame = 0;
  #slider;
  #caption = el("span", { class: "caption" });
  #toggle = iconButton("play", "Play", () => this.toggle());

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {() => number} options.perSecond How many moments it plays in a second.
   * @param {(moment: number) => string} options.describe
   * @param {(position: number) => unknown} options.onMove
   * @param {AbortSignal} options.signal
   */
  constructor(options) {
    this.#options = options;
    this.#slider = el("input", { type: "range", max: 0, "aria-label": options.label });
    this.#slider.addEventListener("input", () => this.jump(this.#slider.valueAsNumber));
    this.element = el("div", { class: "timeline" }, this.#toggle, this.#slider, this.#caption);
    options.signal.addEventListener("abort", () => cancelAnimationFrame(this.#frame));
  }

  get last() {
    return Number(this.#slider.max);
  }

  get moment() {
    return Math.floor(this.position);
  }

  /** Sets the last moment and the position, without a call of `onMove`. */
  set(/** @type {number} */ last, /** @type {number} */ position) {
    this.position = Math.max(0, Math.min(position || 0, last));
    this.#slider.max = String(last);
    this.#slider.valueAsNumber = this.moment;
    this.#slider.disabled = this.#toggle.disabled = last === 0;
    const caption = this.#options.describe(this.moment);
    this.#slider.setAttribute("aria-valuetext", caption);
    fill(this.#caption, caption);
  }

  /** @param {number} moment */
  jump(moment) {
    this.#setPlaying(false);
    this.#move(moment);
  }

  toggle() {
    if (this.isPlaying) return this.jump(this.moment);
    this.#setPlaying(true);
    if (this.position >= this.last) this.#move(0);
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const position = this.position + ((now - before) / 1000) * this.#options.perSecond();
      before = now;
      if (position >= this.last) return this.jump(this.last);
      this.#move(position);
      this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
  }

  /** @param {number} position */
  #move(position) {
    this.set(this.last, position);
    this.#options.onMove(this.position);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    cancelAnimationFrame(this.#frame);
    this.isPlaying = isPlaying;
    this.#toggle.title = isPlaying ? "Pause" : "Play";
    this.#toggle.setAttribute("aria-label", this.#toggle.title);
    fill(this.#toggle, icon(isPlaying ? "pause" : "play"));
  }
}
