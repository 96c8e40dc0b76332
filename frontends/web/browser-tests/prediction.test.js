// The page's copy of Snake's rules gives the boards that core does.

/** @import { Direction, Reel, Setup } from "../pages/scripts/server/types.js" */

import { expect, test } from "./fixtures.js";
import { movesOf } from "./snake-fixtures.js";

/**
 * Runs in the page. Plays a game both by prediction and in core, and gives what each made of it.
 * It follows `route` if there is one, and otherwise makes for the apple without much care.
 * @param {{ setup: Setup, route?: Direction[] }} game
 */
async function playBoth({ setup, route }) {
  const load = (/** @type {string} */ path) => import(`/scripts/${path}.js`);
  /** @type {typeof import("../pages/scripts/server/api.js")} */
  const { call } = await load("server/api");
  /** @type {typeof import("../pages/scripts/snake/film.js")} */
  const { Film } = await load("snake/film");
  /** @type {typeof import("../pages/scripts/snake/prediction.js")} */
  const { OFFSETS, Prediction } = await load("snake/prediction");

  const { game } = await call("snake.start", { setup });
  let board = await call("snake.advance", { game, tick: 0, moves: [] });
  const prediction = new Prediction(await Film.load(game), board);
  function towardsApple() {
    const [appleX, appleY] = prediction.scene.apple ?? [0, 0];
    const [dx, dy] = OFFSETS[prediction.heading];
    const ways = /** @type {Direction[]} */ (Object.keys(OFFSETS))
      .filter((way) => OFFSETS[way][0] !== -dx || OFFSETS[way][1] !== -dy)
      .map((way) => ({ way, cell: prediction.peek(way).cell }))
      .map(({ way, cell: [x, y] }) => ({ way, far: Math.hypot(x - appleX, y - appleY) }));
    const isDaydreaming = prediction.tick % 23 > 17;
    return isDaydreaming ? prediction.heading : ways.sort((a, b) => a.far - b.far)[0].way;
  }
  const disagreements = [];
  while (prediction.canPlay) {
    /** @type {Direction[]} */
    const moves = [];
    while (prediction.canPlay && moves.length < 20) {
      const direction = route?.[prediction.tick] ?? towardsApple();
      moves.push(direction);
      prediction.play(direction);
    }
    const next_apple = prediction.nextUntoldApple;
    board = await call("snake.advance", { game, tick: board.tick, moves, next_apple });
    prediction.learnApples(board);
    if (!prediction.agreesWith(board)) disagreements.push(board.tick);
  }
  // The colours must also be right on a reel that starts in mid-game.
  const late = new Film(game, await call("snake.reel", { game, from: board.tick >> 1 }));
  /** @param {Reel} reel */
  const course = ({ trail, places, scenes }) => ({ trail, places, scenes });
  return {
    disagreements,
    predicted: {
      ...course(prediction.film.reel),
      outcome: prediction.outcome,
      body: late.nodesAt(board.tick).map(({ cell, colour }) => [...cell, colour]),
    },
    judged: { ...course((await Film.load(game)).reel), outcome: board.outcome, body: board.body },
  };
}

test("the page predicts every board, apple, node and ending", async ({ parlor, people }) => {
  const page = await people.host();
  const outcomes = new Set();
  /** @type {(setup: Setup, route?: Direction[]) => Promise<void>} */
  async function compare(setup, route) {
    const { disagreements, predicted, judged } = await page.evaluate(playBoth, { setup, route });
    expect(disagreements).toEqual([]);
    expect(predicted).toEqual(judged);
    outcomes.add(judged.outcome);
  }

  // The autopilot fills its board, so that most cells on which an apple could fall are covered.
  const { game } = await parlor.call("snake.autoplay", { seed: 1, size: [9, 8] });
  const route = movesOf(parlor, game);
  await compare({ seed: 1, size: [9, 8], wrap: false, tick_ms: 140 }, route);
  for (let seed = 0; seed < 30; seed++) {
    const size = /** @type {[number, number]} */ ([6 + (seed % 7), 6 + (seed % 5)]);
    await compare({ seed, size, wrap: seed % 3 > 0, tick_ms: 140 });
  }
  expect(outcomes).toEqual(new Set(["filled", "wall", "self"]));
});
