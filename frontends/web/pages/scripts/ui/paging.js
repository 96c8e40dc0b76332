// A long list that shows its newest entries, and older ones on request.

/** @import { Children } from "./dom.js" */

import { button } from "./controls.js";
import { el } from "./dom.js";
import { steadyList } from "./live.js";
import { coalesced } from "./tasks.js";

const ENTRIES_IN_A_PAGE = 50;

/**
 * @template {{ seq: number }} Entry
 * @param {(page: { newest: number, before?: number }) => Promise<Entry[]>} fetchPage Oldest first.
 * @param {(entries: Entry[]) => Children} view Is given them newest first.
 */
export function pagedList(fetchPage, view) {
  const list = steadyList(view, ({ seq }) => seq);
  /** @type {Entry[]} */
  let entries = [];
  let pagesWanted = 1;
  let isStale = true;

  // One entry more than is shown tells whether there are older ones.
  const load = coalesced(async () => {
    const found = isStale ? [] : [...entries];
    isStale = false;
    const count = pagesWanted * ENTRIES_IN_A_PAGE;
    while (found.length <= count) {
      const newest = ENTRIES_IN_A_PAGE + 1;
      const page = await fetchPage({ newest, before: found.at(-1)?.seq });
      found.push(...page.reverse());
      if (page.length < newest) break;
    }
    entries = found;
    list.show(found.slice(0, count));
    more.hidden = found.length <= count;
  });
  const more = button("Show older", () => {
    pagesWanted += 1;
    return load();
  });

  function refresh() {
    isStale = true;
    return load();
  }
  /** For when `fetchPage` has begun to give another list. */
  function restart() {
    pagesWanted = 1;
    list.release();
    return refresh();
  }
  return { element: el("div", { class: "stack" }, list.element, more), refresh, restart };
}
