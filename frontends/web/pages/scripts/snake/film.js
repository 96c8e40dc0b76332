// A recorded game, which the server sends a reel at a time.

/** @import { Reel } from "../server/types.js" */

import { call } from "../server/api.js";
import { coalesced } from "../ui/tasks.js";

export class Film {
  #wantedTick = 0;

  /** @param {string} game */
  static async load(game) {
    return new Film(game, await call("snake.reel", { game, from: 0 }));
  }

  /**
   * @param {string} game
   * @param {Reel} reel
   */
  constructor(game, reel) {
    this.game = game;
    this.reel = reel;
  }

  /** Fetches the reel again, with whatever has been played since. */
  reload = coalesced(async () => {
    this.reel = await call("snake.reel", { game: this.game, from: Math.floor(this.#wantedTick) });
  });

  /** @param {number} tick Is on the reel once this resolves, unless a later call took over. */
  async windTo(tick) {
    this.#wantedTick = Math.min(tick, this.reel.summary.ticks);
    if (this.#wantedTick < this.reel.from || this.#wantedTick > this.reel.through)
      await this.reload();
  }

  /** @param {number} wanted A tick, or a moment between two. The reel's nearest is given. */
  sceneAt(wanted) {
    const { from, through, trail, scenes } = this.reel;
    const tick = Math.max(from, Math.min(wanted, through));
    const next = scenes.findIndex((scene) => scene.tick > tick);
    const { length, score, apple } = scenes.at(next < 0 ? -1 : next - 1) ?? scenes[0];
    const head = scenes[0].length - 1 + (tick - from);
    // While the head moves on to an apple, the tail stays where it is.
    const isGrowing = next >= 0 && scenes[next].tick === Math.ceil(tick);
    const tail = (isGrowing ? Math.floor(head) : head) - (length - 1);
    return { snake: { trail, tail, head }, apple, score };
  }
}
