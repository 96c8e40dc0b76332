// The game in which the player asks.

import { expect, inspect, press, test, title } from "./fixtures.js";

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

  await page.reload();
  await ask("a poodle?");
  await expect(title(page)).toHaveText("It was a poodle. You win, in 2 turns!");
  await expect(page.getByText("suspects left")).toBeVisible();
  await inspect(page, "ask-review");
  await press(page, "That is wrong");
  await expect(page.getByText("I have noted that")).toBeVisible();
  await expect(host.getByText("found it in 2 turns")).toBeVisible();
});
