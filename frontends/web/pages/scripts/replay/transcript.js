// A game's events as text, played back a line at a time.

/** @import { Line, Opening } from "../server/types.js" */

import { GAMES } from "../games.js";
import { colouredText } from "../languages/spans.js";
import { call, json } from "../server/api.js";
import { kindOf } from "../server/session.js";
import { exchangeView } from "../twenty/replies.js";
import { linkButton } from "../ui/blocks.js";
import { el, fill } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { capitalised, languageName } from "../ui/words.js";
import { roundReplayWorking, sittingReplayWorking } from "../working/panels.js";

/** @type {import("./types.js").Projector} */
export async function transcriptShowing(game, signal, goTo) {
  const stage = el("ol", { class: "ledger transcript card", tabindex: 0 });
  const shipped = await call("lang.shipped", {});
  const names = new Map(shipped.map(({ language, name }) => [language, name]));
  /** @type {Line[]} */
  let lines = [];
  async function reload() {
    /** @type {Line[]} */
    const all = await json(`games/${encodeURIComponent(game)}`);
    // A phrase's spans are an event of their own, but are shown on its line.
    const mixtures = new Map(all.map((line, index) => [line, mixtureIn(all[index + 1])]));
    lines = all.filter((line) => !mixtureIn(line));
    const views = lines.map((line) => lineView(line, names, mixtures.get(line)));
    fill(stage, views);
  }
  await reload();
  const [{ event: first }] = lines;
  const start = typeof first === "object" && "started" in first ? first.started : undefined;
  /** Not every game has a tree and a mode. @type {{ tree?: string, mode?: string, opening?: Opening }} */
  const { tree, mode, opening } = start ?? {};
  const player = opening?.player ?? "Someone";
  const forRound = kindOf(game) === "twenty" ? roundReplayWorking(game, signal, goTo) : undefined;
  const forSitting = kindOf(game) === "lang" ? sittingReplayWorking() : undefined;
  const working = forRound ?? forSitting;
  let shown = -1;
  return {
    title: `${player} at ${GAMES[kindOf(game)].title}`,
    subtitle: tree ? [tree, mode].filter(Boolean).join(" · ") : "transcript",
    stage,
    action: tree ? linkButton(link("tree", tree), "The tree") : undefined,
    working,
    perSecond: 0.8,
    last: () => lines.length - 1,
    isOver: () => lines.some(({ event }) => typeof event === "object" && "ended" in event),
    describe: (moment) => `Step ${moment + 1} of ${lines.length}`,
    reload,
    show(position) {
      const moment = Math.floor(position);
      forRound?.show({ moment, last: lines.length - 1 });
      forSitting?.show(lines.findLast((line, index) => index <= moment && isPhrase(line)) ?? null);
      for (const [index, line] of [...stage.children].entries()) {
        line.classList.toggle("to-come", index > moment);
        line.setAttribute("aria-current", String(index === moment));
      }
      if (moment !== shown) reveal(stage, moment, working?.isOpen);
      shown = moment;
    },
  };
}

/**
 * Brings a line into sight. Beside an open panel the list scrolls by itself, and the page stays.
 * @type {(stage: HTMLElement, moment: number, isBesidePanel?: boolean) => void}
 */
function reveal(stage, moment, isBesidePanel) {
  const line = /** @type {HTMLElement} */ (stage.children[moment]);
  if (!isBesidePanel) return line.scrollIntoView({ block: "nearest" });
  // On its first showing, the list is not yet in the page.
  requestAnimationFrame(() => {
    stage.scrollTop = line.offsetTop + 1.5 * line.offsetHeight - stage.clientHeight;
  });
}

/** @param {Line} line */
const isPhrase = ({ event }) => typeof event === "object" && "identified" in event;

/** @param {Line} [line] */
const mixtureIn = (line) =>
  typeof line?.event === "object" && "mixed" in line.event ? line.event.mixed : undefined;

/**
 * @param {Line} line
 * @param {Map<string, string>} names The shipped languages' names, by their codes.
 * @param {ReturnType<typeof mixtureIn>} mixture The spans of the line's phrase, if it has several.
 */
function lineView({ event, text, exchange }, names, mixture) {
  if (exchange) return exchangeView(exchange);
  if (typeof event === "string" || !("identified" in event)) {
    return el("li", { class: "aside" }, capitalised(text));
  }
  const { phrase, language, percent } = event.identified;
  /** @param {string | null} code */
  const nameOf = (code) => languageName(code && (names.get(code) ?? code));
  // A redaction may have moved the words from under their spans.
  if (mixture?.bytes === new Blob([phrase]).size) {
    const spans = mixture.spans.map((span) => ({ ...span, name: nameOf(span.language) }));
    return el("li", {}, colouredText(phrase, spans));
  }
  const verdict = language ? `${nameOf(language)}, ${percent}%` : nameOf(null);
  return el("li", {}, el("bdi", {}, phrase), el("span", { class: "tag" }, verdict));
}
