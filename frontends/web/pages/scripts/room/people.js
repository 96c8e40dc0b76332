// Who is in the class, and how much each has taught.

/** @import { Person } from "../server/types.js" */

import { call } from "../server/api.js";
import { room } from "../server/session.js";
import { effectsOf } from "../tree/edits.js";
import { nothingYet } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, toast } from "../ui/messages.js";
import { counted } from "../ui/words.js";

/** With this many unused seats, the host is offered to free them all. */
const MANY_UNUSED_SEATS = 10;

/** @param {Person[]} people */
export function peopleList(people) {
  if (people.length === 0) return nothingYet("Nobody has joined yet.");
  const seated = people.filter(({ presence }) => presence === "here");
  const welcome = people.filter(({ presence }) => presence === "here" || presence === "left");
  const idle = seated.filter((person) => !hasWork(person));
  return [
    el("p", { class: "muted" }, `${counted(seated.length, "guest")} with a seat`),
    personRows(people),
    el(
      "div",
      { class: "row" },
      welcome.length > 1 &&
        button("Let everyone back in", () => readmitAll(welcome), { class: "small" }),
      idle.length >= MANY_UNUSED_SEATS &&
        button("Free unused seats", freeSeats, { class: "small" }),
    ),
  ];
}

/** @param {Person[]} people */
export const personRows = (people) => el("ul", { class: "entries people" }, people.map(personRow));

/** @param {Person} person */
const hasWork = ({ lessons, rounds, trees }) => lessons + rounds + trees.length > 0;

/** @param {Person} person */
function personRow(person) {
  const { player: name, presence, is_readmitted, lessons, rounds } = person;
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const action = (label, act) => {
    const key = `${label}: ${name}`;
    return button(label, act, { class: "small", "aria-label": key, "data-key": key });
  };
  const status = is_readmitted ? "may come back" : presence === "left" && "left";
  const isHostsOwn = !presence && name === room.name;
  return el(
    "li",
    {},
    el(
      "p",
      {},
      el("strong", {}, el("bdi", {}, name)),
      status && el("span", { class: "tag" }, status),
    ),
    el("p", { class: "muted" }, `${counted(lessons, "lesson")} · ${counted(rounds, "round")}`),
    el(
      "div",
      { class: "row" },
      presence && action("Let back in", () => readmit(name)),
      hasWork(person) && !isHostsOwn && action("Undo all", () => undoAll(name)),
      presence && presence !== "sent_away" && action("Send away", () => sendAway(person)),
    ),
  );
}

/** @param {string} name */
async function readmit(name) {
  await call("room.readmit", { name });
  toast(`Whoever joins next as ${name} gets this seat, with its games and trees`);
}

/** @param {Person[]} people */
function readmitAll(people) {
  async function action() {
    for (const { player } of people) await call("room.readmit", { name: player });
    toast("everyone can now join again under their own name");
  }
  ask(
    { title: "Let everyone back in?", confirm: "Let them in", action },
    el("p", {}, "Use this if your computer has a new address, or the class has other devices."),
    el("p", {}, "Each seat goes to whoever joins next under its name, with its games and trees."),
  );
}

/** @param {string} by */
async function undoAll(by) {
  const lines = await call("history.undo", { by, dry_run: true });
  const action = () => call("history.undo", { by }).then(() => toast("their work is undone"));
  ask(
    { title: `Undo all that ${by} did?`, confirm: "Undo all", action },
    effectsOf(lines),
    el("p", {}, "Their answers go too. You can bring it all back."),
  );
}

/** @param {Person} person */
function sendAway(person) {
  const name = person.player;
  const undoToo = el("input", { type: "checkbox", checked: hasWork(person) });
  async function action() {
    await call("room.send_away", { name });
    if (undoToo.checked) await call("history.undo", { by: name });
  }
  ask(
    { title: `Send ${name} away?`, confirm: "Send away", action },
    el(
      "p",
      {},
      "Their name and their trees are hidden. Close the door too, or they can join again.",
    ),
    hasWork(person) && el("label", { class: "check" }, undoToo, "Also undo all that they did"),
  );
}

function freeSeats() {
  const action = async () => {
    toast(`freed ${counted(await call("room.free_unused_seats", {}), "seat")}`);
  };
  ask(
    { title: "Free the unused seats?", confirm: "Free them", action },
    el("p", {}, "Guests who have never started a game or a tree must then join again."),
  );
}
