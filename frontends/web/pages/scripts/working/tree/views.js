// How a round works, moment by moment: its walk down the tree, or else the odds of its suspects.

/** @import { Moment, Step } from "../../server/types.js" */
/** @import { View } from "../frame.js" */

import { isFault } from "../../server/api.js";
import { connection } from "../../server/news.js";
import { el, fill } from "../../ui/dom.js";
import { explain } from "../../ui/messages.js";
import { coalesced } from "../../ui/tasks.js";
import { Stepper } from "../stepper.js";
import { Moments } from "./moments.js";
import { narration } from "./narration.js";
import { OddsChart } from "./odds.js";
import { walkStage } from "./stage.js";

/** How many of the latest counts of things are listed under the stage. */
const COUNTS_LISTED = 9;

/**
 * Follows a round in play. Stepping back shows its earlier moments, until the next reply.
 * @type {(game: string, signal: AbortSignal) => View<Step>}
 */
export function liveView(game, signal) {
  let last = 0;
  const view = replayView(game, signal, (moment) => view.show({ moment, last }));
  /** @param {Step} step */
  function show({ step, result }) {
    // A round's end comes with its last reply, whose moment says more.
    last = step - (result ? 2 : 1);
    return view.show({ moment: last, last });
  }
  return { element: view.element, show };
}

/** @type {(game: string, signal: AbortSignal, goTo: (moment: number) => void) => View<{ moment: number, last: number }>} */
export function replayView(game, signal, goTo) {
  const tree = walkStage(signal);
  const chart = new OddsChart();
  const counts = el("p", { class: "walk-counts" });
  const problem = el("p", { class: "problem", role: "alert" });
  const stage = el("div");
  let caption = "";
  const stepper = new Stepper({ describe: () => caption, onMove: goTo });
  let wanted = { moment: 0, last: 0 };
  /** @type {Moment[]} */
  let shown = [];

  async function draw() {
    await moments.fetch(wanted.moment + 1);
    const index = Math.min(wanted.moment, moments.all.length - 1);
    const soFar = moments.all.slice(0, index + 1);
    // Once the guessing is over, a forgiving round goes on showing its last odds.
    const pictured = soFar.findLastIndex(({ odds, walk }) => odds || walk);
    const now = await moments.toShow(index);
    const picture = await moments.toShow(pictured);
    caption = narration(now);
    stepper.set(wanted.last, wanted.moment);
    if (shown[0] === now && shown[1] === picture) return;
    shown = [now, picture];
    const part = picture.walk ? tree.element : chart.element;
    if (stage.firstChild !== part) fill(stage, part);
    if (picture.walk) tree.show(picture.walk);
    else if (picture.odds) chart.show(picture.odds, { isPast: picture !== now });
    fill(counts, countsView(soFar));
  }

  const update = coalesced(async () => {
    try {
      await draw();
      fill(problem);
    } catch (error) {
      if (isFault(error, "offline")) throw error;
      fill(problem, explain(error));
    }
  });
  const moments = new Moments(game, update, signal);
  connection.addEventListener("online", update, { signal });
  return {
    element: el("div", { class: "walk" }, stepper.element, problem, stage, counts),
    show(place) {
      wanted = place;
      return update();
    },
  };
}

/** How the number of things has fallen, as in 8 → 4 → 2. @param {Moment[]} soFar */
function countsView(soFar) {
  /** @type {(number | undefined)[]} */
  const stack = [];
  for (const { event, odds } of soFar) {
    if (event === "took_back") stack.pop();
    else stack.push(odds?.left);
  }
  const counts = stack.flatMap((count) => count?.toLocaleString("en") ?? []);
  const listed =
    counts.length > COUNTS_LISTED ? [counts[0], "…", ...counts.slice(2 - COUNTS_LISTED)] : counts;
  const label = soFar[0].walk ? "Things left" : "Likely things";
  return [el("span", { class: "eyebrow" }, label), " ", listed.join(" → ")];
}
