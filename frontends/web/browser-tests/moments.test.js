// A link to a moment of a game shows that moment.

import { expect, press, test, visit } from "./fixtures.js";

test("a moment far down a transcript is in sight", async ({ parlor, people }) => {
  const { game } = await parlor.call("lang.say", { phrase: "Phrase number 1" });
  for (let number = 2; number <= 40; number++) {
    await parlor.call("lang.say", { game, phrase: `Phrase number ${number}` });
  }
  const page = await people.host(`#/games/${game}?at=30`);
  await expect(page.getByText("Phrase number 30")).toBeInViewport({ ratio: 1 });
});

test("a link that is opened before the invitation is not forgotten", async ({ parlor, people }) => {
  parlor.run(["snake", "play", "--moves", "DDDDDD"]);
  const page = await people.open(new URL("#/games/snake-1?at=4", parlor.links.guest).href);
  await expect(page.getByLabel("The code")).toBeVisible();
  await visit(page, parlor.links.guest);
  await page.getByLabel("The code").waitFor({ state: "hidden" });
  await page.getByLabel("Your name").fill("Ann");
  await press(page, "Join");
  await expect(page.getByRole("slider")).toHaveValue("4");
});
