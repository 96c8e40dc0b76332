// Hearing of changes. One request waits at the server until a watched topic has a new edition.

/** @import { Topic } from "./types.js" */
/** @typedef {Partial<Record<Topic, number>>} Editions */

import { isFault, json } from "./api.js";

export const RETRY_MS = 1000;
/** The server answers within 20 seconds, even with no news. */
const PATIENCE_MS = 30_000;

/** Tells of `online`, `offline`, and `expired` once the server no longer knows the secret. */
export const connection = new EventTarget();

/** @type {Set<{ topic: Topic, refresh: () => unknown }>} */
const watchers = new Set();
/** @type {Editions} */
const seen = {};
let waiting = new AbortController();
let isOnline = true;

/**
 * Calls `refresh` whenever `topic` may have changed, until `signal` ends the watch.
 * @param {Topic} topic
 * @param {() => unknown} refresh
 * @param {AbortSignal} [signal]
 */
export function watch(topic, refresh, signal) {
  if (signal?.aborted) return;
  const watcher = { topic, refresh };
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
  waiting.abort("ask again");
}

/**
 * As `watch`, but only when `topic` has changed for certain, and not on a first answer or a reconnection.
 * @param {Topic} topic
 * @param {() => unknown} refresh
 */
export function watchStrictly(topic, refresh) {
  let known = seen[topic];
  watch(topic, () => {
    const hasChanged = known !== undefined && known !== seen[topic];
    known = seen[topic];
    if (hasChanged) refresh();
  });
}

export async function listen() {
  document.addEventListener("visibilitychange", () => waiting.abort("ask again"));
  for (;;) {
    // A browser opens only six connections to a server, so a hidden tab holds none.
    while (document.hidden) await next(document, "visibilitychange");
    try {
      deliver(await nextEditions());
    } catch (error) {
      if (isFault(error, "unauthorized")) return connection.dispatchEvent(new Event("expired"));
      if (waiting.signal.reason === "ask again") continue;
      setOnline(false);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Has the connection checked at once, after some other request got no answer. */
export function doubtConnection() {
  setOnline(false);
  waiting.abort("ask again");
}

/** @returns {Promise<Editions>} */
async function nextEditions() {
  waiting = new AbortController();
  // An edition of null is answered at once, which shows that the connection is back.
  const known = [...watchers].map(({ topic }) => [topic, isOnline ? (seen[topic] ?? null) : null]);
  const timer = setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    return await json("news", Object.fromEntries(known), { signal: waiting.signal });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Editions} editions */
function deliver(editions) {
  const isStale = (/** @type {Topic} */ topic) =>
    topic in editions && (!isOnline || editions[topic] !== seen[topic]);
  const stale = [...watchers].filter(({ topic }) => isStale(topic));
  Object.assign(seen, editions);
  setOnline(true);
  for (const { refresh } of stale) refresh();
}

/** @param {boolean} now */
function setOnline(now) {
  if (now === isOnline) return;
  isOnline = now;
  connection.dispatchEvent(new Event(now ? "online" : "offline"));
}

/** @type {(target: EventTarget, type: string) => Promise<Event>} */
const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
