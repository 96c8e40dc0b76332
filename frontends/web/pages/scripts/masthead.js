// The bar at the top: the name, the sections, and the state of the connection.

import { GAMES } from "./games.js";
import { connection } from "./server/news.js";
import { isHost, leave, room } from "./server/session.js";
import { isWaiting, waits } from "./server/waiting.js";
import { button } from "./ui/controls.js";
import { byId, drawing, el, fill, icon } from "./ui/dom.js";
import { link } from "./ui/links.js";
import { ask } from "./ui/messages.js";

const TABS = [
  ...Object.values(GAMES).filter(({ within }) => !within),
  { section: "tree", tab: "Tree", icon: "tree" },
  { section: "shelf", tab: "Shelf", icon: "shelf" },
  { section: "games", tab: "Replays", icon: "games" },
  { section: "room", tab: "Room", icon: "room" },
];

const status = el("p", { class: "connection", role: "status" });
let isOffline = false;
for (const type of ["offline", "online"]) {
  connection.addEventListener(type, () => {
    isOffline = type === "offline";
    showStatus();
  });
}
waits.addEventListener("change", showStatus);

function showStatus() {
  if (isOffline) fill(status, "Connection lost. Trying again…");
  else fill(status, isWaiting() && "Still waiting for parlor to answer…");
}

/** @param {string} [current] The section that is shown, once the user is in. */
export function showMasthead(current) {
  const isIn = current !== undefined;
  // The host reaches the shelf from the room, since one more tab would not fit on a phone.
  const lit = Object.values(GAMES).find(({ section }) => section === current)?.within ?? current;
  const tabs = TABS.filter(({ section }) => section !== (isHost() ? "shelf" : "room")).map((it) => {
    const attributes = { href: link(it.section), "aria-current": it.section === lit && "page" };
    return el("a", attributes, icon(it.icon), it.tab);
  });
  fill(
    byId("masthead"),
    el("a", { class: "brand", href: link("") }, drawing("owl"), "parlor"),
    isIn && el("nav", { "aria-label": "Sections" }, tabs),
    isIn && (isHost() ? el("bdi", { class: "who" }, room.name ?? "Host") : guestButton()),
    status,
  );
}

/** On a shared computer, one guest must be able to make way for the next. */
function guestButton() {
  const warning = el(
    "p",
    {},
    "What you taught stays. To get your games and trees back, ask the host to let you back in.",
  );
  const confirm = () => ask({ title: "Leave the room?", confirm: "Leave", action: leave }, warning);
  const attributes = { class: "who", "aria-label": `${room.name}: leave the room` };
  return button(el("bdi", {}, room.name), confirm, attributes);
}
