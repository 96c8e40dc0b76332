// The game in which the player asks.

import { answer, BAT, confirm, expect, inspect, press, test, title } from "./fixtures.js";

test("the host sets a secret, and watches a guest find it", async ({ people }) => {
  const host = await people.host("#/ask");
  await host.getByLabel("The secret").fill("poodle");
  await press(host, "Start a race");
  const page = await people.guest("Ann", "#/ask");
  await inspect(page, "ask-lobby");
  await press(page, "Join the race");
  const ask = async (/** @type {string} */ text) => {
    await page.getByLabel("Your question").fill(text);
    await press(page, "Ask");
  };

  await ask("does it like fur");
  await expect(title(page)).toHaveText("Pardon?");
  await inspect(page, "ask-pardon");
  await press(page, "Does it have fur?");
  await expect(title(page)).toHaveText("Yes");
  await expect(host.getByText("on turn 2")).toBeVisible();

  await ask("is it a bird");
  await expect(title(page)).toHaveText("No");
  await expect(page.getByRole("listitem")).toHaveText([/fur\?yes/, /bird\?no/]);

  await page.reload();
  await ask("a poodle?");
  await expect(title(page)).toHaveText("It was a poodle. You win, in 3 turns!");
  await expect(page.getByText("suspects left").first()).toBeVisible();
  await inspect(page, "ask-review");
  await page.getByRole("button", { name: "That is wrong" }).first().click();
  await expect(page.getByText("I have noted that")).toBeVisible();
  await expect(host.getByText("found it in 3 turns")).toBeVisible();

  await page.getByRole("link", { name: "High scores" }).click();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "Snake",
    "Fewest turns",
    "Stumped me most",
  ]);
  await expect(page.getByRole("listitem")).toHaveText(["Ann3 turns, things"]);
  await inspect(page, "scores");
});

test("a player can type for a hint or to give up, and is warned of the last turn", async ({
  people,
}) => {
  const page = await people.guest("Ann", "#/ask");
  await press(page, "Start asking");
  const question = page.getByLabel("Your question");
  await question.fill("Hint!");
  await answer(page, "Ask");
  await expect(page.getByRole("listitem")).toHaveText([/That is a hint/]);
  for (const letter of "abcdefghijklmnoprs") {
    await question.fill(`does it start with ${letter}`);
    await answer(page, "Ask");
  }
  await expect(page.getByRole("main")).toContainText("This is your last turn");
  await expect(page.getByRole("button", { name: "Hint" })).toBeDisabled();
  await question.fill("i give up");
  await press(page, "Ask");
  await confirm(page, "Tell me");
  await expect(title(page)).toContainText("I win");
});

test("a question that the host takes away leaves a game in progress", async ({
  parlor,
  people,
}) => {
  parlor.teach("Bob", BAT);
  const page = await people.guest("Ann", "#/ask?tree=starter");
  await press(page, "Start asking");
  await page.getByLabel("Your question").fill("can it fly");
  await answer(page, "Ask");
  await expect(page.getByRole("listitem")).toContainText("Can it fly?");
  parlor.run(["undo"]);
  await expect(page.getByRole("main")).not.toContainText("fly");
});
