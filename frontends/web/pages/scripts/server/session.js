// Who is at this browser, and how they stay that person across a reload.

/** @import { GameKind, GameList, Player, Welcome } from "./types.js" */

import { isFault, json, present } from "./api.js";
import { inBrowser, inTab, isStorageBlocked } from "./storage.js";

/** A computer may serve several classes, and a browser keeps a token for each. */
const TOKENS_KEPT = 12;

/** The room as the server last described it. @type {Player & { role: Welcome["role"] }} */
export const room = {
  role: "visitor",
  name: null,
  tree: "",
  games: [],
  trees: [],
  own_trees: false,
  readable_kinds: [],
};

export const isHost = () => room.role === "host";

/** @param {string} tree */
export const mayMend = (tree) => isHost() || room.trees.includes(tree);

/** The kind of a game, from a name such as `snake-12`. @param {string} game */
export const kindOf = (game) => /** @type {GameKind} */ (game.split("-")[0]);

/** @param {string} game */
export const mayReplay = (game) =>
  room.readable_kinds.includes(kindOf(game)) || room.games.includes(game);

/**
 * The user's newest game of a kind, if it has no end yet.
 * @param {GameKind} kind
 * @param {(game: GameList["items"][number]) => boolean} [counts] Other games are passed over.
 */
export async function unfinishedGame(kind, counts) {
  if (!isHost() && !room.games.some((game) => kindOf(game) === kind)) return undefined;
  // A guest's name may have been someone else's, and the host may have none.
  const newest = counts ? undefined : 1;
  const items = await listGames(isHost() ? { kind } : { kind, by: room.name, newest });
  const last = (counts ? items.filter(counts) : items).findLast(({ game, player }) =>
    isHost() ? player === room.name : room.games.includes(game),
  );
  return last?.outcome === "unfinished" ? last.game : undefined;
}

/**
 * A page of the games that the user may read, oldest first.
 * @param {Record<string, string | number | null | undefined>} wanted
 */
export async function listGames(wanted) {
  const given = Object.entries(wanted).flatMap(([key, value]) =>
    value ? [[key, `${value}`]] : [],
  );
  /** @type {GameList} */
  const { items } = await json(`games?${new URLSearchParams(given)}`);
  return items;
}

export async function refreshRoom() {
  Object.assign(room, await json("room"));
}

/**
 * Finds a secret that the server takes: the one in the link, or else one that was kept.
 * @param {string} [linked]
 * @returns {Promise<boolean>} Whether there is one.
 */
export async function enter(linked) {
  if (linked && (await isAccepted(linked))) {
    // A guest who scans the code again is still the same guest.
    return isHost() || isAnyAccepted([...keptTokens(), linked]);
  }
  // A tab's own secret comes first, so that a host can be a guest in another tab.
  const kept = [inTab.getItem("secret"), inBrowser.getItem("host"), ...keptTokens()];
  return isAnyAccepted([...kept, inBrowser.getItem("visitor")]);
}

/**
 * @param {string} name
 * @param {string} [code] The short code, for someone who does not have the link.
 */
export async function join(name, code) {
  if (code !== undefined) present("");
  /** @type {{ token: string }} */
  const { token } = await json("join", { name, code });
  // On a shared tablet, the last guest's drafts are not for the next.
  inTab.clear();
  await isAccepted(token);
}

/** Makes way for the next guest, who finds the link still here. */
export async function leave() {
  await json("leave", {});
  history.replaceState(null, "", "#/twenty");
  location.reload();
}

const keptTokens = () => inBrowser.getItem("guest")?.split(" ") ?? [];

/** @param {(string | null)[]} secrets */
async function isAnyAccepted(secrets) {
  for (const secret of new Set(secrets)) {
    if (await isAccepted(secret)) return true;
  }
  return false;
}

/** @param {string} secret */
function keep(secret) {
  if (isHost() && isStorageBlocked) return;
  inTab.setItem("secret", secret);
  const all = room.role === "guest" ? new Set([secret, ...keptTokens()]) : [secret];
  inBrowser.setItem(room.role, [...all].slice(0, TOKENS_KEPT).join(" "));
}

/**
 * Tries a secret, and keeps it if the server knows it.
 * @param {string | null} secret
 * @returns {Promise<boolean>}
 */
async function isAccepted(secret) {
  if (!secret || !/^[\w-]+$/.test(secret)) return false;
  present(secret);
  try {
    /** @type {Welcome} */
    const reply = await json("room");
    // The link with which parlor opens a browser is traded for the host's own.
    if (reply.role === "opened") return await isAccepted(reply.secret);
    Object.assign(room, reply);
  } catch (error) {
    if (isFault(error, "unauthorized")) return false;
    throw error;
  }
  keep(secret);
  return true;
}
