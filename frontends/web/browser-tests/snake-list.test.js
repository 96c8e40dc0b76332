// How Snake works: the view of the list, beside a replay and beside live play.

/** @import { Page } from "@playwright/test" */

import { expect, inspect, press, test, visit } from "./fixtures.js";
import { begin, movesOf, runTicks, stopClock } from "./snake-fixtures.js";

/** The nodes that a reader finds by following the drawn links, as `body` has them. @param {Page} page */
async function followLinks(page) {
  const labels = await page
    .locator(".memory li")
    .evaluateAll((items) => items.map((item) => item.getAttribute("aria-label") ?? ""));
  const nodes = labels.map((label) => {
    const [, colour, x, y, ahead, behind] =
      label.match(/: (\w+), on \((\d+),\s(\d+)\)\. In front: (\w+)\. Behind: (\w+)/) ?? [];
    return { joint: [Number(x), Number(y), colour], ahead, behind: Number(behind) };
  });
  const body = [];
  let node = nodes.find(({ ahead }) => ahead === "none");
  for (; node && body.length <= nodes.length; node = nodes[node.behind]) body.push(node.joint);
  return body;
}

test("a replay's list is core's, stepped both ways", async ({ parlor, people }) => {
  parlor.run(["snake", "play", "--seed", "3", "--size", "8x6", "--moves", "UULLLL"]);
  const page = await people.guest("Ann", "#/games/snake-1?at=0");
  const story = page.locator(".list-story");
  /** @param {number} tick */
  async function expectCoresList(tick) {
    const { body } = await parlor.call("snake.seek", { game: "snake-1", tick });
    await expect.poll(() => followLinks(page)).toEqual(body);
  }
  await press(page, "How it works");
  await expectCoresList(0);
  await press(page, "Step forward");
  await expect(story).toContainText("The tail, node 0, becomes the head");
  await expectCoresList(1);
  await inspect(page, "list-move");

  await press(page, "Find an apple");
  await expect(story).toContainText("An apple adds node 3");
  await expect(page.getByRole("slider")).toHaveValue("5");
  await expectCoresList(5);
  await inspect(page, "list-apple");
  await press(page, "Step back");
  await expectCoresList(4);
});

test("a snake of 200 nodes shows its ends, and every node in memory", async ({
  parlor,
  people,
}) => {
  const { game } = await parlor.call("snake.autoplay", { seed: 1, size: [16, 16] });
  const { scenes } = await parlor.call("snake.reel", { game });
  const { tick } = scenes[197];
  const page = await people.guest("Ann", `#/games/${game}?at=${tick}`);
  await press(page, "How it works");
  const { body } = await parlor.call("snake.seek", { game, tick });
  expect(body).toHaveLength(200);
  await expect.poll(() => followLinks(page)).toEqual(body);
  await expect(page.locator(".chain .head")).toContainText(`${body[0][0]}, ${body[0][1]} red`);
  await expect(page.locator(".chain .tail")).toContainText(`${body[199][0]}, ${body[199][1]}`);
  await expect(page.locator(".chain .fold")).toContainText(/19\d more/);
  await inspect(page, "list-long");
});

test("the list follows live play, and stepping back only looks", async ({ parlor, people }) => {
  const page = await people.guest("Ann");
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await visit(page, "#/snake?size=12x12&edges=wrap&seed=1");
  await begin(page);
  expect(fetched.filter((url) => url.includes("/list"))).toEqual([]);
  await press(page, "How it works");
  const head = page.locator(".chain .head");
  await expect(head).toContainText("5, 5");

  await stopClock(page);
  await runTicks(page, 1);
  await page.keyboard.press("ArrowDown");
  await runTicks(page, 4.3);
  await expect(head).toContainText("5, 9");
  await press(page, "Step back");
  await page.clock.resume();
  await expect(head).toContainText("5, 8");
  await expect.poll(() => movesOf(parlor)).toHaveLength(4);
  await inspect(page, "list-live");
  await press(page, "Back to the game");
  await expect.poll(() => movesOf(parlor).length).toBeGreaterThan(4);
});
