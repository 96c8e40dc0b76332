// Requests to the server.

/** @import { Commands } from "./types.js" */

/** @typedef {{ option: string, value: string, label: string }} Choice A way to read a file. */

/** Why a request failed. `code` is the protocol's, or `offline` if no answer came. */
class Fault extends Error {
  /** @param {{ code: string, message: string, choices?: Choice[] }} fault */
  constructor({ code, message, choices = [] }) {
    super(message);
    this.code = code;
    this.choices = choices;
  }
}

export const offline = () =>
  new Fault({ code: "offline", message: "parlor cannot be reached just now" });

/** @type {(error: unknown, code: string) => boolean} */
export const isFault = (error, code) => error instanceof Fault && error.code === code;

/** @type {(error: unknown) => Choice[]} */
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
export async function request(route, init) {
  const headers = { Authorization: `Bearer ${secret}` };
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(route, { signal, ...init, headers });
    if (!response.ok) throw new Fault((await response.json()).error);
    return await response.blob();
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw offline();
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
 * Runs a command of the protocol.
 * @template {keyof Commands["args"]} Name
 * @param {Name} command
 * @param {Commands["args"][Name]} args
 * @param {number} [at] Reads the world as it stood just after this event.
 * @returns {Promise<Commands["replies"][Name]>}
 */
export async function call(command, args, at) {
  /** @type {{ ok: Commands["replies"][Name], error?: Fault }} */
  const { ok, error } = await json("api", { command, args, at });
  if (error) throw new Fault(error);
  return ok;
}
