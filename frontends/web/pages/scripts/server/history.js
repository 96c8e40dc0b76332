// A tree's whole history, which the server gives a page at a time.

/** @import { HistoryEntry } from "./types.js" */

import { call } from "./api.js";

/** As many as a guest may have in one reply. */
const CHANGES_IN_A_PAGE = 500;

/** Oldest first. @param {string} tree */
export async function wholeHistory(tree) {
  /** @type {HistoryEntry[]} */
  const changes = [];
  for (;;) {
    const before = changes[0]?.seq;
    const page = await call("twenty.history", { tree, before, newest: CHANGES_IN_A_PAGE });
    changes.unshift(...page);
    if (page.length < CHANGES_IN_A_PAGE) return changes;
  }
}
