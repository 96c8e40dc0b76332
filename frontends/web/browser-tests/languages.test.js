// The identifier.

import { confirm, expect, inspect, press, test, visit } from "./fixtures.js";

test("it answers as one types, and records only what is kept", async ({ parlor, people }) => {
  const page = await people.guest("Ann", "#/languages");
  await expect(page.getByLabel("Your text")).toBeVisible();
  await inspect(page, "languages-empty");
  await page.getByLabel("Your text").pressSequentially("Schöne Grüße aus München");
  await expect(page.getByRole("heading", { name: "German" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("heading", { name: "German" })).toBeVisible();
  expect(page.url()).not.toContain("nchen");
  await inspect(page, "languages-one");
  expect(parlor.rows("log").filter(({ stream }) => stream !== "room")).toEqual([]);

  await press(page, "Keep this phrase");
  await expect(page.getByText("Kept in lang-1")).toBeVisible();
  await visit(page, "#/games/lang-1");
  await expect(page.getByText(/^German, \d+%$/)).toBeVisible();
});

test("each language's span holds its own words", async ({ people }) => {
  const page = await people.guest("Ann", "#/languages");
  await press(page, "Three at once");
  const spans = [/^English.*late/, /^French.*n’est pas grave/, /^Spanish.*café en la plaza/];
  await expect(page.locator("mark")).toHaveText(spans);
  await inspect(page, "languages");
});

test("a mixed phrase is replayed with its spans, and with its chain", async ({ people }) => {
  const page = await people.guest("Ann", "#/languages");
  await press(page, "Three at once");
  await press(page, "Keep this phrase");
  await expect(page.getByText("Kept in lang-1")).toBeVisible();
  await visit(page, "#/games/lang-1");
  await expect(page.locator(".transcript mark")).toHaveText([/^English/, /^French/, /^Spanish/]);
  await press(page, "How it works");
  await page.getByRole("button", { name: /^would/ }).click();
  await expect(page.getByText(/“would” is .* as likely in English/)).toBeVisible();
  await inspect(page, "chain-replay");
});

test("a word is multiplied out for the verdict and its runner-up", async ({ people }) => {
  const page = await people.guest("Ann", "#/languages");
  await page.getByLabel("Your text").fill("la casa grande");
  await expect(page.locator(".word")).toHaveCount(3);
  const rivals = await page.locator(".rivals bdi").allTextContents();
  await page.getByRole("button", { name: /^casa/ }).click();
  await expect(page.getByRole("columnheader")).toHaveText([..."casa"]);
  await expect(page.getByRole("rowheader")).toHaveText(rivals.slice(0, 2));
  await inspect(page, "chain");
  await press(page, "Step back");
  await expect(page.getByText("How often does “s” follow “a”?")).toBeVisible();
  await page.getByLabel("The second language").selectOption("Russian");
  await expect(page.getByText("A factor of 0 rules “casa” out in Russian.")).toBeVisible();
  await page.getByLabel("The word").fill("42");
  await expect(page.getByText("That has no word to multiply out.")).toBeVisible();
});

test("anyone tries a pasted text out, and only the host keeps it", async ({ parlor, people }) => {
  const [ann, host] = [await people.guest("Ann"), await people.host()];
  for (const page of [ann, host]) {
    await visit(page, "#/languages/new");
    await page.getByLabel("A text to learn from").fill("ab ".repeat(10_001));
    await expect(page.getByText("at most 30 kB")).toBeVisible();
    await page.getByLabel("A text to learn from").fill("added bee cab dad");
    await page.getByLabel("Its name").fill("Toy");
    await page.getByLabel("Another text").fill("cab");
    await expect(page.getByRole("heading", { name: "Toy" })).toBeVisible();
  }
  await expect(ann.getByRole("row", { name: "a 0.33 0.67" })).toBeVisible();
  await inspect(ann, "making");
  await press(ann, "How it works");
  await expect(ann.getByRole("row", { name: "Toy 0.25 × 1 × 0.33 = 1 in 12" })).toBeVisible();
  await expect(ann.getByRole("button", { name: "Keep this language" })).toBeHidden();
  expect(parlor.rows("log").filter(({ stream }) => stream !== "room")).toEqual([]);

  await press(host, "Keep this language");
  await confirm(host, "Teach it");
  await expect(host.getByText("has learned Toy")).toBeVisible();
  expect(parlor.run(["lang", "identify", "cab"])).toBe("Toy\n");
});
