// The ordinary ways in which a lesson goes wrong: a double tap, a typo, a reload, a slow network.

/** @import { Page } from "@playwright/test" */

import {
  answer,
  BAT,
  confirm,
  expect,
  installClock,
  press,
  stall,
  test,
  title,
  visit,
} from "./fixtures.js";

/** Starts a round on `starter`, and gives it some answers. @type {(page: Page, ...replies: string[]) => Promise<void>} */
async function play(page, ...replies) {
  await visit(page, "#/twenty?tree=starter");
  await expect(page.getByLabel("Tree")).toHaveValue("starter");
  await press(page, "I have one");
  await expect(title(page)).toHaveText("Is it an animal?");
  for (const reply of replies) await answer(page, reply);
}

/**
 * Taps a button, and the same spot again just after `appears` has appeared. The page's clock stands
 * still in between, so a slow machine cannot make a slow tap of it.
 * @type {(page: Page, name: string, appears: string | RegExp) => Promise<void>}
 */
async function tapTwice(page, name, appears) {
  const button = page.getByRole("button", { name, exact: true }).last();
  await button.hover();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  const tap = () => page.mouse.down().then(() => page.mouse.up());
  await tap();
  await expect(page.getByText(appears).first()).toBeVisible();
  await page.clock.runFor(300);
  await tap();
  await page.clock.resume();
}

test("a second tap acts on no screen that follows the first", async ({ parlor, people }) => {
  const page = await people.guest("Ann");
  await installClock(page);
  await visit(page, "#/twenty?tree=starter");
  await expect(page.getByLabel("Tree")).toHaveValue("starter");
  await tapTwice(page, "I have one", "Is it an animal?");
  await tapTwice(page, "Yes", "Is it a mammal?");
  await tapTwice(page, "Yes", "Are you thinking of a human?");
  await answer(page, "No");
  await page.getByLabel("I was thinking of").fill("bat");
  await tapTwice(page, "Tell parlor", "Your question");
  await page.getByLabel("Your question").fill("Can it fly?");
  await tapTwice(page, "Teach it", "New question: Can it fly?");
  await tapTwice(page, "Yes", "Your round");
  await expect(title(page)).toContainText("bat");
  expect(parlor.rows("games").map(({ result }) => result)).toEqual(["the player won in 3 turns"]);
  expect(parlor.run(["replay", "last"])).not.toContain("took that back");

  await visit(page, "#/ask");
  await press(page, "Start asking");
  await tapTwice(page, "Hint (1 turn)", "Turn 2 of 20");
  await tapTwice(page, "I give up", "Give up?");
  await tapTwice(page, "Tell me", "My game");
  await expect(title(page)).toContainText("I win");
  expect(parlor.rows("games").at(-1).result).toBe("parlor won in 1 turn");
});

test("a lesson's texts outlast a refusal, taking back, a rival and a restart", async ({
  parlor,
  people,
}) => {
  const page = await people.guest("Ann");
  await play(page, "Yes", "Yes", "No");
  const thing = page.getByLabel("I was thinking of");
  const question = page.getByLabel("Your question");
  await thing.fill("   ");
  await press(page, "Tell parlor");
  await thing.fill("wale");
  await press(page, "Keep my secret");
  await confirm(page, "Cancel");
  await answer(page, "Tell parlor");
  await question.fill("Is it a mammal?");
  await answer(page, "Teach it");
  await expect(question).toHaveValue("Is it a mammal?");

  await question.fill("Does it swimm?");
  await answer(page, "Take that back");
  await expect(thing).toHaveValue("wale");
  await thing.fill("whale");
  await answer(page, "Tell parlor");
  await answer(page, "Teach it");
  await answer(page, "Take that back");
  await expect(question).toHaveValue("Does it swimm?");

  await question.fill("Does it swim?");
  await parlor.kill();
  await press(page, "Teach it");
  await expect(page.getByText("Connection lost")).toBeVisible();
  await parlor.serve();
  await page.reload();
  await answer(page, "Teach it");
  parlor.teach("Bob", BAT);
  await answer(page, "Yes");
  while (!(await page.getByText("Your round").isVisible())) {
    await answer(page, (await question.isVisible()) ? "Teach it" : "No");
  }
  expect(parlor.run(["twenty", "export", "starter"])).toContain("Does it swim?");
});

