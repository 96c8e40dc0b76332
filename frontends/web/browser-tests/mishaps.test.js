// The Room and the Tree when a list moves, the network drops, or the whole class loses its seats.

import { BAT, confirm, expect, installClock, press, test } from "./fixtures.js";

const OAK = ["n", "y", "n", "oak", "Is it a tree?", "y"];

test("a lesson that arrives does not move the Undo that the host aims at", async ({
  parlor,
  people,
}) => {
  parlor.teach("Ann", BAT);
  const host = await people.host();
  await installClock(host);
  const undo = host.getByRole("button", { name: "Undo: bat" });
  await undo.hover();
  await host.clock.pauseAt(await host.evaluate(() => Date.now() + 1000));
  const list = host.getByRole("list").filter({ has: undo });
  const place = await undo.boundingBox();
  const fetched = (/** @type {string} */ command) =>
    host.waitForResponse((it) => it.request().postData()?.includes(command) ?? false);
  const refreshes = [fetched("room.changes"), fetched("room.people")];
  parlor.teach("Bob", OAK);
  await Promise.all(refreshes);
  // The page has used those replies by the time that it gets a later one.
  await host.evaluate(() => fetch("/").then((it) => it.text()));
  expect(await undo.boundingBox()).toEqual(place);
  await expect(list.getByRole("listitem").first()).toContainText("bat");
  await host.clock.resume();
  await expect(list.getByRole("listitem").first()).toContainText("oak");
  await expect(host.getByText("Bob", { exact: true }).first()).toBeVisible();
});

test("a menu or the slider does not keep a change that failed", async ({ parlor, people }) => {
  await parlor.offer("starter");
  parlor.teach("Ann", BAT);
  const host = await people.host();
  const menu = host.getByLabel("Offered first to everyone");
  await expect(menu).toHaveValue("starter");
  const bob = await people.guest("Bob", "#/tree/starter");
  await expect(bob.getByText("5 things, 4 questions")).toBeVisible();

  await parlor.kill();
  await menu.selectOption("animals");
  await bob.getByRole("slider").press("Home");
  await expect(menu).toHaveValue("starter");
  await expect(bob.getByRole("slider")).toHaveAttribute("aria-valuetext", /Ann taught “bat”/);
  await expect(bob.getByText("5 things, 4 questions")).toBeVisible();
});

test("the host lets the whole class back in", async ({ parlor, people }) => {
  await parlor.offer("starter");
  await people.guest("Ann");
  await people.guest("Bob");
  const host = await people.host();
  await press(host, "Let everyone back in");
  await confirm(host, "Let them in");
  await expect(host.getByText("may come back")).toHaveCount(2);
  await people.guest("Ann");
  await people.guest("Bob");
  await expect(host.getByText("may come back")).toHaveCount(0);
  await expect(host.getByText("2 guests with a seat")).toBeVisible();
});
