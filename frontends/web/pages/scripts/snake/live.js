// A game in progress. It runs on the page's own clock, ahead of the server.
//
// During a tick the head is drawn crossing one cell, from edge to edge. A turn that is asked for
// meanwhile is taken in that cell, so the snake turns where the player sees it.

/** @import { Direction, Outlook } from "../server/types.js" */
/** @import { Film } from "./film.js" */
/** @import { Scene } from "./painter.js" */

import { call } from "../server/api.js";
import { Outbox } from "./outbox.js";
import { OFFSETS, Prediction } from "./prediction.js";

/** Enough for a U-turn. Any more would feel like lag. */
const MOST_WAITING_TURNS = 2;
/** After a pause the snake stands still for this long, so that the player can find it. */
const LEAD_IN_MS = 600;
/** At the highest speeds, a screen's ordinary frame is longer than a tick. */
const LONGEST_ORDINARY_FRAME_MS = 50;
const MIDDLE_OF_THE_CELL = 0.5;

/** @type {(a: Direction, b: Direction) => boolean} */
const areInLine = (a, b) => ["up", "down"].includes(a) === ["up", "down"].includes(b);

export class LiveGame {
  /** Whether it was a stall that stopped the game last. */
  wasStalled = false;
  #isRunning = false;
  /** @type {Direction[]} Turns that wait for their tick. */
  #turns = [];
  /** How far the head has crossed its cell, from 0 to 1. */
  #crossed = MIDDLE_OF_THE_CELL;
  /** The time up to which the game has been played. */
  #clock = 0;
  /** Called on every tick, and whenever `state` may have changed. */
  onChange = () => {};

  /** Takes up a game where it stands. @param {Film} film */
  static async open(film) {
    for (;;) {
      await film.windTo(Infinity);
      const saved = await present(film.game, film.reel.through);
      if (saved.tick === film.reel.through) return new LiveGame(film, saved);
      await film.reload();
    }
  }

  /**
   * @param {Film} film
   * @param {Outlook} saved
   */
  constructor(film, saved) {
    this.prediction = new Prediction(film, saved);
    this.outbox = new Outbox(this.prediction, saved, () => this.#hearFromOutbox());
    this.outbox.recover();
  }

  /** `saving` is a game that has ended on the page, and `over` one that has ended on disk. */
  get state() {
    if (this.outbox.isOvertaken) return "overtaken";
    if (this.outbox.saved.outcome !== "unfinished") return "over";
    if (this.prediction.outcome !== "unfinished") return "saving";
    if (this.outbox.stall || !this.prediction.canPlay) return "stalled";
    if (this.#isRunning) return "running";
    return this.prediction.tick === 0 ? "ready" : "paused";
  }

  /** @param {Direction} direction */
  steer(direction) {
    // A snake that stands still keeps only the last turn that it was given.
    if (!this.#isRunning) this.#turns = [];
    const last = this.#turns.at(-1) ?? this.prediction.heading;
    const isTurn = !areInLine(direction, last);
    if (isTurn && this.#turns.length < MOST_WAITING_TURNS) this.#turns.push(direction);
    this.resume();
    this.onChange();
  }

  resume() {
    if (this.state !== "ready" && this.state !== "paused") return;
    this.#clock = performance.now() + (this.state === "paused" ? LEAD_IN_MS : 0);
    this.#isRunning = true;
    this.wasStalled = false;
    this.onChange();
  }

  pause() {
    this.#isRunning = false;
    this.#crossed = MIDDLE_OF_THE_CELL;
    this.outbox.flush();
    this.onChange();
  }

  async quit() {
    const { film, tick } = this.prediction;
    await this.outbox.flush();
    try {
      await call("snake.quit", { game: film.game });
    } finally {
      // The game may be over although that failed, if its answer was lost.
      this.outbox.accept(await present(film.game, tick));
    }
  }

  /** Plays the ticks that are due. It is called as a frame is painted, so none is played unseen. */
  catchUp() {
    const now = performance.now();
    if (!this.#isRunning || now < this.#clock) return;
    const { tick_ms } = this.prediction.film.reel.setup;
    // A browser that hung for a moment does not make up for it by skipping cells.
    const elapsed = Math.min(now - this.#clock, Math.max(tick_ms, LONGEST_ORDINARY_FRAME_MS));
    this.#clock = now;
    this.#crossed += elapsed / tick_ms;
    while (this.#crossed >= 1) {
      this.#crossed -= 1;
      this.outbox.play(this.#turns.shift() ?? this.prediction.heading);
      if (this.state === "running") this.onChange();
      else this.pause();
    }
  }

  /** The tick that is drawn, with a fraction while the head is off the middle of its cell. */
  get moment() {
    return this.prediction.tick + this.#crossed - MIDDLE_OF_THE_CELL;
  }

  /** @returns {Scene} */
  scene() {
    const { film, tick, heading, outcome } = this.prediction;
    const { snake, apple } = film.sceneAt(this.moment);
    if (outcome !== "unfinished") return { snake, apple, isDead: outcome !== "filled" };
    const direction = this.#turns[0] ?? heading;
    const facing = OFFSETS[direction];
    const { cell, meets } = this.prediction.peek(direction);
    const beyond = this.moment - tick;
    if (beyond <= 0 || meets === "wall" || meets === "self") return { snake, apple, facing };
    // Past the middle of its cell, the head leans towards the cell that it will enter next.
    const tail = snake.tail + (meets === "apple" ? 0 : beyond);
    const leaning = { ...snake, trail: [...snake.trail, cell], tail, head: snake.head + beyond };
    return { snake: leaning, apple, facing };
  }

  #hearFromOutbox() {
    if (!this.#isRunning || this.state === "running") return this.onChange();
    this.wasStalled = this.state === "stalled";
    this.pause();
  }
}

/** Core's board and the coming apples. @type {(game: string, tick: number) => Promise<Outlook>} */
const present = (game, tick) => call("snake.advance", { game, tick, moves: [] });
