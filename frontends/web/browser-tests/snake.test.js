// Snake: play, pauses, scores, ghosts and the autopilot.

/** @import { Page } from "@playwright/test" */

import { expect, inspect, press, test, title, visit } from "./fixtures.js";
import { begin, heading, holdBack, movesOf, runTicks, stopClock, times } from "./snake-fixtures.js";

/** @param {Page} page */
async function crash(page) {
  await page.keyboard.press("ArrowUp");
  await expect(heading(page, "Hit the wall")).toBeVisible();
}

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
const menu = (page, name) => page.getByRole("combobox", { name });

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
  await begin(ann);
  await crash(ann);
  expect(movesOf(parlor, "snake-1")).toEqual(times(5, "up"));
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
  await begin(page);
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
  await begin(page, "Race");
  expect(parlor.rows("games")[1].setting).toContain(seed);
});

test("the autopilot's game can be sought, and each moment has a link", async ({ people }) => {
  const page = await people.guest("Ann", "#/snake?size=12x12");
  await expect(menu(page, "Board")).toHaveValue("12x12");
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

test("a game in progress is followed tick by tick", async ({ parlor, people }) => {
  const { game } = await parlor.call("snake.start", { control: "live" });
  const page = await people.guest("Ann", `#/games/${game}?at=0`);
  await expect(page.getByText("0 of 0 ticks")).toBeVisible();
  await stopClock(page);
  await parlor.call("snake.steer", { game, moves: times(8, "down") });
  await expect(page.getByText("0 of 8 ticks")).toBeVisible();
  await runTicks(page, 3.5);
  await expect(page.getByText("3 of 8 ticks")).toBeVisible();
});

test("a resumed race keeps its ghost, and waits for a ghost that is still playing", async ({
  parlor,
  people,
}) => {
  await parlor.call("snake.start", { setup: { seed: 1 }, control: "live" });
  const page = await people.guest("Ann", "#/snake?ghost=snake-1");
  await expect(heading(page, "has 0 apples so far")).toBeVisible();
  await begin(page, "Race");
  await visit(page, "#/snake");
  await page.getByRole("link", { name: "Go on with my last game" }).click();
  await expect(page.getByText("ghost of")).toBeVisible();
  await crash(page);
  await expect(page.locator(".overlay")).toContainText("The race is still open, 0 to 0 so far");

  // Seed 1 puts the first apple on (15, 11).
  const moves = [...times(10, "right"), ...times(30, "down")];
  await parlor.call("snake.steer", { game: "snake-1", moves });
  await expect(page.locator(".overlay")).toContainText("ghost wins, 1 to 0");
});

test("the settings that are shown are those that are played, and they are kept", async ({
  parlor,
  people,
}) => {
  const page = await people.guest("Ann", "#/snake");
  const release = await holdBack(page, "snake.best_scores");
  await menu(page, "Board").selectOption("12x12");
  await menu(page, "Speed").selectOption("Brisk");
  await menu(page, "Edges").selectOption("Wrap");
  await begin(page);
  release();
  await visit(page, "#/games");
  await expect(title(page)).toHaveText("Replays");
  await visit(page, "#/snake");
  await expect(menu(page, "Edges")).toHaveValue("wrap");
  await press(page, "Watch the autopilot");
  await expect(title(page)).toHaveText("The autopilot at Snake");
  const asShown = { setting: expect.stringContaining("12x12 wrapping, speed 1.5") };
  expect(parlor.rows("games")).toMatchObject([asShown, asShown]);

  await visit(page, "#/snake?size=999x999");
  await expect(page.getByText("6 to 100 cells a side")).toBeVisible();
  await expect(menu(page, "Board")).toHaveValue("30x30");
});

test("an autopilot that finishes late does not take over from a game", async ({
  parlor,
  people,
}) => {
  const page = await people.guest("Ann", "#/snake?size=12x12&seed=1");
  const release = await holdBack(page, "snake.autoplay");
  await press(page, "Watch the autopilot");
  await begin(page);
  const answered = page.waitForResponse((it) => /autoplay/.test(it.request().postData() ?? ""));
  release();
  await (await answered).finished();
  expect(parlor.rows("games")).toHaveLength(2);
  await expect(page).toHaveURL(/#\/snake\/snake-1/);
  await visit(page, "#/snake");
  const goOn = page.getByRole("link", { name: "Go on with my last game" });
  await expect(goOn).toHaveAttribute("href", "#/snake/snake-1");
});

test("the scores go on past a page, and always show the player's own", async ({
  parlor,
  people,
}) => {
  const play = { command: "snake.play", args: { control: "live" } };
  const plays = Array.from({ length: 24 }, (_, n) => ({ ...play, player: `Player ${n + 1}` }));
  parlor.run(
    ["pipe"],
    plays.map((request) => JSON.stringify(request)),
  );
  const page = await people.guest("Ann", "#/snake?seed=1");
  await begin(page);
  await crash(page);
  await expect(page.locator(".scores .mine")).toContainText("25Ann");
  await expect(page.getByText("1 to 10 of 25")).toBeVisible();
  await inspect(page, "snake-scores");
  await press(page, "Lower");
  await expect(page.getByRole("link", { name: "Race Player 20" })).toBeVisible();
  await expect(page.locator(".scores .mine")).toContainText("25Ann");
});

test("WASD steers by its place on any keyboard", async ({ parlor, people }) => {
  const page = await people.guest("Ann", "#/snake?seed=1");
  await begin(page);
  await page.locator("main").dispatchEvent("keydown", { key: "ц", code: "KeyW" });
  await expect(heading(page, "Hit the wall")).toBeVisible();
  expect(movesOf(parlor)).toEqual(times(5, "up"));
});

test("on a short screen the board and all its buttons are in reach", async ({ people }) => {
  const page = await people.guest("Ann", "#/snake?seed=1");
  await begin(page);
  await crash(page);
  const screens = [
    { width: 844, height: 340 },
    { width: 667, height: 330 },
    { width: 375, height: 553 },
    { width: 1024, height: 700 },
  ];
  for (const [index, screen] of [...screens, ...screens].entries()) {
    // The second time round, the list is open.
    if (index === screens.length) await press(page, "How it works");
    await page.setViewportSize(screen);
    await page.evaluate(() => scrollTo(0, 0));
    const parts = page.locator(".board, .snake-table :is(button, a):visible");
    const outOfReach = () =>
      parts.evaluateAll((all) =>
        all.flatMap((part) => {
          const { left, right, top, bottom, width, height } = part.getBoundingClientRect();
          const edges = [top + 1, bottom - 1].map((y) =>
            document.elementFromPoint((left + right) / 2, y),
          );
          const isSeen = edges.every((it) => part.contains(it)) && left >= 0 && right <= innerWidth;
          return isSeen && Math.min(width, height) >= 44 ? [] : [part.outerHTML];
        }),
      );
    await expect.poll(outOfReach, JSON.stringify(screen)).toEqual([]);
  }
});
