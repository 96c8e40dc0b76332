// Snake: play, pauses, scores, ghosts and the autopilot.

/** @import { Page } from "@playwright/test" */
/** @import { Parlor } from "./parlor.js" */

import { expect, inspect, press, test, title, visit } from "./fixtures.js";

/** @type {(parlor: Parlor, game: string) => string[]} */
const movesOf = (parlor, game) =>
  parlor
    .rows("log")
    .filter(({ stream }) => stream === game)
    .flatMap(({ event }) => event.moved ?? event.ate?.direction ?? []);

/** A slow tick pauses the game, so this steers until the snake is stopped. @param {Page} page */
const crash = (page) =>
  expect(async () => {
    await page.keyboard.press("ArrowUp");
    expect(await page.getByRole("heading", { name: "Hit the wall" }).isVisible()).toBe(true);
  }).toPass();

/** @param {Page} page */
async function swipeDown(page) {
  const { x = 0, y = 0 } = (await page.locator(".board").boundingBox()) ?? {};
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 22, y + 80);
  await page.mouse.up();
}

test("one guest's score appears for another, who races its ghost", async ({ parlor, people }) => {
  const [ann, bob] = [await people.guest("Ann", "#/snake"), await people.guest("Bob", "#/snake")];
  await press(ann, "Play");
  await expect(ann.getByText("to set off")).toBeVisible();
  await crash(ann);
  expect(movesOf(parlor, "snake-1")).toEqual(Array(5).fill("up"));
  await inspect(ann, "snake-over");

  await expect(bob.getByRole("link", { name: "Race Ann" })).toBeVisible();
  await inspect(bob, "snake");
  await bob.getByRole("link", { name: "Race Ann" }).click();
  await press(bob, "Race");
  await expect(bob.getByText("ghost of Ann")).toBeVisible();
  await inspect(bob, "snake-play");
  const [first, second] = parlor.rows("games").map(({ setting }) => setting);
  expect(second).toBe(first);
  await crash(bob);
  await expect(bob.locator(".overlay")).toContainText("The race is a draw, ");
});

test("a hidden tab, a lost connection and a reload each pause the game", async ({
  parlor,
  people,
}) => {
  const page = await people.guest("Ann", "#/snake?edges=wrap&seed=1");
  const paused = page.getByRole("heading", { name: "Paused" });
  /** @param {() => Promise<unknown>} nudge */
  async function playOn(nudge) {
    const before = movesOf(parlor, "snake-1").length;
    await expect(async () => {
      await nudge();
      expect(movesOf(parlor, "snake-1").length).toBeGreaterThan(before + 1);
    }).toPass();
  }
  const pressDown = () => page.keyboard.press("ArrowDown");
  await press(page, "Play");
  await expect(page.getByText("to set off")).toBeVisible();
  await playOn(() => swipeDown(page));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(paused).toBeVisible();

  await playOn(pressDown);
  await page.context().setOffline(true);
  await expect(paused).toBeVisible();
  await expect(page.getByText("Connection lost")).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByText("Connection lost")).toBeHidden();

  await playOn(pressDown);
  await page.reload();
  await expect(paused).toBeVisible();
  await visit(page, "#/snake");
  await page.getByRole("link", { name: "Go on with my last game" }).click();
  await press(page, "Give up");
  await expect(page.getByRole("heading", { name: "Quit" })).toBeVisible();
  expect(new Set(movesOf(parlor, "snake-1"))).toEqual(new Set(["down"]));
});

test("a ghost keeps a seed that is too large for JavaScript", async ({ parlor, people }) => {
  const seed = "18446744073709551615";
  parlor.run(["snake", "play", "--seed", seed, "--moves", "DDD"]);
  const page = await people.guest("Ann", "#/snake?ghost=snake-1");
  await press(page, "Race");
  await expect(page.getByText("to set off")).toBeVisible();
  expect(parlor.rows("games")[1].setting).toContain(seed);
});

test("the autopilot's game can be sought, and each moment has a link", async ({ people }) => {
  const page = await people.guest("Ann", "#/snake?size=12x12");
  await expect(page.getByRole("combobox", { name: "Board" })).toHaveValue("12x12");
  await press(page, "Watch the autopilot");
  await expect(title(page)).toHaveText("The autopilot at Snake");
  await page.getByRole("slider").press("End");
  await expect(page.getByText("Filled the board")).toBeVisible();
  await expect(page.getByText("141 apples")).toBeVisible();

  await page.getByRole("slider").fill("400");
  await expect(page).toHaveURL(/at=400$/);
  await page.reload();
  await expect(page.getByRole("slider")).toHaveValue("400");
  await inspect(page, "replay-snake");
  await visit(page, "#/snake/snake-1");
  await expect(page).toHaveURL(/games\/snake-1/);
});
