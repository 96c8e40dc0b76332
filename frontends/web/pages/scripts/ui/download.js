// Saving a file from the server.

import { request } from "../server/api.js";
import { el } from "./dom.js";

/** Long enough for the browser to have read the file. */
const KEEP_MS = 60_000;

/** @type {(name: string, contents: Blob | string) => void} */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** @param {string} game Saved as `parlor import` reads it. */
export async function downloadGame(game) {
  download(`${game}.jsonl`, await request(`games/${game}/export`));
}
