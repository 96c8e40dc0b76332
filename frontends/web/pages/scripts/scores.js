// The high scores of all the games, side by side.

import { rankingPanels } from "./ask/standings.js";
import { call } from "./server/api.js";
import { watch } from "./server/news.js";
import { HighScores } from "./snake/scores.js";
import { settingsFor, settingsMenus } from "./snake/settings.js";
import { pageHead, panel } from "./ui/blocks.js";
import { el } from "./ui/dom.js";
import { livePart } from "./ui/live.js";
import { coalesced } from "./ui/tasks.js";

const PLACES_SHOWN = 10;

/** @param {import("./ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const settings = settingsFor(query);
  const snake = new HighScores(settings);
  const menus = settingsMenus(settings, (chosen) => snake.show(chosen));
  const questions = livePart();
  const refresh = coalesced(async () => {
    questions.show(rankingPanels, await call("twenty.scores", { top: PLACES_SHOWN }));
  });
  await refresh();
  watch("rankings", refresh, signal);
  watch("scores", snake.refresh, signal);
  return el(
    "div",
    {},
    pageHead("High scores", "The best at Snake, and at Twenty Questions both ways."),
    el("div", { class: "shelf" }, panel("Snake", snake.element, menus), questions.element),
  );
}
