// A game that can be looked at on any tick. The server sends it a reel at a time.

/** @import { Cell, Colour, Reel } from "../server/types.js" */
/** @import { Figure } from "./painter.js" */
/** @typedef {{ place: number, cell: Cell, colour: Colour }} ListNode A node of the snake's list. */

import { call } from "../server/api.js";
import { coalesced } from "../ui/tasks.js";

/** A new reel starts this many ticks early, so that a step back needs no other. */
const TICKS_BEHIND = 200;
/** @type {Colour[]} The cells that the head leaves behind take these in turn. */
const JOINT_COLOURS = ["green", "blue", "white"];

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

  get isOver() {
    return this.reel.summary.outcome !== "unfinished";
  }

  /** Fetches the reel again, with whatever has been played since. */
  reload = coalesced(async () => {
    const from = Math.max(0, Math.floor(this.#wantedTick) - TICKS_BEHIND);
    this.reel = await call("snake.reel", { game: this.game, from });
  });

  /** @param {number} tick Is on the reel once this resolves, unless a later call took over. */
  async windTo(tick) {
    this.#wantedTick = Math.min(tick, this.reel.summary.ticks);
    if (!this.holds(this.#wantedTick)) await this.reload();
  }

  /** Whether the reel has a tick, and also the step that led to it. @param {number} tick */
  holds(tick) {
    return Math.max(0, tick - 1) >= this.reel.from && tick <= this.reel.through;
  }

  /** @param {number} wanted A tick, or a moment between two. The reel's nearest is given. */
  sceneAt(wanted) {
    const { from, through, trail, places, scenes } = this.reel;
    const tick = Math.max(from, Math.min(wanted, through));
    const next = scenes.findIndex((scene) => scene.tick > tick);
    const { length, score, apple } = scenes.at(next < 0 ? -1 : next - 1) ?? scenes[0];
    const head = scenes[0].length - 1 + (tick - from);
    // While the head moves on to an apple, the tail stays where it is.
    const isGrowing = next >= 0 && scenes[next].tick === Math.ceil(tick);
    const tail = (isGrowing ? Math.floor(head) : head) - (length - 1);
    // The tail has left one cell on each tick without an apple, and the trail starts after those.
    const cellsLeft = from - scenes[0].score;
    const colourOf = (/** @type {number} */ index) =>
      JOINT_COLOURS[(cellsLeft + index) % JOINT_COLOURS.length];
    /** @type {Figure} */
    const snake = { trail, places, colourOf, tail, head };
    return { snake, apple, score };
  }

  /** The list's nodes, head first. @type {(tick: number) => ListNode[]} */
  nodesAt(tick) {
    const { trail, places, colourOf, tail, head } = this.sceneAt(tick).snake;
    return Array.from({ length: head - tail + 1 }, (_, behind) => ({
      place: places[head - behind],
      cell: trail[head - behind],
      colour: behind === 0 ? "red" : colourOf(head - behind),
    }));
  }
}
