// Times the opening of each page as the host, on logs of several sizes. docs/performance.md says how to run it.

import { copyFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { LAUNCH, SCREENS } from "./browser.js";
import { Parlor } from "./parlor.js";

const logs = process.argv.slice(2);
const TURNS = 3;
/** The tree and the games are those that `bench/commands` puts in its logs. */
const PLACES = [
  "twenty?tree=t",
  "ask",
  "snake",
  "languages",
  "tree/t",
  "shelf",
  "shelf/t",
  "write",
  "games",
  "games/twenty-1",
  "games/ask-1",
  "games/snake-1",
  "scores",
  "room",
  "room/report",
  "room/audit",
  "",
];

/** Runs in the page. Gives the milliseconds until it is painted. @param {string} place */
async function open(place) {
  const start = performance.now();
  const frame = () => new Promise(requestAnimationFrame);
  await new Promise((changed) => {
    addEventListener("hashchange", changed, { once: true });
    location.hash = `#/${place}`;
  });
  while (document.querySelector("main.leaving")) await frame();
  await frame();
  return performance.now() - start;
}

/** The best time for each place. @param {string} log */
async function timeEachPage(log) {
  const parlor = new Parlor();
  copyFileSync(log, parlor.logFile);
  const best = PLACES.map(() => Number.POSITIVE_INFINITY);
  try {
    await parlor.serve();
    const page = await browser.newPage(SCREENS.desktop);
    await page.goto(parlor.links.host);
    await page.getByRole("heading", { level: 1 }).waitFor();
    for (let turn = 0; turn < TURNS; turn += 1) {
      for (const [index, place] of PLACES.entries()) {
        best[index] = Math.min(best[index], await page.evaluate(open, place));
      }
    }
    await page.close();
  } finally {
    await parlor.close();
  }
  return best;
}

const browser = await chromium.launch(LAUNCH);
const columns = [];
for (const log of logs) columns.push(await timeEachPage(log));
await browser.close();
console.log(`| Page | ${logs.join(" | ")} |\n|---|${"--:|".repeat(logs.length)}`);
for (const [index, place] of PLACES.entries()) {
  console.log(`| #/${place} | ${columns.map((it) => it[index].toFixed(0)).join(" | ")} |`);
}
