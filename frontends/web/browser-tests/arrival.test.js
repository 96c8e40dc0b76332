// Getting in, staying in, and finding one's way.

import { expect, inspect, press, test, title, visit } from "./fixtures.js";

const FIRST_VISIT_BYTES = 150_000;

test("a guest is playing after a name and two taps, on a small first visit", async ({
  parlor,
  people,
}) => {
  const page = await people.open("about:blank");
  /** @type {import("@playwright/test").Request[]} */
  const requests = [];
  page.on("requestfinished", (request) => requests.push(request));
  await page.goto(parlor.links.guest);
  await page.getByLabel("Your name").fill("Ann");
  await inspect(page, "join");
  await press(page, "Join");
  await expect(title(page)).toContainText("Think of");
  await inspect(page, "lobby");
  await press(page, "I have one");
  await expect(page.getByText("Turn 1 of 20")).toBeVisible();
  expect(page.url()).not.toContain(new URL(parlor.links.guest).hash);

  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, it) => sum + it.responseBodySize + it.responseHeadersSize, 0);
  console.log(`A first visit: ${bytes} bytes in ${requests.length} requests`);
  expect(bytes).toBeLessThan(FIRST_VISIT_BYTES);
});

test("without a link there is no way in", async ({ parlor, people }) => {
  const page = await people.open(new URL(parlor.links.host).origin);
  await expect(title(page)).toHaveText("You need an invitation");
  await inspect(page, "locked-out");
  await page.goto(parlor.links.guest);
  await expect(title(page)).toHaveText("Do come in");
});

test("a name is one guest's until they leave, also in a new tab", async ({ parlor, people }) => {
  const ann = await people.guest("Ann");
  const other = await people.open(parlor.links.guest);
  await other.getByLabel("Your name").fill("ANN");
  await press(other, "Join");
  await expect(other.getByRole("alert")).toContainText("already called");

  const again = await ann.context().newPage();
  await again.goto(parlor.links.guest);
  await press(again, "Ann: leave the room");
  await press(again, "Leave");
  await expect(title(again)).toHaveText("Do come in");
  await press(other, "Join");
  await expect(title(other)).toContainText("Think of");
});

test("each page has a link, and Back works", async ({ people }) => {
  const page = await people.guest("Ann", "#/");
  await expect(title(page)).toHaveText("What shall we play, Ann?");
  await inspect(page, "home");
  await page
    .getByRole("main")
    .getByRole("link", { name: /^Languages/ })
    .click();
  await expect(title(page)).toHaveText("Languages");
  await page.goBack();
  await expect(title(page)).toHaveText("What shall we play, Ann?");

  for (const place of ["#/room", "#/nowhere", "#/games/twenty-9", "#/tree/%"]) {
    await visit(page, "#/");
    await expect(title(page)).toContainText("What shall we play");
    await visit(page, place);
    await expect(title(page)).toHaveText("Oh dear");
  }
});

test("with storage blocked, a guest joins and stays in", async ({ parlor, people }) => {
  const page = await people.open("about:blank");
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await page.goto(parlor.links.guest);
  await page.getByLabel("Your name").fill("Ann");
  await press(page, "Join");
  await press(page, "I have one");
  await expect(page.getByText("Turn 1 of 20")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Turn 1 of 20")).toBeVisible();
});

test("a browser that is too old is told so", async ({ parlor, people }) => {
  const page = await people.open(parlor.links.guest);
  const notice = page.getByText("This browser is too old");
  await expect(title(page)).toHaveText("Do come in");
  await expect(notice).toBeHidden();
  await page.addInitScript("delete Array.prototype.findLast");
  await page.reload();
  await expect(notice).toBeVisible();
});
