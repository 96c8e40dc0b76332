// The list of games.

/** @import { GameInfo, GameList } from "../server/types.js" */

import { GAMES } from "../games.js";
import { json } from "../server/api.js";
import { watch } from "../server/news.js";
import { isHost, room } from "../server/session.js";
import { linkButton, nothingYet, pageHead } from "../ui/blocks.js";
import { el, fill, icon } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { coalesced } from "../ui/tasks.js";
import { capitalised, when } from "../ui/words.js";

/** As many as the server lists at once. */
const GAMES_IN_A_PAGE = 200;
const FILTERS = [["", "All"], ...Object.entries(GAMES).map(([kind, { tab }]) => [kind, tab])];

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const kind = query.get("kind") ?? "";
  const wanted = new URLSearchParams(
    [...query].filter(([key]) => ["kind", "before"].includes(key)),
  );
  const list = el("div", { class: "panel" });
  const refresh = coalesced(async () => {
    /** @type {GameList} */
    const { items } = await json(`games?${wanted}`);
    const games = items.reverse().slice(0, GAMES_IN_A_PAGE);
    const rows = games.map(gameRow);
    const before = games[GAMES_IN_A_PAGE - 1]?.seq;
    const older = before && linkButton(link("games", "", { kind, before }), "Older games");
    const empty = nothingYet("Nothing has been played yet. Each game will appear here.");
    fill(list, rows.length > 0 ? el("ol", { class: "games" }, rows) : empty, older);
  });
  await refresh();
  watch("games", refresh, signal);
  const filters = FILTERS.map(([value, label]) => {
    const href = link("games", "", { kind: value });
    const current = value === kind && "true";
    return el("a", { href, class: "button chip", "aria-current": current }, label);
  });
  const shared = room.readable_kinds.map((it) => GAMES[it].title).join(" and ");
  const whose = isHost() ? "Everyone’s games" : `Your games, and everyone’s ${shared}`;
  return el(
    "div",
    { class: "games-page" },
    pageHead("Replays", `${whose}, newest first.`, filters),
    list,
  );
}

/** @param {GameInfo} game */
function gameRow({ game, kind, player, setting, result, time }) {
  const row = el(
    "a",
    { href: link("games", game), "data-key": game },
    icon(GAMES[kind].icon),
    el("strong", {}, capitalised(result)),
    el("bdi", {}, player),
    el("span", { class: "muted" }, `${game} · ${setting}`),
    el("span", { class: "muted" }, when(time)),
  );
  return el("li", {}, row);
}
