// How the view of the list writes things.

/** The space in it never breaks a line. @param {import("../../server/types.js").Cell} cell */
export const cellText = ([x, y]) => `(${x},\u00a0${y})`;
