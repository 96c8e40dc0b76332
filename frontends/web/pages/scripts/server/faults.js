// Why a request failed, in words for a player.

/** @typedef {{ option: string, value: string, label: string }} Choice A way to read a file. */

/**
 * The protocol words some faults for programs, and for the command line, where changes go by their
 * event numbers. Each pattern has the plain words that replace it.
 * @type {[RegExp, string][]}
 */
const PLAIN_WORDS = [
  [/ at line \d+ column \d+$/, ""],
  [
    /^(invalid (type|value|length)|(unknown|missing) (field|variant)|Failed to deserialize).*/,
    "that link is cut short or mistyped",
  ],
  [/^there is no event \d+.*/, "that link is to a moment that has not been"],
  [
    /^event \d+ .* was set aside by event .*/,
    "the tree has been replaced since, so undo that first",
  ],
  [/^event \d+ \(.*\) (is|was) /, "that change $1 "],
];

/** `code` is the protocol's, or `offline` if no answer came. */
export class Fault extends Error {
  /** @param {{ code: string, message: string, choices?: Choice[] }} fault */
  constructor({ code, message, choices = [] }) {
    // A file that is refused has lines and columns of its own, which its author needs to know.
    const rules = code === "invalid" ? [] : PLAIN_WORDS;
    super(rules.reduce((words, [pattern, plain]) => words.replace(pattern, plain), message));
    this.code = code;
    this.choices = choices;
  }
}
