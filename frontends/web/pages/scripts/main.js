// Lets the user in, and shows the page that the address names.

/** @import { PageLoader } from "./ui/links.js" */

import { GAMES } from "./games.js";
import { codePage, joinPage } from "./join.js";
import { showMasthead } from "./masthead.js";
import { isFault, json, offline } from "./server/api.js";
import {
  connection,
  doubtConnection,
  listen,
  RETRY_MS,
  watch,
  watchStrictly,
} from "./server/news.js";
import { enter, isHost, refreshRoom, room } from "./server/session.js";
import { waitFor } from "./server/waiting.js";
import { linkButton, notice } from "./ui/blocks.js";
import { setBookmark, takeBookmark } from "./ui/bookmark.js";
import { button } from "./ui/controls.js";
import { byId, el, fill } from "./ui/dom.js";
import { currentPlace, link } from "./ui/links.js";
import { explain, toast } from "./ui/messages.js";
import { guardTaps } from "./ui/taps.js";

/**
 * Each section's page. Its script is fetched when it is first shown.
 * @type {Record<string, PageLoader>}
 */
const SECTIONS = {
  "": () => import("./home.js"),
  ...Object.fromEntries(Object.values(GAMES).map(({ section, load }) => [section, load])),
  tree: () => import("./tree/page.js"),
  games: (game) => (game ? import("./replay/page.js") : import("./replay/games.js")),
  scores: () => import("./scores.js"),
  shelf: (tree) => (tree ? import("./shelf/manage.js") : import("./shelf/page.js")),
  write: () => import("./shelf/editor.js"),
  room(part) {
    if (part === "audit") return import("./room/audit.js");
    return part === "report" ? import("./room/report.js") : import("./room/page.js");
  },
};

let leaving = new AbortController();

const linkedSecret = () => location.hash.match(/^#([^/].*)/)?.[1];

async function start() {
  const secret = linkedSecret();
  const isIn = await enter(secret);
  // The secret must not stay in the address bar, where a projector would show it.
  if (secret) history.replaceState(null, "", takeBookmark() ?? (await firstPlace()));
  else if (!isIn && location.hash) setBookmark(location.hash);
  if (!isIn) await new Promise((joined) => show(codePage(joined)));
  else if (room.role === "visitor") await new Promise((joined) => show(joinPage(joined)));
  if (!isIn && !location.hash) history.replaceState(null, "", link("twenty"));
  if (!isIn) takeBookmark();
  addEventListener("hashchange", navigate);
  watch("room", refreshRoom);
  // Showing Snake again would end a game in mid-play.
  watchStrictly("everything", () => currentPlace().section === "snake" || navigate());
  listen();
  await navigate();
}

async function firstPlace() {
  if (!isHost()) return link("twenty");
  /** @type {import("./server/types.js").Door} */
  const door = await json("door");
  return link(door.is_shared || door.class ? "room" : "");
}

async function navigate() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  if (linkedSecret()) return;
  // On a slow network the last page stays in sight for a while, and must not act meanwhile.
  byId("page").classList.add("leaving");
  try {
    const { section, name, query } = currentPlace();
    showMasthead(section);
    if (!Object.hasOwn(SECTIONS, section)) throw new Error("there is no such page");
    const script = waitFor(SECTIONS[section](name)).catch(() => Promise.reject(offline()));
    const [{ page }] = await Promise.all([script, refreshRoom()]);
    const content = await page({ name, query, signal });
    if (!signal.aborted) show(content);
  } catch (error) {
    if (signal.aborted) return;
    show(failurePage(error, linkButton(link(""), "Back to the parlor", "primary")));
    if (!isFault(error, "offline")) return;
    // A browser may never try a failed script again, short of a reload.
    connection.addEventListener("online", () => location.reload(), { signal });
    doubtConnection();
  }
}

/** Any answer will do, even a refusal. */
const reloadWhenBack = () =>
  fetch("room").then(
    () => location.reload(),
    () => setTimeout(reloadWhenBack, RETRY_MS),
  );

/** @param {HTMLElement} content */
function show(content) {
  const main = fill(byId("page"), content);
  main.classList.remove("leaving");
  document.title = `${main.querySelector("h1")?.textContent} · parlor`;
  // A menu that led here, and is here too, keeps the user's place.
  if (document.activeElement instanceof HTMLSelectElement) return;
  scrollTo(0, 0);
  const first = main.querySelector("[autofocus]");
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

/** @type {(error: unknown, wayOn: HTMLElement) => HTMLElement} */
const failurePage = (error, wayOn) => notice("Oh dear", el("p", {}, explain(error)), wayOn);

// Whatever fails without a place of its own to say so is reported here.
addEventListener("unhandledrejection", (event) => {
  if (!isFault(event.reason, "offline")) return toast(explain(event.reason));
  event.preventDefault();
  doubtConnection();
});
addEventListener("hashchange", () => linkedSecret() && location.reload());
connection.addEventListener("expired", () => {
  leaving.abort();
  removeEventListener("hashchange", navigate);
  showMasthead();
  show(codePage(() => location.reload()));
});

guardTaps();
showMasthead();
start().catch((error) => {
  const again = button("Try again", () => location.reload(), { class: "primary" });
  show(failurePage(error, again));
  if (isFault(error, "offline")) reloadWhenBack();
});
