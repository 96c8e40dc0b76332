// Who is at this browser, and how they stay that person across a reload.

/** @import { GameKind, GameList, Player, Welcome } from "./types.js" */

import { isFault, json, present } from "./api.js";

/** The room as the server last described it. @type {Player & { role: Welcome["role"] }} */
export const room = { role: "visitor", name: null, tree: "", games: [], readable_kinds: [] };

export const isHost = () => room.role === "host";

/** The kind of a game, from a name such as `snake-12`. @param {string} game */
export const kindOf = (game) => /** @type {GameKind} */ (game.split("-")[0]);

/** @param {string} game */
export const mayReplay = (game) =>
  room.readable_kinds.includes(kindOf(game)) || room.games.includes(game);

/** The user's newest game of a kind, if it has no end yet. @param {GameKind} kind */
export async function unfinishedGame(kind) {
  /** @type {GameList} */
  const { items } = await json(`games?kind=${kind}`);
  const last = items.findLast(({ game, player }) =>
    isHost() ? player === room.name : room.games.includes(game),
  );
  return last?.outcome === "unfinished" ? last.game : undefined;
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
    const isBack = !isHost() && (await isAccepted(localStorage.getItem("guest")));
    return isBack || isAccepted(linked);
  }
  // A tab's own secret comes first, so that a host can be a guest in another tab.
  const kept = [
    sessionStorage.getItem("secret"),
    localStorage.getItem("host"),
    localStorage.getItem("guest"),
  ];
  for (const secret of kept) {
    if (await isAccepted(secret)) return true;
  }
  return false;
}

/** @param {string} name */
export async function join(name) {
  /** @type {{ token: string }} */
  const { token } = await json("join", { name });
  // On a shared tablet, the last guest's drafts are not for the next.
  sessionStorage.clear();
  await isAccepted(token);
}

export async function leave() {
  await json("leave", {});
  location.reload();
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
  sessionStorage.setItem("secret", secret);
  if (room.role !== "visitor") localStorage.setItem(room.role, secret);
  return true;
}
