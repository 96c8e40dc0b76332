// What the tests of Snake share: a game whose clock and network the test holds.

/** @import { Page, Route } from "@playwright/test" */
/** @import { Parlor } from "./parlor.js" */

import { expect, press } from "./fixtures.js";

export const TICK_MS = 140;

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
export const heading = (page, name) => page.getByRole("heading", { name });

/** @type {(parlor: Parlor, game?: string) => import("../pages/scripts/server/types.js").Direction[]} */
export const movesOf = (parlor, game = "snake-1") =>
  parlor
    .rows("log")
    .filter(({ stream }) => stream === game)
    .flatMap(({ event }) => event.moved ?? event.ate?.direction ?? []);

/** @type {(count: number, direction: string) => string[]} */
export const times = (count, direction) => Array(count).fill(direction);

/** @type {(page: Page, button?: string) => Promise<void>} */
export async function begin(page, button = "Play") {
  await press(page, button);
  await expect(page.locator(".hint")).toBeVisible();
}

/** Stops the page's clock. From then on only `runTicks` moves the snake. @param {Page} page */
export async function stopClock(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
}

/** @type {(page: Page, ticks: number) => Promise<void>} */
export const runTicks = (page, ticks) => page.clock.runFor(ticks * TICK_MS);

/**
 * Holds back every request of a command, until the function that it gives is called.
 * @type {(page: Page, command: string) => Promise<() => void>}
 */
export async function holdBack(page, command) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  await intercept(page, command, (route) => released.then(() => route.fallback()));
  return release;
}

/** @type {(page: Page, command: string, handle: (route: Route) => Promise<unknown>) => Promise<unknown>} */
export const intercept = (page, command, handle) =>
  page.route("**/api", (route) =>
    route.request().postDataJSON().command === command ? handle(route) : route.fallback(),
  );
