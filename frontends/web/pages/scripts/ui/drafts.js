// What is typed and not yet sent. It outlives a reload, and stays out of the browser's history.

import { inTab } from "../server/storage.js";

/**
 * Gives a field its draft, if it has one, and keeps whatever is typed into it.
 * @template {HTMLInputElement | HTMLTextAreaElement} Field
 * @param {Field} input
 * @param {string} key
 */
export function keepDraft(input, key) {
  input.value = inTab.getItem(`draft ${key}`) ?? input.value;
  input.addEventListener("input", () => inTab.setItem(`draft ${key}`, input.value));
  return input;
}

/** @param {string} key */
export const dropDraft = (key) => inTab.removeItem(`draft ${key}`);
