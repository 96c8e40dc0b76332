// A game in progress. The browser keeps the time, and the server plays each tick.

/** @import { Cell, Direction, Position } from "../server/types.js" */

import { call } from "../server/api.js";

/** Enough for a U-turn. Any more would feel like lag. */
const MOST_WAITING_TURNS = 2;
/** A tick that takes this long counts as a lost connection. */
const STALL_MS = 1000;

/** @type {(a: Direction, b: Direction) => boolean} */
const areInLine = (a, b) => ["up", "down"].includes(a) === ["up", "down"].includes(b);

export class LiveGame {
  isRunning = false;
  /** @type {Direction[]} Turns that wait for their tick. */
  #turns = [];
  /** @type {Direction | undefined} The move that is on its way to the server. */
  #sent;
  #isLooping = false;
  /** Whether the last move may have been played although no answer came. */
  #isInDoubt = false;
  #before;
  #arrivedAt = 0;
  #tickMs;
  #onChange;

  /**
   * @param {Position} position
   * @param {number} tickMs
   * @param {() => void} onChange
   */
  constructor(position, tickMs, onChange) {
    this.position = this.#before = position;
    this.#tickMs = tickMs;
    this.#onChange = onChange;
  }

  get isOver() {
    return this.position.outcome !== "unfinished";
  }

  /** @param {Direction} direction */
  steer(direction) {
    const last = this.#turns.at(-1) ?? this.#sent ?? this.position.heading;
    if (!areInLine(direction, last) && this.#turns.length < MOST_WAITING_TURNS) {
      this.#turns.push(direction);
    }
    return this.resume();
  }

  async resume() {
    if (this.isRunning || this.isOver) return;
    this.isRunning = true;
    this.#onChange();
    if (this.#isLooping) return;
    this.#isLooping = true;
    try {
      while (this.isRunning && !this.isOver) await this.#tick();
    } finally {
      this.#isLooping = false;
      this.pause();
    }
  }

  pause() {
    this.isRunning = false;
    this.#turns = [];
    this.#onChange();
  }

  async quit() {
    this.#arrive(await call("snake.quit", { game: this.position.game }));
  }

  /** The snake on its way from the last board to the newest. */
  glide() {
    const { tick, body } = this.position;
    const part = Math.min((performance.now() - this.#arrivedAt) / this.#tickMs, 1);
    /** @type {Cell[]} */
    const trail = body.map(([x, y]) => [x, y]);
    const behind = tick === this.#before.tick + 1 ? 1 - part : 0;
    const [x, y] = this.#before.body[this.#before.body.length - 1];
    const leavesCell = behind > 0 && body.length === this.#before.body.length;
    if (leavesCell) trail.push([x, y]);
    const snake = {
      trail: trail.reverse(),
      tail: leavesCell ? part : 0,
      head: trail.length - 1 - behind,
    };
    const { apple } = behind > 0.4 ? this.#before : this.position;
    return { snake, apple, tick: tick - behind, isMoving: behind > 0 };
  }

  async #tick() {
    const due = new Promise((resolve) => setTimeout(resolve, this.#tickMs));
    const stall = setTimeout(() => this.pause(), STALL_MS);
    this.#sent = this.#isInDoubt ? undefined : (this.#turns.shift() ?? this.position.heading);
    const moves = this.#sent ? [this.#sent] : [];
    this.#isInDoubt = true;
    try {
      this.#arrive(await call("snake.steer", { game: this.position.game, moves }));
      this.#isInDoubt = false;
    } finally {
      clearTimeout(stall);
      this.#sent = undefined;
    }
    await due;
  }

  /** @param {Position} position */
  #arrive(position) {
    if (this.isOver) return;
    [this.#before, this.position] = [this.position, position];
    this.#arrivedAt = performance.now();
    this.#onChange();
  }
}