test("a name, a dialog and a tree's text outlast a reload", async ({ parlor, people }) => {
  const page = await people.open(parlor.links.guest);
  await page.getByLabel("Your name").fill("Ann");
  await page.reload();
  await press(page, "Join");
  await page.getByRole("link", { name: "Shelf" }).click();
  await press(page, "Start from one thing");
  await page.getByLabel("Its name").fill("dogs");
  await page.reload();
  await press(page, "Start from one thing");
  await expect(page.getByLabel("Its name")).toHaveValue("dogs");
  await confirm(page, "Cancel");
  await press(page, "Start from one thing");
  await expect(page.getByLabel("Its name")).toHaveValue("");

  await visit(page, "#/write");
  await page.getByLabel("The tree as text").fill("A: pug");
  await page.getByLabel("Its name").fill("pets");
  await page.reload();
  await press(page, "Plant it");
  await expect(title(page)).toHaveText("pets");
});

test("a question outlasts a hint, a reload and the answer to the last", async ({ people }) => {
  const page = await people.guest("Ann", "#/ask");
  await press(page, "Start asking");
  const question = page.getByLabel("Your question");
  await question.fill("is it alive");
  await answer(page, "Hint (1 turn)");
  await page.reload();
  await expect(question).toHaveValue("is it alive");
  const release = await stall(page, "twenty.ask");
  await press(page, "Ask");
  await expect(question).toBeFocused();
  await question.fill("is it red");
  release();
  await expect(page.getByRole("listitem").filter({ hasText: "alive" })).toBeVisible();
  await expect(question).toHaveValue("is it red");
});

test("a hung reply says so, and a game that starts late takes nobody away", async ({ people }) => {
  const page = await people.guest("Ann");
  await play(page);
  const releaseReply = await stall(page, "twenty.reply");
  await press(page, "Yes");
  const waiting = page.getByText("Still waiting for parlor");
  await expect(waiting).toBeVisible();
  releaseReply();
  await expect(title(page)).toHaveText("Is it a mammal?");
  await expect(waiting).toBeHidden();

  await visit(page, "#/twenty");
  const releaseStart = await stall(page, "twenty.start");
  await press(page, "I have one");
  await expect(waiting).toBeVisible();
  await page.getByRole("link", { name: "Replays" }).click();
  await expect(title(page)).toHaveText("Replays");
  releaseStart();
  await expect(page.getByText("twenty-2")).toBeVisible();
  await expect(title(page)).toHaveText("Replays");
});

test("a prompt that the host takes away can be passed over", async ({ parlor, people }) => {
  parlor.teach("Bob", BAT);
  const page = await people.guest("Ann");
  await play(page, "Yes", "Yes");
  await expect(title(page)).toHaveText("Can it fly?");
  parlor.run(["undo"]);
  await expect(title(page)).toHaveText("The host has taken this one away.");
  await answer(page, "Go on");
  await expect(title(page)).toHaveText("Are you thinking of a human?");
});

test("no message is in the words of the log or of a parser", async ({ parlor, people }) => {
  parlor.teach("Bob", BAT);
  const page = await people.host();
  const jargon = /event|column|expected|deserial|variant|URI|`/i;
  const links = ["tree/starter?at=999", "tree/starter?at=1.5", "tree/%", "tree/%20", "shelf/%20"];
  for (const place of [...links, "games?kind=x", "games/x", "twenty/x", "ask/twenty-1"]) {
    await visit(page, "#/");
    await expect(title(page)).toContainText("What shall we play");
    await visit(page, `#/${place}`);
    await expect(title(page)).not.toContainText("What shall we play");
    await expect(page.getByRole("main")).not.toContainText(jargon);
  }

  await visit(page, "#/shelf/starter");
  const undo = page.getByRole("button", { name: /^Undo: learned/ });
  await undo.click();
  await expect(page.getByRole("dialog")).toBeVisible();
  parlor.run(["undo"]);
  await confirm(page, "Undo");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(
    "That change is already undone.",
  );
  await confirm(page, "Cancel");

  parlor.run(["redo"]);
  parlor.run(["twenty", "import", "starter", parlor.file("cat.txt", "A: cat"), "--replace"]);
  await expect(page.getByText("Imported 1 thing")).toBeVisible();
  await undo.click();
  await expect(
    page.getByText("The tree has been replaced since, so undo that first."),
  ).toBeVisible();
});

test("a letter key works on a keyboard of another alphabet", async ({ people }) => {
  const page = await people.guest("Ann");
  await play(page);
  await page.locator("body").dispatchEvent("keydown", { key: "н", code: "KeyY" });
  await expect(title(page)).toHaveText("Is it a mammal?");
});
