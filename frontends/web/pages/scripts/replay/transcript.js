// A game's events as text, played back a line at a time.

/** @import { Line, Opening } from "../server/types.js" */

import { GAMES } from "../games.js";
import { call, json } from "../server/api.js";
import { kindOf } from "../server/session.js";
import { exchangeView } from "../twenty/replies.js";
import { linkButton } from "../ui/blocks.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { capitalised, languageName } from "../ui/words.js";

/** @type {(game: string) => Promise<import("./types.js").Showing>} */
export async function transcriptShowing(game) {
  const stage = el("ol", { class: "ledger transcript card" });
  const shipped = await call("lang.shipped", {});
  const names = new Map(shipped.map(({ language, name }) => [language, name]));
  /** @type {Line[]} */
  let lines = [];
  async function reload() {
    lines = await json(`games/${encodeURIComponent(game)}`);
    const views = lines.map((line) => lineView(line, names));
    fill(stage, views);
  }
  await reload();
  const [{ event: first }] = lines;
  const start = typeof first === "object" && "started" in first ? first.started : undefined;
  /** Not every game has a tree and a mode. @type {{ tree?: string, mode?: string, opening?: Opening }} */
  const { tree, mode, opening } = start ?? {};
  const player = opening?.player ?? "Someone";
  let shown = -1;
  return {
    title: `${player} at ${GAMES[kindOf(game)].title}`,
    subtitle: tree ? [tree, mode].filter(Boolean).join(" · ") : "transcript",
    stage,
    action: tree ? linkButton(link("tree", tree), "The tree") : undefined,
    perSecond: 0.8,
    last: () => lines.length - 1,
    isOver: () => lines.some(({ event }) => typeof event === "object" && "ended" in event),
    describe: (moment) => `Step ${moment + 1} of ${lines.length}`,
    reload,
    show(position) {
      const moment = Math.floor(position);
      for (const [index, line] of [...stage.children].entries()) {
        line.classList.toggle("to-come", index > moment);
        line.setAttribute("aria-current", String(index === moment));
      }
      if (moment !== shown) stage.children[moment].scrollIntoView({ block: "nearest" });
      shown = moment;
    },
  };
}

/**
 * @param {Line} line
 * @param {Map<string, string>} names The shipped languages' names, by their codes.
 */
function lineView({ event, text, exchange }, names) {
  if (exchange) return exchangeView(exchange);
  if (typeof event === "string" || !("identified" in event)) {
    return el("li", { class: "aside" }, capitalised(text));
  }
  const { phrase, language, percent } = event.identified;
  const verdict = language ? `${names.get(language) ?? language}, ${percent}%` : languageName(null);
  return el("li", {}, el("bdi", {}, phrase), el("span", { class: "tag" }, verdict));
}
