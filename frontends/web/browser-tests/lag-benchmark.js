// Measures Snake through a slow network: where turns land, how long a tick takes, and its bytes on disk.
// docs/performance.md says how to run it.
//
// A bot in the page sees only what a player sees, which is where the head was last painted. It turns at
// random moments, and its turns are then compared with those in the log.

/** @typedef {{ cell: string, time: number }} SeenTurn */

import { existsSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { LAUNCH, SCREENS } from "./browser.js";
import { Parlor } from "./parlor.js";
import { SlowNetwork } from "./slow-network.js";

const [turns = 1000, tickMs = 140] = process.argv.slice(2).map(Number);
const SIDE = 30;
const BETWEEN_STALLS_MS = 15_000;
const STALL_MS = 2000;

/**
 * Runs in the page. It goes down and to the right by turns, so that the snake never meets itself.
 * @type {(options: { turns: number, side: number }) => Promise<SeenTurn[]>}
 */
async function steerByTheDrawnHead({ turns, side }) {
  let head = "";
  const { arc } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.arc = function (x, y, radius, ...angles) {
    // The painter's unit is a cell, and only the head is a whole cell wide.
    if (radius >= 0.5) head = String([x, y].map((at) => (Math.round(at) + side) % side));
    arc.call(this, x, y, radius, ...angles);
  };
  const wait = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const press = (/** @type {string} */ key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const seen = [];
  press("ArrowRight");
  while (!head) await wait(5);
  for (let turn = 0; turn <= turns; turn++) {
    const last = head;
    while (head === last) await wait(5);
    await wait(Math.random() * 400);
    // The wait after the last turn lets it be played.
    if (turn === turns) break;
    seen.push({ cell: head, time: performance.now() });
    press(turn % 2 === 0 ? "ArrowDown" : "ArrowRight");
  }
  press("Escape");
  return seen;
}

/** The cells in which a trail turns, with their places in it. @param {[number, number][]} trail */
function turnsOf(trail) {
  const isUpright = (/** @type {number} */ index) => trail[index][0] === trail[index - 1][0];
  const cells = trail.map((cell, index) => ({ cell: String(cell), index }));
  return cells.slice(1, -1).filter(({ index }) => isUpright(index) !== isUpright(index + 1));
}

const parlor = new Parlor();
const network = new SlowNetwork(() => 30 + 170 * Math.random());
const browser = await chromium.launch(LAUNCH);
async function logBytes() {
  // An idle parlor closes its log, which is then one file.
  while (existsSync(`${parlor.logFile}-wal`)) await sleep(100);
  return statSync(parlor.logFile).size;
}

try {
  await parlor.serve();
  const page = await browser.newPage(SCREENS.phone);
  const press = (/** @type {string} */ name) =>
    page.getByRole("button", { name, exact: true }).click();
  await page.goto(await network.inFrontOf(parlor.links.guest));
  await page.getByLabel("Your name").fill("Bot");
  await press("Join");
  await page.getByRole("navigation").waitFor();
  await page.goto(new URL(`#/snake?edges=wrap&tick=${tickMs}`, page.url()).href);
  const bytesBefore = await logBytes();
  await press("Play");
  await page.locator(".hint").waitFor();

  const stalls = setInterval(() => network.stall(STALL_MS), BETWEEN_STALLS_MS).unref();
  const seen = await page.evaluate(steerByTheDrawnHead, { turns, side: SIDE });
  clearInterval(stalls);
  await press("Give up");
  await page.getByRole("heading", { name: "Quit" }).waitFor();
  const bytes = (await logBytes()) - bytesBefore;

  const { trail, summary } = await parlor.call("snake.reel", { game: "snake-1" });
  const played = turnsOf(trail);
  const right = seen.filter(({ cell }, nth) => cell === played[nth]?.cell).length;
  const last = Math.min(seen.length, played.length) - 1;
  const tookMs = (seen[last].time - seen[0].time) / (played[last].index - played[0].index);
  console.log(`Turns in the right cell: ${right} of ${turns}`);
  console.log(`Time of a tick ÷ its setting: ${(tookMs / tickMs).toFixed(3)}`);
  console.log(`Bytes a tick: ${(bytes / summary.ticks).toFixed(1)}, over ${summary.ticks} ticks`);
} finally {
  await browser.close();
  network.close();
  await parlor.close();
}
