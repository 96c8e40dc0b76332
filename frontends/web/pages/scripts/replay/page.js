// Any game again, on a timeline.

import { GAMES } from "../games.js";
import { watch } from "../server/news.js";
import { kindOf } from "../server/session.js";
import { pageHead } from "../ui/blocks.js";
import { button, onShortcut, select } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { downloadGame } from "../ui/download.js";
import { link, remember } from "../ui/links.js";
import { coalesced } from "../ui/tasks.js";
import { Timeline } from "../ui/timeline.js";
import { transcriptShowing } from "./transcript.js";

const SPEEDS = ["0.05", "0.25", "0.5", "1", "2", "4", "16"];

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ name: game, query, signal }) {
  const film = GAMES[kindOf(game)]?.replay;
  const goTo = (/** @type {number} */ moment) => timeline.jump(moment);
  const showing = await (film ?? transcriptShowing)(game, signal, goTo);
  const speed = select(
    SPEEDS.map((times) => [times, `${times}×`]),
    "1",
  );
  speed.setAttribute("aria-label", "Speed");
  const timeline = new Timeline({
    label: "Moment of the game",
    perSecond: () => showing.perSecond * Number(speed.value),
    describe: showing.describe,
    onMove(position) {
      showing.show(position);
      remember(link("games", game, { at: timeline.moment }), signal);
    },
    signal,
  });
  timeline.element.append(speed);

  // A film is for watching, and plays at once. A transcript is for reading, and opens whole.
  const start = film ? 0 : showing.last();
  timeline.set(showing.last(), Number(query.get("at") ?? start));
  await showing.show(timeline.position);
  // The moment that a link names can be brought into sight only once the page is shown.
  const linked = query.has("at") && showing.stage.querySelector('[aria-current="true"]');
  if (linked) requestAnimationFrame(() => linked.scrollIntoView({ block: "center" }));
  const likesMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (film && likesMotion && !query.has("at") && !signal.aborted) timeline.toggle();

  const follow = coalesced(async () => {
    if (showing.isOver()) return;
    await showing.reload();
    const wasAtEnd = timeline.position >= timeline.last;
    // A film's new moments come many at a time, so they are played and not skipped.
    const playsOn = wasAtEnd && film && likesMotion && showing.last() > timeline.last;
    timeline.set(showing.last(), wasAtEnd && !playsOn ? showing.last() : timeline.position);
    if (playsOn) timeline.toggle();
    showing.show(timeline.position);
  });
  if (!showing.isOver()) watch("log", follow, signal);
  onShortcut((key) => {
    if (key === " ") timeline.toggle();
    else if (key === "arrowleft") timeline.jump(timeline.moment - 1);
    else if (key === "arrowright") timeline.jump(timeline.moment + 1);
    else return false;
    return true;
  }, signal);

  const save = button("Download", () => downloadGame(game));
  const actions = [showing.action, showing.working?.toggle, save];
  const replay = el(
    "div",
    { class: film ? "replay film" : "replay" },
    pageHead(showing.title, `${game} · ${showing.subtitle}`, actions),
    showing.stage,
    timeline.element,
  );
  return showing.working?.beside(replay) ?? replay;
}
