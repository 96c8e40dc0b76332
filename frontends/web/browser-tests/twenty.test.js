// Rounds of Twenty Questions.

import { answer, expect, inspect, press, test, title, visit } from "./fixtures.js";

test("a guest teaches in markup, and the host sees it arrive as text", async ({
  parlor,
  people,
}) => {
  const [name, thing] = ["<b>Ann</b>", "<img src=x onerror=alert(1)>"];
  const question = "</h1><script>alert(1)</script> Can it fly?";
  await parlor.offer("starter");
  const [host, page] = [await people.host(), await people.guest(name)];
  await press(page, "I have one");
  for (const reply of ["Yes", "Yes", "No"]) {
    await expect(page.getByRole("group", { name: "Your answer" })).toBeVisible();
    await answer(page, reply);
  }
  await page.getByLabel("I was thinking of").fill("sha");
  await expect(page.getByRole("button", { name: "shark" })).toBeVisible();
  await inspect(page, "lesson");
  await page.getByLabel("I was thinking of").fill(thing);
  await page.reload();
  await expect(page.getByLabel("I was thinking of")).toHaveValue(thing);
  await answer(page, "Tell parlor");
  await page.getByLabel("Your question").fill(question);
  await answer(page, "Teach it");
  await expect(title(page)).toContainText(question);
  await answer(page, "Yes");
  await expect(title(page)).toContainText(thing);
  await inspect(page, "result");

  await expect(host.getByText(`${thing} ${question}`)).toBeVisible();
  await page.getByRole("link", { name: "See it in the tree" }).click();
  await expect(page.getByRole("heading", { name: thing })).toBeVisible();
  await expect(page.getByText(`Taught by ${name}`)).toBeVisible();
  await page.getByRole("link", { name: "See the round" }).click();
  await expect(title(page)).toHaveText(`${name} at Twenty Questions`);
  for (const seen of [host, page]) await expect(seen.locator("img, b, body script")).toHaveCount(0);
});

test("a round survives a reload and a reply whose answer is lost", async ({ people }) => {
  const page = await people.guest("Ann", "#/twenty?tree=starter");
  await expect(page.getByLabel("Tree")).toHaveValue("starter");
  await press(page, "I have one");
  await expect(title(page)).toHaveText("Is it an animal?");
  await page.keyboard.press("y");
  await expect(title(page)).toHaveText("Is it a mammal?");
  await page.reload();
  await expect(title(page)).toHaveText("Is it a mammal?");

  await page.route("**/api", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, "No");
  await expect(title(page)).toHaveText("Are you thinking of a shark?");
  await answer(page, "Take that back");
  await expect(title(page)).toHaveText("Is it a mammal?");

  await visit(page, "#/twenty");
  await page.getByRole("link", { name: "Go on with my last round" }).click();
  await expect(title(page)).toHaveText("Is it a mammal?");
});

test("a tab that is behind answers nothing, and another guest cannot play", async ({ people }) => {
  const page = await people.guest("Ann", "#/twenty?tree=starter");
  await expect(page.getByLabel("Tree")).toHaveValue("starter");
  await press(page, "I have one");
  await expect(title(page)).toHaveText("Is it an animal?");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await answer(other, "Yes");
  await answer(page, "No");
  await expect(page.getByText("The round has moved on")).toBeVisible();
  await expect(title(page)).toHaveText("Is it a mammal?");

  await page.getByRole("button", { name: "Yes" }).dblclick({ delay: 40 });
  await expect(title(page)).toHaveText("Are you thinking of a human?");
  await page.reload();
  await expect(title(page)).toHaveText("Are you thinking of a human?");

  const bob = await people.guest("Bob", "#/twenty/twenty-1");
  await expect(bob.getByText("That round is someone else’s.")).toBeVisible();
});

test("a forgiving round shows its suspects, and goes on when asked", async ({ people }) => {
  const page = await people.guest("Ann");
  await press(page, "I have one");
  await expect(page.getByText("Turn 1 of 20")).toBeVisible();
  for (const reply of ["Yes", "Probably", "No", "Don’t know", "No"]) await answer(page, reply);
  await expect(page.locator(".suspects li")).toHaveCount(5);
  await inspect(page, "round");

  const goOn = page.getByRole("button", { name: "Keep guessing" });
  while (!(await goOn.isVisible())) await answer(page, "No");
  await answer(page, "Keep guessing");
  await expect(page.getByRole("group", { name: "Your answer" })).toBeVisible();

  const thing = page.getByLabel("I was thinking of");
  const answers = page.getByRole("group", { name: "Your answer" }).getByRole("button");
  while (!(await thing.isVisible())) await answer(page, "No");
  await thing.fill("elefant");
  await answer(page, "Tell parlor");
  await expect(title(page)).toHaveText("Do you mean an elephant?");
  await expect(answers).toHaveCount(2);
  await answer(page, "No");
  await expect(page.getByText("Help me find its place.").first()).toBeVisible();
  await expect(answers).toHaveCount(5);
});
