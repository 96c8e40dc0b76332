// The list of games, with a search by thing and player.

/** @import { GameInfo } from "../server/types.js" */

import { GAMES } from "../games.js";
import { watch } from "../server/news.js";
import { isHost, listGames, room } from "../server/session.js";
import { linkButton, nothingYet, pageHead } from "../ui/blocks.js";
import { el, fill, icon } from "../ui/dom.js";
import { link, remember } from "../ui/links.js";
import { announce } from "../ui/messages.js";
import { pagedList } from "../ui/paging.js";
import { capitalised, when } from "../ui/words.js";

const FILTERS = [["", "All"], ...Object.entries(GAMES).map(([kind, { tab }]) => [kind, tab])];

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const kind = query.get("kind") ?? "";
  const search = el("input", {
    type: "search",
    value: query.get("search") ?? "",
    placeholder: "Search by thing or player",
    "aria-label": "Search by thing or player",
    dir: "auto",
    autocapitalize: "none",
    maxlength: 200,
  });
  const none = nothingYet("");
  const list = pagedList(
    (page) => listGames({ kind, search: search.value, ...page }),
    (games) => (games.length > 0 ? el("ol", { class: "games" }, games.map(gameRow)) : none),
  );
  const filters = el("div", { class: "row" });

  async function showSearch() {
    fill(
      filters,
      FILTERS.map(([value, label]) => filterLink(value, label)),
    );
    await list.restart();
    fill(
      none,
      search.value.trim() ? "No game has that thing or player." : "Nothing has been played yet.",
    );
    if (none.isConnected) announce(none.textContent);
  }
  /** @type {(value: string, label: string) => HTMLElement} */
  function filterLink(value, label) {
    const href = link("games", "", { kind: value, search: search.value });
    return el("a", { href, class: "button chip", "aria-current": value === kind && "true" }, label);
  }
  search.addEventListener("input", () => {
    remember(link("games", "", { kind, search: search.value }), signal);
    return showSearch();
  });
  await showSearch();
  watch("games", list.refresh, signal);
  // The host may take away a thing that is listed.
  watch("trees", list.refresh, signal);

  const shared = room.readable_kinds.map((it) => GAMES[it].title).join(" and ");
  const whose = isHost() ? "Everyone’s games" : `Your games, and everyone’s ${shared}`;
  return el(
    "div",
    { class: "games-page" },
    pageHead("Replays", `${whose}, newest first.`, linkButton(link("scores"), "High scores")),
    el("div", { class: "panel" }, filters, search, list.element),
  );
}

/** @param {GameInfo} game */
function gameRow({ game, kind, player, setting, result, thing, time }) {
  const details = [thing ? capitalised(result) : undefined, game, setting];
  const row = el(
    "a",
    { href: link("games", game), "data-key": game },
    icon(GAMES[kind].icon),
    el("strong", { class: "brief" }, el("bdi", {}, capitalised(thing ?? result))),
    el("bdi", {}, player),
    el("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
    el("span", { class: "muted" }, when(time)),
  );
  return el("li", {}, row);
}
