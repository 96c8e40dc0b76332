// Requests to the server.

/** @import { Commands } from "./types.js" */

import { Fault } from "./faults.js";
import { waitFor } from "./waiting.js";

export const offline = () =>
  new Fault({ code: "offline", message: "parlor cannot be reached just now" });

/** @type {(error: unknown, code: string) => boolean} */
export const isFault = (error, code) => error instanceof Fault && error.code === code;

/** @type {(error: unknown) => import("./faults.js").Choice[]} */
export const choicesOf = (error) => (error instanceof Fault ? error.choices : []);

/** A sleeping phone's connection may never fail by itself. */
const PATIENCE_MS = 60_000;

let secret = "";

/** @param {string} newSecret What every later request presents. */
export function present(newSecret) {
  secret = newSecret;
}

/**
 * @param {string} route
 * @param {RequestInit} [init]
 * @returns {Promise<Blob>}
 */
export function request(route, init) {
  // A caller with a signal of its own expects a long wait, and decides when to give up.
  return init?.signal ? send(route, init) : waitFor(send(route, init));
}

/** @type {typeof request} */
async function send(route, init) {
  const headers = { ...init?.headers, Authorization: `Bearer ${secret}` };
  // Older browsers lack `AbortSignal.timeout`.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(route, { signal: patience.signal, ...init, headers });
    if (!response.ok) throw new Fault((await response.json()).error);
    return await response.blob();
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw offline();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Gets a route's JSON, or posts `body` to it.
 * @template Reply
 * @param {string} route
 * @param {object} [body]
 * @param {RequestInit} [init]
 * @returns {Promise<Reply>}
 */
export async function json(route, body, init) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  return JSON.parse(await (await request(route, { ...post, ...init })).text());
}

/**
 * Runs a command of the protocol. With `at`, it reads the world as it stood just after that event.
 * @typedef {<Name extends keyof Commands["args"]>(command: Name, args: Commands["args"][Name], at?: number) => Promise<Commands["replies"][Name]>} Call
 */

/** @type {(headers: Record<string, string>) => Call} */
const callerWith = (headers) => async (command, args, at) => {
  const { ok, error } = await /** @type {Promise<{ ok: never, error?: Fault }>} */ (
    json("api", { command, args, at }, { headers })
  );
  if (error) throw new Fault(error);
  return ok;
};

/** What was taken away is covered for the host too, whose screen may be projected. */
export const call = callerWith({ "Parlor-Veiled": "1" });
/** For the host's audit. */
export const callUnveiled = callerWith({});
