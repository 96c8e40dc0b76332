// Snake when the network is slow, stalls or loses a reply. The tests hold the page's clock.

/** @import { Page } from "@playwright/test" */
/** @import { People } from "./fixtures.js" */

import { expect, inspect, press, test } from "./fixtures.js";
import {
  begin,
  heading,
  holdBack,
  intercept,
  movesOf,
  runTicks,
  stopClock,
  times,
} from "./snake-fixtures.js";

/** A game that waits for its first key, with its head on (5, 5). */
async function readyGame(/** @type {People} */ people, /** @type {string} */ settings) {
  const page = await people.guest("Ann", `#/snake?seed=1&${settings}`);
  await begin(page);
  await stopClock(page);
  return page;
}

/** @type {(page: Page, key: string, ticks: number) => Promise<void>} */
async function steer(page, key, ticks) {
  await page.keyboard.press(key);
  await runTicks(page, ticks);
}

test("turns land where they are seen while the server is silent, and a score waits for the disk", async ({
  parlor,
  people,
}) => {
  const page = await readyGame(people, "size=20x20");
  const release = await holdBack(page, "snake.advance");
  // Over two seconds to the last column, and then up along the wall.
  await steer(page, "ArrowRight", 14);
  await steer(page, "ArrowUp", 7);
  await expect(heading(page, "Saving your score")).toBeVisible();
  await expect(page.getByRole("button", { name: "Play again" })).toBeHidden();
  expect(movesOf(parlor)).toEqual([]);

  release();
  await expect(heading(page, "Hit the wall")).toBeVisible();
  expect(movesOf(parlor)).toEqual([...times(14, "right"), ...times(5, "up")]);
});

test("a long stall pauses with the reason, and keeps every move and a late turn", async ({
  parlor,
  people,
}) => {
  const page = await readyGame(people, "edges=wrap");
  const release = await holdBack(page, "snake.advance");
  await steer(page, "ArrowRight", 25);
  await expect(heading(page, "Paused")).toBeHidden();
  await runTicks(page, 20);
  await expect(page.locator(".overlay")).toContainText("Waiting for the connection");
  await page.keyboard.press("ArrowUp");

  release();
  await expect(page.locator(".overlay")).toContainText("nothing was lost");
  await expect.poll(() => movesOf(parlor).length).toBeGreaterThan(25);
  await press(page, "Go on");
  await runTicks(page, 45);
  await page.keyboard.press("Escape");
  await page.clock.resume();
  await expect.poll(() => movesOf(parlor).join()).toMatch(/^(right,){32,33}(up,)+up$/);
  await inspect(page, "snake-paused");
});

test("a batch whose reply was lost is not played again, even after a restart", async ({
  parlor,
  people,
}) => {
  const page = await readyGame(people, "edges=wrap");
  let isLosing = true;
  await intercept(page, "snake.advance", async (route) => {
    if (!isLosing) return route.fallback();
    await route.fetch();
    await parlor.kill();
    await parlor.serve();
    await route.abort();
    isLosing = false;
  });
  await steer(page, "ArrowDown", 10);
  await expect.poll(() => isLosing).toBe(false);
  expect(movesOf(parlor)).toEqual(times(8, "down"));

  await steer(page, "ArrowLeft", 3);
  await page.keyboard.press("Escape");
  await page.clock.resume();
  await press(page, "Give up");
  await expect(heading(page, "Quit")).toBeVisible();
  expect(movesOf(parlor)).toEqual([...times(10, "down"), ...times(3, "left")]);
});

test("a refusal is given as the reason for a pause, and the moves are sent on", async ({
  parlor,
  people,
}) => {
  const page = await readyGame(people, "size=12x12");
  const error = { code: "storage", message: "the disk is full" };
  await intercept(page, "snake.advance", (route) => route.fulfill({ json: { error } }));
  await steer(page, "ArrowUp", 7);
  await page.clock.resume();
  await expect(page.locator(".overlay")).toContainText("The disk is full. Your moves are kept.");
  await page.unrouteAll();
  await expect(heading(page, "Hit the wall")).toBeVisible();
  expect(movesOf(parlor)).toEqual(times(5, "up"));
});

test("moves that were never sent outlive a reload", async ({ parlor, people }) => {
  const page = await readyGame(people, "edges=wrap");
  await intercept(page, "snake.advance", (route) =>
    route.request().postDataJSON().args.moves.length > 0 ? route.abort() : route.fallback(),
  );
  await steer(page, "ArrowDown", 12);
  await page.reload();
  await expect(heading(page, "Paused")).toBeVisible();
  expect(movesOf(parlor)).toEqual([]);

  await page.unrouteAll();
  await page.clock.resume();
  await expect.poll(() => movesOf(parlor)).toEqual(times(12, "down"));
});

test("a game that went on elsewhere is not mixed with this tab's moves", async ({
  parlor,
  people,
}) => {
  const page = await readyGame(people, "edges=wrap");
  await parlor.call("snake.steer", { game: "snake-1", moves: ["up", "up"] });
  await steer(page, "ArrowDown", 10);
  await expect(heading(page, "Played elsewhere")).toBeVisible();
  await press(page, "Catch up");
  await expect(heading(page, "Paused")).toBeVisible();
  expect(movesOf(parlor)).toEqual(["up", "up"]);
});

test("the fastest game is sent in batches, and ranked as live", async ({ parlor, people }) => {
  const page = await people.guest("Ann", "#/snake?size=100x6&tick=14&seed=1");
  await begin(page);
  await page.keyboard.press("ArrowRight");
  await expect(heading(page, "Hit the wall")).toBeVisible();
  expect(parlor.rows("snake", "scores")).toMatchObject([{ control: "live", ticks: 94 }]);
  const rows = parlor.run(["export"]).split("\n");
  expect(rows.filter((row) => row.includes('"moved"'))).toHaveLength(2);
});
