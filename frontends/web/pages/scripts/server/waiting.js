// Noticing that the server is slow to answer, so that the user can be told.

/** A reply that takes less than this needs no word. */
const SLOW_MS = 2000;

/** Tells of `change` whenever `isWaiting` may have changed. */
export const waits = new EventTarget();

/** @type {Set<Promise<unknown>>} */
const overdue = new Set();

export const isWaiting = () => overdue.size > 0;

/** Gives the same answer, and counts it as overdue while it is. @type {<T>(answer: Promise<T>) => Promise<T>} */
export function waitFor(answer) {
  const timer = setTimeout(() => {
    overdue.add(answer);
    waits.dispatchEvent(new Event("change"));
  }, SLOW_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    if (overdue.delete(answer)) waits.dispatchEvent(new Event("change"));
  });
}
