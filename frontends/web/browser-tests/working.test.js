// How it works: the tree beside a round and its replay.

/** @import { Page } from "@playwright/test" */

import { answer, BAT, expect, inspect, press, test, title, visit } from "./fixtures.js";

/** @type {(page: Page, tree: string, mode: string) => Promise<void>} */
async function startRound(page, tree, mode) {
  await visit(page, "#/twenty");
  await page.getByRole("combobox", { name: "Tree" }).selectOption(tree);
  await page.getByLabel("Rules").selectOption(mode);
  await press(page, "I have one");
  await expect(page.getByRole("group", { name: "Your answer" })).toBeVisible();
}

/** @param {Page} page */
const walk = (page) => page.locator(".tree-node.on-path bdi");

test("the walk lights up, a lesson splits its leaf, and both can be stepped", async ({
  people,
}) => {
  const page = await people.guest("Ann");
  const fetched = /** @type {string[]} */ ([]);
  page.on("request", (request) => fetched.push(request.url()));
  await startRound(page, "starter", "classic");
  expect(fetched.filter((url) => /working\/tree|walk\.css/.test(url))).toEqual([]);
  await press(page, "How it works");
  await expect(page.locator(".tree-node")).toHaveCount(7);
  await answer(page, "Yes", "Yes", "No");
  await expect(walk(page)).toHaveText(["Is it an animal?", "Is it a mammal?", "human"]);
  await inspect(page, "working-walk");

  await page.getByLabel("I was thinking of").fill("<b>bat</b>");
  await answer(page, "Tell parlor");
  await page.getByLabel("Your question").fill("Can it fly?");
  await answer(page, "Teach it", "Yes");
  const taught = ["3Q:Can it fly?", "4A:<b>bat</b>"];
  await expect(page.locator(".tree-file .new")).toHaveText(taught);
  await page.getByRole("button", { name: "A:human" }).click();
  await expect(page.locator(".tree-node.tied")).toHaveText("5human");
  await inspect(page, "working-lesson");

  await press(page, "Step back");
  await expect(page.locator(".tree-node.here")).toHaveText("3human");
  await press(page, "Step forward");
  await expect(page.locator(".tree-node")).toHaveCount(9);
  await press(page, "Play again");
  await expect(walk(page)).toHaveText(["Is it an animal?"]);
  await press(page, "Close How it works");
  await page.reload();
  await expect(page.getByRole("button", { name: "How it works" })).toBeVisible();
  await expect(page.locator(".tree-node")).toHaveCount(0);
});

test("a replay shows the tree as it stood, and steps with its timeline", async ({
  parlor,
  people,
}) => {
  parlor.teach("Ann", BAT);
  parlor.teach("Bob", ["n", "n", "n", "gold", "Is it a metal?", "y"]);
  const page = await people.host("#/games/twenty-1?at=1");
  await press(page, "How it works");
  await expect(walk(page)).toHaveText(["Is it an animal?", "Is it a mammal?"]);
  await expect(page.locator(".tree-node")).toHaveCount(7);
  await press(page, "Step forward");
  await expect(page.getByText("Step 3 of 8")).toBeVisible();
  await page.getByRole("slider").press("End");
  await expect(page.locator(".tree-node")).toHaveCount(9);
  await inspect(page, "working-replay");
});

test("on the deck, the node in play stays in sight and the odds are those of the round", async ({
  people,
}) => {
  const page = await people.guest("Ann");
  await startRound(page, "things", "classic");
  await press(page, "How it works");
  await answer(page, "No", "Yes", "No", "No", "Yes", "No", "No");
  const here = page.locator(".tree-node.here");
  await expect(here).toContainText(await title(page).innerText());
  await page.locator(".tree-drawing").evaluate((it) => it.scrollIntoView());
  await expect(here).toBeInViewport({ ratio: 0.99 });
  expect(await page.locator(".tree-node").count()).toBeLessThan(40);
  await inspect(page, "working-deck");
  await press(page, "Zoom out");
  await page.locator(".tree-drawing").evaluate((it) => it.scrollIntoView());
  await expect(walk(page).first()).toBeInViewport({ ratio: 0.99 });

  await startRound(page, "things", "forgiving");
  await answer(page, "Yes", "Probably");
  await expect(page.locator(".odds-question")).toHaveText(await title(page).innerText());
  const leader = await page.locator(".suspects bdi").first().textContent();
  await expect(page.locator(".odds-list bdi").first()).toHaveText(String(leader));
  await inspect(page, "working-odds");
});

test("what the host takes away leaves the tree's earlier moments too", async ({
  parlor,
  people,
}) => {
  parlor.teach("Rex", ["n", "n", "n", "buttonhead", "Is Ann smelly?", "y"]);
  const page = await people.guest("Ann");
  await startRound(page, "starter", "classic");
  await press(page, "How it works");
  await answer(page, "Yes");
  await expect(walk(page)).toHaveCount(2);
  await expect(page.locator(".tree-file")).toContainText("buttonhead");
  parlor.run(["undo", "--by", "Rex"]);
  await expect(page.locator("body")).not.toContainText(/buttonhead|smelly/);
  await press(page, "Step back");
  await expect(walk(page)).toHaveCount(1);
  await expect(page.locator("body")).not.toContainText(/buttonhead|smelly/);
});
