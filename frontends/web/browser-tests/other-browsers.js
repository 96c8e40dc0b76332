// Plays the main flows in Firefox and in WebKit: `xvfb-run npm run other-browsers [NAME...]`.
//
// It needs `firefox-esr`, `geckodriver` and `webkit2gtk-driver`, so it is not among the tests. If
// SCREENSHOTS names a folder, it leaves a picture of each flow's end there.

import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import { Parlor } from "./parlor.js";
import { Browser, DRIVERS } from "./webdriver.js";

const ANIMATION_MS = 1500;
// WebDriver's codes for keys.
const ENTER = "\uE007";
const ARROW_UP = "\uE013";

/** They run in this order, on one log. @type {Record<string, (browser: Browser, parlor: Parlor) => Promise<void>>} */
const FLOWS = {
  async joining(browser, parlor) {
    await parlor.offer("starter");
    await browser.open(parlor.links.guest);
    await browser.type("Your name", "Ann");
    await browser.press("Join");
    await browser.sees("Think of");
    expect(await browser.run("return document.body.innerText")).not.toContain("too old");
  },

  async lesson(browser) {
    await browser.press("I have one");
    await browser.press("How it works");
    await browser.sees("Q:Is it a mammal?");
    await browser.key("y");
    await browser.sees(/turn 2 of 20/i);
    await browser.press("Yes");
    await browser.sees("Are you thinking of a human?");
    await browser.press("No");
    await browser.type("I was thinking of", "bat");
    await browser.reload();
    await browser.press("Tell parlor");
    await browser.type("Your question", "Can it fly?");
    await browser.press("Teach it");
    await browser.press("Yes");
    await browser.sees("A:bat");
  },

  async odds(browser) {
    await browser.go("#/twenty?tree=things");
    await browser.sees(/I know [\d,]{5} things/);
    await browser.press("I have one");
    await browser.press("Probably not");
    await browser.sees(/turn 2 of 20.*\d%/is);
  },

  async asking(browser) {
    await browser.go("#/ask?tree=things");
    await browser.press("Start asking");
    await browser.type("Your question", "is it alive");
    await browser.press("Ask");
    await browser.sees(/turn 2 of 20/i);
    await browser.press("I give up");
    await browser.press("Tell me");
    await browser.sees("suspects left");
  },

  async snake(browser, parlor) {
    await browser.go("#/snake?seed=1");
    await browser.press("Play");
    await browser.press("How it works");
    await browser.sees(/head/i);
    await browser.key(ARROW_UP);
    await browser.sees("Hit the wall");
    await browser.sees("Race");
    expect(parlor.rows("snake", "scores")).toMatchObject([{ player: "Ann", ticks: 5 }]);
  },

  async languages(browser) {
    await browser.go("#/languages");
    await browser.type("Your text", "Guten Morgen, wie geht es dir heute?");
    await browser.sees("German");
    await browser.press("How it works");
    await browser.sees("How often");
  },

  async tree(browser) {
    await browser.go("#/tree/starter?find=bat");
    await browser.sees("Taught by Ann");
  },

  async replays(browser) {
    await browser.go("#/games");
    await browser.type("Search by thing or player", "bat");
    await browser.press("Bat");
    await browser.sees("Step 8 of 8");
  },

  async shelf(browser) {
    await browser.go("#/write");
    await browser.type("Its name", "pets");
    await browser.type("The tree as text", ["Q: Does it bark?", "A: dog", "A: cat"].join(ENTER));
    await browser.press("Plant it");
    await browser.sees("Imported 2 things");
  },

  async room(browser, parlor) {
    await browser.open(parlor.links.host);
    await browser.sees("Scan to join");
    await browser.press("Undo: bat");
    await browser.sees("Undo this change?");
    await browser.press("Undo");
    await browser.sees("Bring back");
  },
};

/** @param {keyof typeof DRIVERS} name */
async function playAll(name) {
  const parlor = new Parlor();
  const browser = new Browser();
  try {
    await parlor.serve();
    console.log(await browser.start(DRIVERS[name]));
    for (const [flow, play] of Object.entries(FLOWS)) {
      try {
        await play(browser, parlor);
        expect(await browser.run("return faults.splice(0)")).toEqual([]);
        console.log(`  ok      ${flow}`);
      } catch (error) {
        console.log(`  FAILED  ${flow}\n${error}`);
        process.exitCode = 1;
      }
      if (!process.env.SCREENSHOTS) continue;
      await setTimeout(ANIMATION_MS);
      const picture = await browser.send("GET", "/screenshot");
      writeFileSync(`${process.env.SCREENSHOTS}/${name}-${flow}.png`, picture, "base64");
    }
  } finally {
    await Promise.allSettled([browser.stop(), parlor.close()]);
  }
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(DRIVERS)) {
  await playAll(/** @type {keyof typeof DRIVERS} */ (name));
}
