// What is typed and not yet sent. It outlives a reload, and stays out of the browser's history.

import { inTab } from "../server/storage.js";

/** @type {(input: HTMLInputElement | HTMLTextAreaElement, key: string) => void} */
export function keepDraft(input, key) {
  input.value = inTab.getItem(`draft ${key}`) ?? "";
  input.addEventListener("input", () => inTab.setItem(`draft ${key}`, input.value));
}

/** @param {string} key */
export const dropDraft = (key) => inTab.removeItem(`draft ${key}`);
