// The identifier.

import { expect, inspect, press, test, visit } from "./fixtures.js";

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
