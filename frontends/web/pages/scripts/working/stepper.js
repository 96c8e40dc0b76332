// Two buttons that step back and forth through the moments of a view, with a caption between them.

import { iconButton } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";

export class Stepper {
  moment = 0;
  last = 0;
  #describe;
  #caption = el("p", { "aria-live": "polite" });
  #back;
  #forward;

  /**
   * @param {object} options
   * @param {(moment: number) => string} options.describe
   * @param {(moment: number) => unknown} options.onMove
   */
  constructor({ describe, onMove }) {
    this.#describe = describe;
    const move = (/** @type {number} */ by) => {
      const before = this.moment;
      this.set(this.last, before + by);
      if (this.moment !== before) onMove(this.moment);
    };
    this.#back = iconButton("previous", "Step back", () => move(-1));
    this.#forward = iconButton("next", "Step forward", () => move(1));
    this.element = el("div", { class: "stepper" }, this.#back, this.#caption, this.#forward);
  }

  /** Sets the last moment and the present one, without a call of `onMove`. */
  set(/** @type {number} */ last, /** @type {number} */ moment) {
    this.last = last;
    this.moment = Math.max(0, Math.min(moment, last));
    // Not `disabled`, which would drop a keyboard's focus at either end.
    this.#back.setAttribute("aria-disabled", String(this.moment === 0));
    this.#forward.setAttribute("aria-disabled", String(this.moment === last));
    fill(this.#caption, this.#describe(this.moment));
  }
}
