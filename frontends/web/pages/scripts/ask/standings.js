// Who is ahead: in the room's race for one secret, and in the rankings.

/** @import { Rankings, Runner } from "../server/types.js" */

import { call } from "../server/api.js";
import { isHost } from "../server/session.js";
import { nothingYet, panel } from "../ui/blocks.js";
import { button, field, form, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, toast } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { counted } from "../ui/words.js";

/** @type {(player: string | null | undefined, score: string, style?: string) => HTMLElement} */
const row = (player, score, style = "") =>
  el("li", {}, el("bdi", {}, player ?? "Someone"), el("span", { class: `tag ${style}` }, score));

/** @type {(rows: HTMLElement[], whenEmpty: string) => HTMLElement} */
const list = (rows, whenEmpty) =>
  rows.length > 0 ? el("ol", { class: "ledger" }, rows) : nothingYet(whenEmpty);

/** @param {Runner} runner */
function runnerRow({ player, turns, winner }) {
  if (winner === "player") return row(player, `found it in ${counted(turns, "turn")}`, "yes");
  return winner ? row(player, "did not find it", "no") : row(player, `on turn ${turns + 1}`);
}

/** @param {{ game: string, is_open: boolean, runners: Runner[] }} race */
export function racePanel({ game, is_open, runners }) {
  const action = async () =>
    toast(`It was “${(await call("twenty.give_up", { game })).result?.thing}”`);
  const warning = el("p", {}, "Nobody else can join, and the secret is shown on this screen.");
  const end = () => ask({ title: "End the race?", confirm: "End it", action }, warning);
  return panel(
    is_open ? "The race" : "The last race",
    list(runners.map(runnerRow), "Nobody has joined yet."),
    isHost() && is_open && button("End the race, and tell the secret", end, { "data-key": "end" }),
  );
}

/** The host's form. The secret is typed unseen, since the class may be watching. @param {string} tree */
export function raceSetter(tree) {
  const thing = textInput({
    type: "password",
    required: false,
    placeholder: "Leave it empty, and I choose",
  });
  const set = exclusive(async () => {
    await call("twenty.set_race", { tree, thing: thing.value.trim() || undefined });
    toast("The race is on. Guests find it under Questions, at “Or find my secret”");
    thing.value = "";
  });
  const controls = form(set, field("The secret", thing), el("button", {}, "Start a race"));
  return isHost() && panel("One secret for the whole room", controls);
}

/** @param {Rankings} rankings */
export function rankingPanels({ fewest_turns, stumpers }) {
  const fastest = fewest_turns.map((it) =>
    row(it.player, `${counted(it.turns, "turn")}, ${it.tree}`),
  );
  const hardest = stumpers.map((it) => row(it.player, counted(it.things, "thing")));
  return [
    panel("Fewest turns", list(fastest, "Nobody has found a secret yet.")),
    panel("Stumped me most", list(hardest, "Nobody has stumped me yet.")),
  ];
}
