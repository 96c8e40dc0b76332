// A round's moments as core explains them. Each is fetched once, since the past does not change.

/** @import { Moment } from "../../server/types.js" */

import { call } from "../../server/api.js";
import { watch } from "../../server/news.js";

export class Moments {
  /** @type {Moment[]} */
  all = [];
  /** The moments that hold nothing which the host has taken away. @type {WeakSet<Moment>} */
  #covered = new WeakSet();
  #game;

  /**
   * @param {string} game
   * @param {() => unknown} onDoubt Called when a moment that is on show may have to be covered.
   * @param {AbortSignal} signal
   */
  constructor(game, onDoubt, signal) {
    this.#game = game;
    const doubt = () => {
      this.#covered = new WeakSet();
      onDoubt();
    };
    watch("trees", doubt, signal);
  }

  /** Fetches moments until there are `count`, or the round has no more. @param {number} count */
  async fetch(count) {
    while (this.all.length < count) {
      const covered = this.#covered;
      const page = await call("twenty.explain", { game: this.#game, from: this.all.length + 1 });
      this.all.push(...page.moments);
      for (const moment of page.moments) covered.add(moment);
      if (!page.next) return;
    }
  }

  /** A fetched moment, with whatever has been taken away since covered. @param {number} index */
  async toShow(index) {
    const covered = this.#covered;
    if (!covered.has(this.all[index])) {
      const reply = await call("room.cover", { game: this.#game, reply: this.all[index] });
      this.all[index] = /** @type {Moment} */ (reply);
      covered.add(this.all[index]);
    }
    return this.all[index];
  }
}
