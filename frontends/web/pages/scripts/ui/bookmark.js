// A link that someone opened before they were in. The invitation is another link, often opened in
// another tab, and it should lead on to the first.

import { inBrowser } from "../server/storage.js";

const STORAGE_KEY = "bookmark";
/** On a shared computer, the next class must not be sent there. */
const KEPT_MS = 10 * 60_000;

/** @param {string} href */
export const setBookmark = (href) =>
  inBrowser.setItem(STORAGE_KEY, JSON.stringify({ href, until: Date.now() + KEPT_MS }));

/** Gives the link once. @returns {string | undefined} */
export function takeBookmark() {
  const { href, until } = JSON.parse(inBrowser.getItem(STORAGE_KEY) ?? "{}");
  inBrowser.removeItem(STORAGE_KEY);
  return Date.now() < until ? href : undefined;
}
