// Numbers, times and names as people read them.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} share From 0 to 1. */
export function percent(share) {
  const whole = Math.round(share * 100);
  return whole < 1 ? "<1%" : whole > 99 ? ">99%" : `${whole}%`;
}

/** @param {string | null} player */
export const playerName = (player) => player ?? "someone";

/** @param {number} time In Unix milliseconds. */
export function when(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { dateStyle: isToday ? undefined : "medium", timeStyle: "short" });
}

/** @param {string | null | undefined} name A language's name as core gives it, if there is one. */
export const languageName = (name) => name ?? "No known language";
