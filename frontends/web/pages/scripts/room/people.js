// Who is here, and how much each has taught.

/** @import { Commands } from "../server/types.js" */

import { call, json } from "../server/api.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, toast } from "../ui/messages.js";
import { counted } from "../ui/words.js";

const CHANGES_LISTED = 8;

/** @param {{ tree: string, guests: string[], teachers: Commands["twenty.teachers"][1] }} people */
export function peopleList({ tree, guests, teachers }) {
  const counts = new Map(guests.map((name) => [name, { lessons: 0, rounds: 0 }]));
  for (const { player, ...count } of teachers) {
    if (player) counts.set(player, count);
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
        lessons + rounds > 0 && action("Undo all", () => undoAll(tree, name)),
        isHere && action("Send away", () => sendAway(name)),
      ),
    );
  });
  return [
    el("p", { class: "muted" }, `${counted(guests.length, "guest")} here`),
    el("ul", { class: "entries people" }, rows),
  ];
}

/** @type {(tree: string, by: string) => Promise<void>} */
async function undoAll(tree, by) {
  const changes = await call("history.undo", { by, tree, dry_run: true });
  // The last line sums the others up.
  const total = changes.pop()?.summary ?? "";
  const listed = changes.slice(0, CHANGES_LISTED).map(({ summary }) => el("li", {}, summary));
  const unlisted = changes.length - listed.length;
  async function action() {
    const [retraction] = await call("history.undo", { by, tree });
    toast(retraction.summary);
  }
  ask(
    { title: `Undo all that ${by} did to “${tree}”?`, confirm: "Undo all", action },
    el("p", {}, `The history will say: ${total}.`),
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
