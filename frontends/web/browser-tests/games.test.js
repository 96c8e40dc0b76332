// The list of games, and the page that the guide to adding a game shows.

import { readFileSync } from "node:fs";
import { BAT, expect, inspect, press, test, title, visit } from "./fixtures.js";

const read = (/** @type {string} */ path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("each of core's games is listed, and has a card and a tab", async ({ parlor, people }) => {
  const kinds = JSON.parse(parlor.run(["web", "--schema"])).Player.$defs.GameKind.oneOf;
  const page = await people.guest("Ann", "#/");
  /** @type {Record<string, { title: string, tab: string, within?: string }>} */
  const games = await page.evaluate(
    async (path) => (await import(path)).GAMES,
    "/scripts/games.js",
  );
  expect(Object.keys(games)).toEqual(kinds.map((/** @type {{ const: string }} */ it) => it.const));

  for (const { title: name, tab: own, within } of Object.values(games)) {
    const tab = within ? games[within].tab : own;
    await visit(page, "#/");
    await page.getByRole("main").getByRole("heading", { name, exact: true }).click();
    const current = page.getByRole("navigation").getByRole("link", { name: tab, exact: true });
    await expect(current).toHaveAttribute("aria-current", "page");
    await expect(title(page)).not.toHaveText(/Oh dear|What shall we play/);
  }
});

test("the replays are searched by thing and player, and reach the oldest", async ({
  parlor,
  people,
}) => {
  parlor.teach("Zoë", BAT);
  parlor.teach("Bob", Array(60).fill(["y", "n", "y", "y"]).flat().slice(0, -1));
  const page = await people.host("#/games");
  const rows = page.getByRole("listitem");
  await expect(rows).toHaveCount(50);
  await press(page, "Show older");
  await expect(rows).toHaveCount(61);
  await expect(page.getByRole("button", { name: "Show older" })).toBeHidden();

  await page.getByRole("searchbox").fill("zoe ba");
  await expect(rows).toHaveText([/^Bat.*Zoë.*The player won in 3 turns/]);
  await inspect(page, "games-search");
  await expect(page).toHaveURL(/search=zoe/);
  await page.reload();
  await expect(rows).toHaveCount(1);
  parlor.run(["twenty", "remove", "starter", "bat"]);
  await expect(page.getByRole("main")).toContainText("No game has that thing or player.");
});

// The program has Nim only in core's tests, so a stand-in answers its commands here.
test("the guide's page for Nim plays, and goes on after a reload", async ({ people }) => {
  const guide = read("../../../docs/adding-a-game.md");
  const [entry, script] = [...guide.matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]);
  const list = read("../pages/scripts/games.js").replace("GAMES = {", `GAMES = {${entry}`);
  let matches = 0;

  const page = await people.guest("Ann", "#/");
  const contentType = "text/javascript";
  await page.route("**/scripts/games.js", (route) => route.fulfill({ body: list, contentType }));
  await page.route("**/nim/page.js", (route) => route.fulfill({ body: script, contentType }));
  await page.route("**/api", (route) => {
    const { command, args } = route.request().postDataJSON();
    if (command === "nim.start") matches = args.matches;
    if (command === "nim.take") matches -= args.matches;
    const ok = command === "nim.start" ? "nim-1" : { matches, most_to_take: 3 };
    return route.fulfill({ json: { ok } });
  });
  await page.reload();
  await page.getByRole("heading", { name: "Nim" }).click();
  await press(page, "New game");
  await press(page, "Take 3");
  await expect(page.getByText("18 matchsticks left")).toBeVisible();
  await page.reload();
  await expect(page.getByText("18 matchsticks left")).toBeVisible();
});
