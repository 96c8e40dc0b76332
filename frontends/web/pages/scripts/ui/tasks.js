// Keeping requests from piling up.

import { shieldLastTap } from "./taps.js";

/**
 * Wraps a task so that one runs at a time. Calls made meanwhile lead to a single further run.
 * @param {() => Promise<unknown>} task
 * @returns {() => Promise<void>}
 */
export function coalesced(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Wraps a task so that a second tap does nothing while the first is under way, or just done.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} task
 * @returns {(...args: Args) => Promise<void>}
 */
export function exclusive(task) {
  let isRunning = false;
  return async (...args) => {
    if (isRunning) return;
    isRunning = true;
    try {
      await task(...args);
    } finally {
      isRunning = false;
      shieldLastTap();
    }
  };
}
