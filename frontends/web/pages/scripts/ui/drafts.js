// What is typed and not yet sent. It outlives a reload, and stays out of the browser's history.

/** @type {(input: HTMLInputElement | HTMLTextAreaElement, key: string) => void} */
export function keepDraft(input, key) {
  input.value = sessionStorage.getItem(`draft ${key}`) ?? "";
  input.addEventListener("input", () => sessionStorage.setItem(`draft ${key}`, input.value));
}

/** @param {string} key */
export const dropDraft = (key) => sessionStorage.removeItem(`draft ${key}`);
