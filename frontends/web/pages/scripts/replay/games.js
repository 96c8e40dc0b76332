// The list of games.

/** @import { GameInfo, GameList } from "../server/types.js" */

import { GAMES } from "../games.js";
import { json } from "../server/api.js";
import { watch } from "../server/news.js";
import { isHost, room } from "../server/session.js";
import { nothingYet, pageHead } from "../ui/blocks.js";
import { el, fill, icon } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { coalesced } from "../ui/tasks.js";
import { capitalised, when } from "../ui/words.js";

const FILTERS = [["", "All"], ...Object.entries(GAMES).map(([kind, { tab }]) => [kind, tab])];

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ query, signal }) {
  const kind = query.get("kind") ?? "";
  const list = el("div", { class: "panel" });
  const refresh = coalesced(async () => {
    /** @type {GameList} */
    const { items } = await json(kind ? `games?kind=${encodeURIComponent(kind)}` : "games");
    const rows = items.reverse().map(gameRow);
    const empty = nothingYet("Nothing has been played yet. Each game will appear here.");
    fill(list, rows.length > 0 ? el("ol", { class: "games" }, rows) : empty);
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
