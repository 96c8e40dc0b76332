// Who is here, and how much each has taught.

/** @import { Teacher } from "../server/types.js" */

import { call, json } from "../server/api.js";
import { effectsOf } from "../tree/edits.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, toast } from "../ui/messages.js";
import { counted } from "../ui/words.js";

const CHANGES_LISTED = 8;

/** @param {{ guests: string[], teachers: Teacher[] }} people */
export function peopleList({ guests, teachers }) {
  const counts = new Map(guests.map((name) => [name, { lessons: 0, rounds: 0 }]));
  for (const { player, lessons, rounds } of teachers) {
    if (!player) continue;
    const sum = counts.get(player) ?? { lessons: 0, rounds: 0 };
    counts.set(player, { lessons: sum.lessons + lessons, rounds: sum.rounds + rounds });
  }
  if (counts.size === 0) return nothingYet("Nobody has joined yet.");
  const ranked = [...counts].sort(([, a], [, b]) => b.lessons - a.lessons);
  const rows = ranked.map(([name, { lessons, rounds }]) => {
    const isHere = guests.includes(name);
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const action = (label, act) => {
      const key = `${label}: ${name}`;
      return button(label, act, { class: "small", "aria-label": key, "data-key": key });
    };
    const tally = `${counted(lessons, "lesson")} · ${counted(rounds, "round")}`;
    return el(
      "li",
      {},
      el(
        "p",
        {},
        el("strong", {}, el("bdi", {}, name)),
        isHere && el("span", { class: "tag yes" }, "here"),
      ),
      el("p", { class: "muted" }, tally),
      el(
        "div",
        { class: "row" },
        lessons + rounds > 0 && action("Undo all", () => undoAll(name)),
        isHere && action("Send away", () => sendAway(name)),
      ),
    );
  });
  return [
    el("p", { class: "muted" }, `${counted(guests.length, "guest")} here`),
    el("ul", { class: "entries people" }, rows),
  ];
}

/** @param {string} by */
async function undoAll(by) {
  const lines = await call("history.undo", { by, dry_run: true });
  // Each tree's last line sums its others up, under the number of the next event.
  const next = lines.at(-1)?.seq;
  const totals = lines.filter(({ seq }) => seq === next);
  const changes = lines.filter(({ seq }) => seq !== next);
  const listed = changes.slice(0, CHANGES_LISTED).map(({ summary }) => el("li", {}, summary));
  const unlisted = changes.length - listed.length;
  async function action() {
    const [retraction] = await call("history.undo", { by });
    toast(retraction.summary);
  }
  ask(
    { title: `Undo all that ${by} did?`, confirm: "Undo all", action },
    totals.map(({ summary }) => el("p", {}, `The history will say: ${summary}.`)),
    effectsOf(totals),
    el("ul", { class: "ledger" }, listed, unlisted > 0 && el("li", {}, `and ${unlisted} more`)),
  );
}

/** @param {string} name */
function sendAway(name) {
  const action = () => json("door", { send_away: name });
  ask(
    { title: `Send ${name} away?`, confirm: "Send away", action },
    el("p", {}, "What they taught stays. Close the door too, or the link lets them join again."),
  );
}
