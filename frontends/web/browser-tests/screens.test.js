// Short screens and fingers.

/** @import { Locator } from "@playwright/test" */

import { answer, BAT, expect, press, test, title, visit } from "./fixtures.js";

const SHORT_SCREENS = [
  { width: 844, height: 340 },
  { width: 667, height: 330 },
  { width: 375, height: 553 },
  { width: 1024, height: 700 },
];
const FINGER_PX = 44;

test.skip(({ isMobile }) => !isMobile, "these tests choose their own screens");

/** The texts of those elements that lie partly off the screen, or under something. @param {Locator} elements */
const outOfSight = (elements) =>
  elements.evaluateAll((all) => {
    const isSeen = (/** @type {Element} */ element) => {
      const { x, width, top, bottom } = element.getBoundingClientRect();
      const isOnTop = (/** @type {number} */ y) =>
        element.contains(document.elementFromPoint(x + width / 2, y));
      return isOnTop(top + 2) && isOnTop(bottom - 2);
    };
    return all.filter((element) => !isSeen(element)).map((element) => element.textContent);
  });

test("a prompt and its controls are in sight together on a short screen", async ({ people }) => {
  const page = await people.guest("Ann");
  /** @param {string} controls */
  async function expectInSight(controls) {
    for (const size of SHORT_SCREENS) {
      await page.setViewportSize(size);
      await page.evaluate(() => scrollTo(0, 0));
      const parts = page.locator(`h1, nav a, ${controls}`);
      await expect.poll(() => outOfSight(parts), JSON.stringify(size)).toEqual([]);
    }
  }
  await expect(title(page)).toContainText("Think of");
  await expectInSight(".card button");
  await press(page, "I have one");
  await expect(page.getByText("Turn 1 of 20")).toBeVisible();
  await expectInSight(".table button");

  await visit(page, "#/twenty?tree=starter");
  await press(page, "I have one");
  await expect(title(page)).toHaveText("Is it an animal?");
  for (const reply of ["Yes", "Yes", "No"]) await answer(page, reply);
  await expectInSight(".table input, .table button");

  await visit(page, "#/ask");
  await press(page, "Start asking");
  await expect(title(page)).toHaveText("I have a secret");
  await expectInSight(".table input, .table button");
});

test("every control is as tall as a finger", async ({ parlor, people }) => {
  parlor.teach("Bob", BAT);
  parlor.run(["snake", "play", "--seed", "3", "--moves", "RRDD"]);
  await people.guest("Ann");
  const page = await people.host();
  const places =
    "twenty ask snake languages games games/twenty-1 games/snake-1 tree/starter?find=bat";
  for (const place of `${places} scores shelf shelf/starter write room room/report`.split(" ")) {
    const last = await title(page).elementHandle();
    await visit(page, `#/${place}`);
    await last?.waitForElementState("hidden");
    const controls = page.locator("button, .button, select, summary, nav a, input:not(.check *)");
    const small = await controls
      .filter({ visible: true })
      .evaluateAll(
        (all, least) =>
          all
            .filter((it) => it.getBoundingClientRect().height < least - 0.5)
            .map((it) => it.outerHTML),
        FINGER_PX,
      );
    expect.soft(small, place).toEqual([]);
  }
});
