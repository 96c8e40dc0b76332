// The picture of a tree.

import { BAT, expect, inspect, press, test, title } from "./fixtures.js";

const OAK = ["n", "y", "n", "oak", "Is it a tree?", "y"];

/** A tree that finds each number from `low` up to `high`. @type {(low: number, high: number) => string} */
function numbers(low, high) {
  const middle = Math.floor((low + high) / 2);
  if (low === high) return `A:\nnumber ${low}\n`;
  return `Q:\nIs it above ${middle}?\n${numbers(middle + 1, high)}${numbers(low, middle)}`;
}

test("it stops showing a text that the command line redacts", async ({ parlor, people }) => {
  const page = await people.guest("Ann", "#/tree/starter");
  await expect(page.getByText("4 things, 3 questions")).toBeVisible();
  parlor.teach("Bob", BAT);
  await expect(page.getByText("Bob taught “bat”")).toBeVisible();
  parlor.run(["redact", "Bob", "--in-place"]);
  await expect(page.getByText("[redacted] taught “bat”")).toBeVisible();
});

test("it grows with the command line's lessons, and the slider goes back", async ({
  parlor,
  people,
}) => {
  const page = await people.guest("Ann", "#/tree/starter");
  await expect(page.getByText("4 things, 3 questions")).toBeVisible();
  parlor.teach("Bob", BAT);
  parlor.teach("Cy", OAK);
  await expect(page.getByText("6 things, 5 questions")).toBeVisible();
  await inspect(page, "tree");

  await page.getByRole("slider").press("ArrowLeft");
  await expect(page.getByText("5 things, 4 questions")).toBeVisible();
  await expect(page).toHaveURL(/at=\d+/);
  await page.reload();
  await expect(page.getByText("Bob taught “bat”")).toBeVisible();
  await page.getByRole("searchbox").fill("BAT");
  await expect(page.getByText("Taught by Bob")).toBeVisible();
  await expect(page.getByRole("link", { name: "See the round" })).toHaveCount(0);

  await press(page, "Play");
  await expect(page.getByText("6 things, 5 questions")).toBeVisible();
});

test("a search forgives case and accents, in the past too", async ({ parlor, people }) => {
  parlor.teach("Bob", ["y", "y", "n", "Strauß", "Did it write waltzes?", "y"]);
  parlor.run(["twenty", "reword", "starter", "shark", "café"]);
  const page = await people.guest("Ann", "#/tree/starter");
  await page.getByRole("searchbox").fill("cafe");
  await expect(page.getByRole("heading", { name: "café" })).toBeVisible();
  await page.getByRole("slider").press("ArrowLeft");
  await page.getByRole("searchbox").fill("strauss");
  await expect(page.getByRole("heading", { name: "Strauß" })).toBeVisible();
});

test("it is walked by keyboard, and the host mends it", async ({ parlor, people }) => {
  const page = await people.host("#/tree/starter");
  const selected = page.getByRole("complementary").getByRole("heading", { level: 2 });
  const picture = page.getByRole("application");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft", "ArrowDown", "ArrowDown"]) {
    await picture.press(key);
  }
  await expect(selected).toHaveText("carrot");
  await press(page, "Reword");
  await page.getByLabel("New wording").fill("parsnip");
  await inspect(page, "dialog");
  await page.keyboard.press("Enter");
  await expect(selected).toHaveText("parsnip");
  await press(page, "Remove");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("3 things, 2 questions")).toBeVisible();
  expect(parlor.run(["twenty", "show", "starter"])).not.toContain("parsnip");
});

test("10,000 leaves can be unfolded, searched and printed", async ({ parlor, people }) => {
  parlor.run(["twenty", "import", "numbers", parlor.file("numbers.txt", numbers(1, 10_000))]);
  const page = await people.guest("Ann", "#/tree/numbers");
  await expect(title(page)).toHaveText("numbers");
  await press(page, "Unfold all");
  await inspect(page, "tree-whole");
  await page.getByRole("searchbox").fill("number 7777");
  await expect(page.getByRole("heading", { name: "number 7777" })).toBeVisible();
  await inspect(page, "tree-found");

  const printed = await page.evaluate(() => {
    dispatchEvent(new Event("beforeprint"));
    const parts = [...document.querySelectorAll(".paper section")];
    const things = [...document.querySelectorAll(".paper em")].map((it) => it.textContent);
    const longest = Math.max(...parts.map((part) => part.querySelectorAll("li").length));
    return { things: new Set(things).size, longest };
  });
  expect(printed.things).toBe(10_000);
  expect(printed.longest).toBeLessThan(50);
});

test("the tree that ships opens legibly", async ({ people }) => {
  const page = await people.guest("Ann", "#/tree");
  await expect(title(page)).toHaveText("things");
  await inspect(page, "tree-shipped");
});
