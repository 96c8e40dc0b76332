// Snake's rules, so that the page can draw a move before core has heard of it.
//
// This is the only place where the pages hold rules. It adds each move to the game's reel as core
// would. Core remains the judge, and browser-tests/prediction.test.js holds the two to the same boards.

/** @import { Cell, Direction, Outcome, Outlook } from "../server/types.js" */
/** @import { Film } from "./film.js" */

/** @type {Record<Direction, Cell>} */
export const OFFSETS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** @type {(a: Cell, b: Cell | null | undefined) => boolean} */
export const isSameCell = (a, b) => a[0] === b?.[0] && a[1] === b[1];

export class Prediction {
  /** @type {Map<number, Cell[]>} Where each coming apple can fall, by the score that brings it. */
  #apples = new Map();
  /** The number of the first apple that core has not told of yet. */
  nextUntoldApple = 0;

  /**
   * @param {Film} film Its reel must end on the tick of `outlook`.
   * @param {Outlook} outlook
   */
  constructor(film, outlook) {
    this.film = film;
    this.heading = outlook.heading;
    /** @type {Outcome} */
    this.outcome = outlook.outcome;
    this.learnApples(outlook);
  }

  get tick() {
    return this.film.reel.through;
  }

  get head() {
    const { trail } = this.film.reel;
    return trail[trail.length - 1];
  }

  /** The length, the score and the apple. */
  get scene() {
    const { scenes } = this.film.reel;
    return scenes[scenes.length - 1];
  }

  /** Whether a move can be predicted, even one that eats the apple. */
  get canPlay() {
    return this.outcome === "unfinished" && this.#apples.has(this.scene.score + 1);
  }

  /** @param {Outlook} outlook */
  learnApples({ apples }) {
    for (const { number, cells } of apples) {
      this.#apples.set(number, cells);
      this.nextUntoldApple = number + 1;
    }
  }

  /**
   * Where a move would take the head, and what it would meet there.
   * @param {Direction} direction Any but the way back.
   * @returns {{ cell: Cell, meets?: "wall" | "self" | "apple" }}
   */
  peek(direction) {
    const { setup, trail } = this.film.reel;
    const [columns, rows] = setup.size;
    const x = this.head[0] + OFFSETS[direction][0];
    const y = this.head[1] + OFFSETS[direction][1];
    /** @type {Cell} */
    const cell = [(x + columns) % columns, (y + rows) % rows];
    if (!setup.wrap && !isSameCell(cell, [x, y])) return { cell, meets: "wall" };
    // The cell that the tail is leaving is free.
    const staying = trail.slice(1 - this.scene.length);
    if (staying.some((joint) => isSameCell(joint, cell))) return { cell, meets: "self" };
    return { cell, meets: isSameCell(cell, this.scene.apple) ? "apple" : undefined };
  }

  /** Plays one tick. @param {Direction} direction Any but the way back. */
  play(direction) {
    const { cell, meets } = this.peek(direction);
    if (meets === "wall" || meets === "self") {
      this.outcome = meets;
      return;
    }
    const { reel } = this.film;
    const { length } = this.scene;
    // An apple adds a node. Otherwise the tail's node becomes the head.
    reel.places.push(meets === "apple" ? length : reel.places[reel.places.length - length]);
    reel.trail.push(cell);
    reel.through += 1;
    this.heading = direction;
    if (meets === "apple") this.#eat();
  }

  /** Whether a board of core's is the one that was predicted for its tick. @param {Outlook} board */
  agreesWith({ tick, body, apple, outcome }) {
    if (tick > this.tick || (outcome !== "unfinished" && tick < this.tick)) return false;
    const predictedBody = this.film.nodesAt(tick).map(({ cell, colour }) => [...cell, colour]);
    const predictedApple = this.film.sceneAt(tick).apple;
    return JSON.stringify([predictedBody, predictedApple]) === JSON.stringify([body, apple]);
  }

  #eat() {
    const { trail, scenes } = this.film.reel;
    const length = this.scene.length + 1;
    const score = this.scene.score + 1;
    const covered = new Set(trail.slice(-length).map(String));
    const apple = this.#apples.get(score)?.find((cell) => !covered.has(String(cell))) ?? null;
    this.#apples.delete(score);
    scenes.push({ tick: this.tick, length, score, apple });
    if (!apple) this.outcome = "filled";
  }
}
