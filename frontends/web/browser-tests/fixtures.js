// What every test has: a server, people with browsers, and a check of the page as it stands.

/** @import { Page } from "@playwright/test" */

import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { Parlor } from "./parlor.js";

export { expect };

export const BAT = ["y", "y", "n", "bat", "Can it fly?", "y"];

/**
 * @typedef {object} People
 * @property {(link: string) => Promise<Page>} open In a browser of its own.
 * @property {(place?: string) => Promise<Page>} host
 * @property {(name: string, place?: string) => Promise<Page>} guest
 */

/** @type {import("@playwright/test").Fixtures<{ parlor: Parlor, people: People }, object, object, import("@playwright/test").PlaywrightWorkerArgs>} */
const fixtures = {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  async parlor({}, use) {
    const parlor = new Parlor();
    await parlor.serve();
    await use(parlor);
    await parlor.close();
  },

  async people({ browser, parlor }, use) {
    /** @type {string[]} */
    const faults = [];
    /** @param {string} link */
    async function open(link) {
      const page = await (await browser.newContext()).newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        if (/Content.Security.Policy|Trusted/.test(message.text())) faults.push(message.text());
      });
      await page.goto(link);
      return page;
    }
    /** @type {(page: Page, place?: string) => Promise<Page>} */
    async function arrive(page, place) {
      await expect(page.getByRole("navigation")).toBeVisible();
      if (place) await visit(page, place);
      return page;
    }
    await use({
      open,
      host: async (place) => arrive(await open(parlor.links.host), place),
      async guest(name, place) {
        const page = await open(parlor.links.guest);
        await page.getByLabel("Your name").fill(name);
        await press(page, "Join");
        return arrive(page, place);
      },
    });
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);

/** @type {(page: Page, place: string) => Promise<unknown>} */
export const visit = (page, place) => page.goto(new URL(place, page.url()).href);

/**
 * Gives the page a clock that the test controls. The page is reloaded, because that clock can neither
 * pause nor cancel the timers that were already running.
 * @param {Page} page
 */
export async function installClock(page) {
  await page.clock.install();
  await page.reload();
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const confirm = (page, name) =>
  page.getByRole("dialog").getByRole("button", { name }).click();

/** Presses each button, and waits until the game has taken the reply. @type {(page: Page, ...names: string[]) => Promise<void>} */
export async function answer(page, ...names) {
  for (const name of names) {
    const card = await page.locator(".owl-card").elementHandle();
    await press(page, name);
    await card?.waitForElementState("hidden");
  }
}

/**
 * Holds back one of the page's commands, as a stalled network does.
 * @param {Page} page
 * @param {string} command
 * @returns {Promise<() => void>} Lets it through.
 */
export async function stall(page, command) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  await page.route("**/api", async (route) => {
    if (route.request().postDataJSON().command === command) await released;
    await route.continue();
  });
  return release;
}

/** @param {Page} page */
export const title = (page) => page.getByRole("heading", { level: 1 });

/**
 * Holds the page to axe's rules in both themes, to the width of its screen, and to whole words.
 * If SCREENSHOTS names a folder, it also leaves a picture there.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function inspect(page, name) {
  await expect(page.locator("main.leaving")).toHaveCount(0);
  await page.evaluate(axe.source);
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map((it) => it.finished)));
  for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    const path = `${folder}/${test.info().project.name}-${name}-${colorScheme}.png`;
    if (folder) await page.screenshot({ path });
    /** @type {axe.AxeResults} */
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `the width of ${name}`).toBe(page.viewportSize()?.width);
  expect.soft(await page.evaluate(brokenWords), `the broken words of ${name}`).toEqual([]);
}

/** The words of ordinary length that are split over two lines. It runs in the page. */
function brokenWords() {
  const broken = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (text.parentElement?.closest(".unseen")) continue;
    for (const word of String(text.textContent).matchAll(/(?<!\S)[a-z]{2,10}(?!\S)/gi)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map(({ top }) => top));
      if (lines.size > 1) broken.push(word[0]);
    }
  }
  return broken;
}
