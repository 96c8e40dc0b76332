// Photographs the real pages for the README: `npm run picture`, after `cargo build`.

/** @import { Page } from "@playwright/test" */

import { fileURLToPath } from "node:url";
import { chromium, expect } from "@playwright/test";
import { LAUNCH, SCREENS } from "./browser.js";
import { Parlor } from "./parlor.js";

const PICTURE = fileURLToPath(new URL("../../../docs/pictures/web.png", import.meta.url));
const LESSONS = [
  ["y", "y", "n", "bat", "Can it fly?", "y"],
  ["y", "n", "n", "owl", "Does it have feathers?", "y"],
  ["n", "y", "n", "oak", "Is it a tree?", "y"],
  ["n", "n", "n", "piano", "Can you play a tune on it?", "y"],
];

/** @type {(options: import("@playwright/test").BrowserContextOptions, place: string) => Promise<Page>} */
async function open(options, place) {
  const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
  await page.goto(parlor.links.host);
  await page.getByRole("navigation").waitFor();
  await page.goto(new URL(place, page.url()).href);
  return page;
}

async function round() {
  const page = await open(SCREENS.phone, "#/twenty?tree=animals");
  await page.getByRole("button", { name: "I have one" }).tap();
  for (const [index, name] of ["No", "Yes", "No", "Yes", "Yes"].entries()) {
    await page.getByRole("button", { name, exact: true }).tap();
    await page.getByText(`Turn ${index + 2} of 20`).waitFor();
  }
  return page;
}

async function snake() {
  const [{ game }] = parlor.rows("snake", "auto", "--size", "12x12", "--seed", "7");
  const page = await open({ ...SCREENS.phone, colorScheme: "dark" }, `#/games/${game}?at=420`);
  await page.getByRole("slider").waitFor();
  return page;
}

async function tree() {
  const page = await open({ viewport: { width: 1200, height: 720 } }, "#/tree/starter?find=owl");
  await expect(page.getByText("Taught by")).toBeVisible();
  return page;
}

/** @param {Page} page */
const asImage = async (page) =>
  `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;

const parlor = new Parlor();
const browser = await chromium.launch(LAUNCH);
try {
  await parlor.serve();
  for (const [index, replies] of LESSONS.entries()) parlor.teach(`pupil ${index + 1}`, replies);
  const images = [];
  for (const scene of [round, tree, snake]) images.push(await asImage(await scene()));
  const sheet = await browser.newPage({ viewport: { width: 1968, height: 720 } });
  await sheet.setContent(`<style>
    body { display: flex; gap: 24px; margin: 0 }
    img { border-radius: 16px }
  </style>${images.join("")}`);
  await sheet.screenshot({ path: PICTURE, omitBackground: true });
} finally {
  await browser.close();
  await parlor.close();
}
