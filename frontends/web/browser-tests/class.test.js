// A class through the weeks: a restart, a clean-up, and a pupil's tree from making to marking.

/** @import { Page } from "@playwright/test" */

import { readFileSync } from "node:fs";
import { confirm, expect, inspect, press, test, title, visit } from "./fixtures.js";

const RUDE = ["y", "y", "n", "buttonhead", "Is Ann smelly?", "y"];

/** Presses each button in turn, and waits for the next prompt. @type {(page: Page, ...names: string[]) => Promise<void>} */
async function answer(page, ...names) {
  for (const name of names) {
    const prompt = (await title(page).textContent()) ?? "";
    await page.getByRole("button", { name: new RegExp(`^${name}\\b`) }).click();
    await expect(title(page)).not.toHaveText(prompt);
  }
}

/** @type {(page: Page) => Promise<void>} */
async function startRound(page) {
  await press(page, "I have one");
  await expect(page.getByText("Turn 1 of 20")).toBeVisible();
}

test("after a kill, open pages go on by themselves", async ({ parlor, people }) => {
  await parlor.offer("starter");
  const host = await people.host();
  const ann = await people.guest("Ann");
  await startRound(ann);
  await answer(ann, "Yes");
  await parlor.kill();
  await expect(ann.getByText("Connection lost")).toBeVisible();
  await parlor.serve();
  await expect(ann.getByText("Connection lost")).toBeHidden();
  await answer(ann, "Yes", "Yes");
  await expect(host.getByText("0 lessons · 1 round")).toBeVisible();
});

test("a laptop with blocked storage joins by the code, and gets a seat back", async ({
  parlor,
  people,
}) => {
  const host = await people.host();
  const phone = await people.guest("Ann");
  await startRound(phone);
  const laptop = await people.open("about:blank");
  await laptop.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await laptop.goto(new URL(parlor.links.guest).origin);
  await laptop.getByLabel("The code").fill(await host.locator(".short-code").innerText());
  await laptop.getByLabel("Your name").fill("ann");
  await press(laptop, "Join");
  await expect(laptop.getByRole("alert")).toContainText("let you back in");
  await press(host, "Let back in: Ann");
  await expect(host.getByText("may come back")).toBeVisible();
  await press(laptop, "Join");
  await expect(title(phone)).toHaveText("You need an invitation");
  await expect(title(laptop)).toContainText("Think of");
  await laptop.reload();
  await expect(laptop.getByRole("link", { name: "Go on with my last round" })).toBeVisible();
});

test("a clean-up clears every screen but the audit, and erasing clears the log", async ({
  parlor,
  people,
}) => {
  await parlor.offer("starter");
  const host = await people.host();
  await people.guest("Pottymouth");
  parlor.teach("Pottymouth", RUDE);
  const ann = await people.guest("Ann");
  const bob = await people.guest("Bob", "#/tree/starter");
  await startRound(ann);
  await answer(ann, "Yes", "Yes");
  await expect(title(ann)).toHaveText("Is Ann smelly?");
  await expect(bob.getByText("taught “buttonhead”")).toBeVisible();

  await press(host, "Send away: Pottymouth");
  await confirm(host, "Send away");
  await expect(host.getByText("A lesson that was taken away")).toBeVisible();
  await expect(bob.getByText("4 things")).toBeVisible();
  await bob.getByRole("slider").press("Home");
  for (const page of [host, ann, bob]) {
    await expect(page.locator("body")).not.toContainText(/buttonhead|smelly|potty/i);
  }

  await visit(host, "#/room/audit");
  await press(host, "Show it");
  await expect(host.getByText("Learned “buttonhead”")).toBeVisible();
  await inspect(host, "audit");
  await host.getByLabel("A word or a name").fill("button");
  await press(host, "Erase…");
  await expect(host.getByText("It stays inside longer words, in 1 text.")).toBeVisible();
  await host.getByLabel("Also inside longer words").check();
  await press(host, "Erase…");
  await expect(host.getByRole("dialog")).toContainText("[redacted]head");
  await inspect(host, "erase");
  await confirm(host, "Erase");
  await expect.poll(() => parlor.run(["export"])).not.toContain("button");
});

test("a pupil's tree is typed, beaten and marked", async ({ people }) => {
  const ann = await people.guest("Ann", "#/shelf");
  await ann.getByRole("link", { name: "Type or upload a tree" }).click();
  const text = ann.getByLabel("The tree as text");
  await text.fill("Q: Is it tiny?\nA: pug\nA: boxer\nA: husky");
  await expect(ann.locator(".line-numbers .faulty")).toHaveText("4");
  await text.fill("Q: Is it tiny?\nA: pug");
  await expect(ann.getByLabel("The tree so far")).toContainText("pug");
  await inspect(ann, "editor");
  await text.fill("Q: Is it tiny?\nA: pug\nA: boxer");
  await ann.getByLabel("Its name").fill("dogs");
  await ann.getByLabel("Rounds open with").fill("a dog");
  await press(ann, "Plant it");
  await ann.getByLabel("Whoever beats it may teach it").uncheck();

  const bob = await people.guest("Bob", "#/shelf");
  await expect(bob.getByText("dogs by Ann")).toBeVisible();
  await inspect(bob, "shelf");
  await bob.getByRole("link", { name: "Play: dogs" }).click();
  await expect(bob.getByText("Can you stump me?")).toBeVisible();
  await startRound(bob);
  await answer(bob, "Yes", "No");
  await bob.getByRole("main").locator("input").fill("corgi");
  await bob.keyboard.press("Enter");
  await expect(ann.getByText("Bob stumped it with corgi")).toBeVisible();
  await inspect(ann, "manage");

  const host = await people.host("#/room/report");
  await expect(host.getByRole("row", { name: /^Ann/ })).toContainText("dogs");
  await inspect(host, "report");
  const [download] = await Promise.all([
    host.waitForEvent("download"),
    press(host, "Download CSV"),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("Ann,0,0,,dogs,2,1,1.00,1,0,0.00");

  await visit(host, "#/shelf/dogs");
  await press(host, "Put away");
  await confirm(host, "Put away");
  await expect(title(ann)).toHaveText("The shelf");
  await expect(ann.getByRole("link", { name: "Play: dogs" })).toBeHidden();
});

test("the host stops sharing, and serves another class", async ({ people }) => {
  const host = await people.host();
  const ann = await people.guest("Ann");
  await press(host, "Stop sharing");
  await confirm(host, "Stop sharing");
  await press(host, "Share on this network");
  await expect(host.getByText("Scan to join")).toBeVisible();

  await press(host, "New class");
  await host.getByLabel("The class’s name").fill("7B");
  await confirm(host, "Make it");
  await expect(host.getByText("Nobody has joined yet.")).toBeVisible();
  await expect(title(ann)).toHaveText("You need an invitation");
  await host.getByLabel("Served now").selectOption("The main log");
  await expect(host.getByText("1 guest with a seat")).toBeVisible();
  await ann.reload();
  await expect(title(ann)).toContainText("Think of");
});
