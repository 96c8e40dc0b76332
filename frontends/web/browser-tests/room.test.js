// The host's page, and the list of games.

import { readFileSync } from "node:fs";
import { BAT, confirm, expect, inspect, press, test, title, visit } from "./fixtures.js";

test("the host undoes a lesson, and then all of a guest's", async ({ parlor, people }) => {
  const host = await people.host();
  const knows = (/** @type {string} */ thing) =>
    parlor.run(["twenty", "show", "starter"]).includes(thing);
  await expect(host.getByText("Nobody has joined yet.")).toBeVisible();
  await inspect(host, "room-empty");
  await host.getByLabel("Offered first").selectOption("starter");
  await people.guest("Ann");
  parlor.teach("Ann", BAT);
  parlor.teach("Ann", ["n", "y", "n", "oak", "Is it a tree?", "y"]);
  parlor.teach("Bob", ["n", "n", "n", "piano", "Can you play a tune on it?", "y"]);
  await expect(host.getByText("2 lessons · 2 rounds")).toBeVisible();
  await expect(host.getByRole("button", { name: "Undo: piano" })).toBeVisible();

  await press(host, "Undo: bat");
  await confirm(host, "Undo");
  await expect(host.getByRole("button", { name: /^Bring back/ })).toBeVisible();
  expect(knows("bat")).toBe(false);
  await inspect(host, "room");
  await host.getByRole("button", { name: /^Bring back/ }).click();
  await confirm(host, "Bring back");
  await expect(host.getByRole("button", { name: "Undo: bat" })).toBeVisible();
  expect(knows("bat")).toBe(true);

  await press(host, "Undo all: Ann");
  await expect(host.getByRole("dialog")).toContainText("oak");
  await confirm(host, "Undo all");
  await expect.poll(() => ["bat", "oak", "piano"].filter(knows)).toEqual(["piano"]);
  const retraction = host
    .getByRole("listitem")
    .filter({ hasText: "Took back one player’s work" })
    .first();
  await retraction.getByRole("button", { name: /^Bring back/ }).click();
  await confirm(host, "Bring back");
  await expect.poll(() => ["bat", "oak", "piano"].every(knows)).toBe(true);
});

test("a lesson in another tree is listed, and follows its mending", async ({ parlor, people }) => {
  await parlor.offer("things");
  const host = await people.host();
  parlor.teach("Ann", BAT);
  const lesson = host.getByRole("listitem").filter({ hasText: "Can it fly?" });
  await expect(lesson).toContainText("in starter");
  await expect(host.getByText("1 lesson · 1 round")).toBeVisible();

  await press(host, "Reword: bat");
  await host.getByLabel("The thing").fill("fruit bat");
  await confirm(host, "Reword");
  await expect(lesson).toContainText("fruit bat");
  parlor.run(["twenty", "remove", "starter", "fruit bat"]);
  await expect(host.getByText("A lesson that was taken away")).toBeVisible();

  await visit(host, "#/tree/starter");
  await expect(host.getByText("A thing was removed")).toBeVisible();
});

test("the list of lessons goes back to the first", async ({ parlor, people }) => {
  parlor.teach("Ann", BAT);
  for (let number = 0; number < 20; number++) {
    parlor.run(["twenty", "new", `topic ${number}`, "owl"]);
  }
  const host = await people.host();
  await press(host, "Show older");
  await expect(host.getByRole("button", { name: "Undo: bat" })).toBeVisible();
  await expect(host.getByRole("button", { name: "Show older" })).toBeHidden();
});

test("the host sends a guest away and closes the door", async ({ parlor, people }) => {
  const [host, ann] = [await people.host(), await people.guest("Ann")];
  await expect(host.getByLabel("The guests’ link", { exact: true })).toHaveValue(
    parlor.links.guest,
  );
  await press(host, "Close the door");
  await press(host, "Send away: Ann");
  await confirm(host, "Send away");
  await expect(title(ann)).toHaveText("You need an invitation");

  await ann.goto(parlor.links.guest);
  await ann.getByLabel("Your name").fill("Ann again");
  await press(ann, "Join");
  await expect(ann.getByRole("alert")).toHaveText("The host has closed the door.");
});

test("a tree is made, uploaded and downloaded, and guests are offered it", async ({
  parlor,
  people,
}) => {
  const [host, ann] = [await people.host(), await people.guest("Ann")];
  await press(host, "New");
  await host.getByLabel("Its name").fill("fruit/nuts?");
  await host.getByLabel("The first thing").fill("apple");
  await host.getByLabel("Rounds open with").fill("a fruit");
  await press(host, "Plant it");
  await expect(title(ann)).toHaveText("Think of a fruit");

  const pets = "Q:\nDoes it bark?\nA:\ndog\nA:\ncat\n";
  await press(host, "Upload");
  await host
    .getByLabel("A tree file")
    .setInputFiles(parlor.file("pets.txt", "Q:\nDoes it bark?\n"));
  await confirm(host, "Upload");
  await expect(host.getByRole("alert")).not.toBeEmpty();
  await host.getByLabel("A tree file").setInputFiles(parlor.file("whole.txt", pets));
  await confirm(host, "Upload");
  await expect(ann.getByLabel("Tree")).toHaveValue("pets");

  await expect(host.getByLabel("Offered first")).toHaveValue("pets");
  await press(host, "Download");
  const [download] = await Promise.all([host.waitForEvent("download"), confirm(host, "Download")]);
  expect(readFileSync(await download.path(), "utf8")).toBe(pets);
});

test("an upload that can be read in two ways asks which", async ({ parlor, people }) => {
  const host = await people.host();
  await press(host, "Upload");
  const table = parlor.file("homes.csv", "id,habitat,wet\nc1,sea,1\nc2,sea,1\nc3,sky,0\n");
  await host.getByLabel("A tree file").setInputFiles(table);
  await confirm(host, "Upload");
  await host
    .getByLabel("How should it be read?")
    .selectOption({ label: 'Use names such as "sea"' });
  await confirm(host, "Upload");
  await expect(host.getByText('names in column "habitat"')).toBeVisible();
});

test("a round from the command line is listed, replayed and downloaded", async ({
  parlor,
  people,
}) => {
  const host = await people.host("#/games");
  await expect(host.getByText("Nothing has been played yet.")).toBeVisible();
  parlor.run(["--player", "Cy", "snake", "play", "--moves", "DDD"]);
  parlor.teach("Bob", BAT);
  await expect(host.getByRole("link", { name: /won in 3 turns/ })).toBeVisible();
  await inspect(host, "games");
  await host.getByRole("link", { name: /won in 3 turns/ }).click();
  await expect(host.getByText("Is it a mammal?")).toBeVisible();
  await inspect(host, "replay-round");
  await visit(host, "#/games/twenty-1?at=1");
  await expect(host.getByText("Is it a mammal?")).toBeHidden();

  const [download] = await Promise.all([host.waitForEvent("download"), press(host, "Download")]);
  expect(parlor.run(["--db", "friend.db", "import", await download.path()])).toContain("twenty-1");
});
