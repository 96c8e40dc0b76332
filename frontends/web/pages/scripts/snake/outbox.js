// The moves that the page has drawn and core has not yet put on disk.
//
// They are sent in batches, one batch at a time, until core answers. A batch names the tick that it
// starts from, and core plays it only at that tick, so sending it again does no harm. The tab also
// keeps the moves, in case it is reloaded before they arrive.

/** @import { Cell, Direction, Outlook } from "../server/types.js" */
/** @import { Prediction } from "./prediction.js" */
/** @typedef {{ tick: number, head: Cell, direction: Direction }} Move From that tick and cell. */

import { json, offline } from "../server/api.js";
import { doubtConnection } from "../server/news.js";
import { inTab } from "../server/storage.js";
import { isSameCell } from "./prediction.js";

/** A batch is one row of the log, which takes some 140 bytes however few ticks it holds. */
const BATCH_MS = 1000;
const LEAST_BATCH_TICKS = 5;
/** A batch that is unanswered for this long counts as a stall. It allows for two seconds of silence. */
const STALL_MS = 3500;
/** After this long a batch is sent again, since its connection may be dead. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 400;
/** Once the game has paused there is no hurry, and a whole class may be trying. */
const RETRY_IN_A_STALL_MS = 1500;
const STORAGE_KEY = "snake moves";

export class Outbox {
  /** @type {unknown} Why the moves do not get through, once that has lasted for `STALL_MS`. */
  stall;
  /** Whether core's game has gone another way than the page's, as when another tab played it. */
  isOvertaken = false;
  /** @type {Move[]} */
  #moves = [];
  /** The moves up to this tick are sent without waiting for a full batch. */
  #urgentThrough = -1;
  /** @type {Promise<void> | undefined} */
  #sending;
  #prediction;
  #onChange;

  /**
   * @param {Prediction} prediction
   * @param {Outlook} saved
   * @param {() => void} onChange Called when core has answered, or a stall has begun.
   */
  constructor(prediction, saved, onChange) {
    /** Core's newest board, which is on disk. */
    this.saved = saved;
    this.#prediction = prediction;
    this.#onChange = onChange;
  }

  /** Predicts a move, and sees that core gets it. @param {Direction} direction */
  play(direction) {
    const { tick, head } = this.#prediction;
    this.#moves.push({ tick, head, direction });
    this.#prediction.play(direction);
    inTab.setItem(STORAGE_KEY, JSON.stringify({ game: this.#gameKey, moves: this.#moves }));
    this.#send();
  }

  /** Sends all the moves now, and resolves once they are on disk. */
  async flush() {
    this.#urgentThrough = this.#moves.at(-1)?.tick ?? -1;
    this.#send();
    await this.#sending;
  }

  /** Plays again the moves that this tab had drawn and core never got. */
  recover() {
    /** @type {{ game?: string, moves: Move[] }} */
    const { game, moves } = JSON.parse(inTab.getItem(STORAGE_KEY) ?? "{}");
    for (const { tick, head, direction } of game === this.#gameKey ? moves : []) {
      const isNext = tick === this.#prediction.tick && isSameCell(head, this.#prediction.head);
      if (isNext && this.#prediction.canPlay) this.play(direction);
    }
    this.flush();
  }

  /** Takes in a board that core has put on disk. @param {Outlook} board */
  accept(board) {
    this.saved = board;
    this.isOvertaken = !this.#prediction.agreesWith(board);
    this.#prediction.learnApples(board);
    const goesOn = board.outcome === "unfinished" && !this.isOvertaken;
    this.#moves = this.#moves.filter(({ tick }) => goesOn && tick >= board.tick);
    this.#onChange();
  }

  /** Each class has a `snake-1`, and the seed tells them apart. */
  get #gameKey() {
    const { game, reel } = this.#prediction.film;
    return `${game} ${reel.setup.seed}`;
  }

  get #isDue() {
    const { tick_ms } = this.#prediction.film.reel.setup;
    const isFull = this.#moves.length >= Math.max(LEAST_BATCH_TICKS, BATCH_MS / tick_ms);
    return isFull || this.#moves.some(({ tick }) => tick <= this.#urgentThrough);
  }

  #send() {
    if (this.#isDue) this.#sending ??= this.#sendWhileDue();
  }

  async #sendWhileDue() {
    while (this.#isDue) this.accept(await this.#deliver());
    this.#sending = undefined;
  }

  /** Tries until core answers, also after the player has left the page. */
  async #deliver() {
    /** @type {unknown} */
    let problem = offline();
    const stallTimer = setTimeout(() => {
      this.stall = problem;
      doubtConnection();
      this.#onChange();
    }, STALL_MS);
    for (;;) {
      try {
        const board = await this.#post();
        clearTimeout(stallTimer);
        this.stall = undefined;
        return board;
      } catch (error) {
        problem = error;
        const wait = this.stall ? RETRY_IN_A_STALL_MS : RETRY_MS;
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
  }

  async #post() {
    const args = {
      game: this.saved.game,
      tick: this.saved.tick,
      moves: this.#moves.map(({ direction }) => direction),
      next_apple: this.#prediction.nextUntoldApple,
    };
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    /** @type {{ ok: Outlook, error?: { message: string } }} */
    const { ok, error } = await json(
      "api",
      { command: "snake.advance", args },
      { signal: patience.signal },
    ).finally(() => clearTimeout(timer));
    if (error) throw new Error(error.message);
    return ok;
  }
}
