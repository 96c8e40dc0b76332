// Telling the user things, and asking them.

/** @import { Children } from "./dom.js" */

import { button, form } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { sentence } from "./words.js";

const TOAST_MS = 6000;
let toastTimer = 0;

/** @param {string} message Shown for a few seconds. */
export function toast(message) {
  fill(byId("toast"), el("p", {}, sentence(message)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

/** @param {string} message Said by screen readers alone. */
export function announce(message) {
  fill(byId("announcer"), message);
}

/** @param {unknown} error */
export const explain = (error) => sentence(error instanceof Error ? error.message : String(error));

/**
 * A form that shows why its action failed, and keeps what was typed.
 * @param {() => Promise<unknown>} action
 * @param {...Children} children The last is its buttons.
 */
export function checkedForm(action, ...children) {
  const problem = el("p", { class: "problem", role: "alert" });
  let isBusy = false;
  async function submit() {
    if (isBusy) return;
    isBusy = true;
    fill(problem);
    await action().catch((error) => fill(problem, explain(error)));
    isBusy = false;
  }
  return form(submit, ...children.slice(0, -1), problem, children.at(-1));
}

/**
 * Asks in a dialog, which closes once `action` has succeeded. If a reload or the Back button closes
 * it instead, what was typed is there when it is next opened.
 * @param {{ title: string, confirm: string, action: () => Promise<unknown> }} question
 * @param {...Children} children
 */
export function ask({ title, confirm, action }, ...children) {
  const dialog = el("dialog", { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const finish = () => {
    draftKeys.forEach(dropDraft);
    dialog.close();
  };
  const buttons = el(
    "div",
    { class: "row" },
    el("button", { class: "primary" }, confirm),
    button("Cancel", finish),
  );
  dialog.append(
    checkedForm(() => action().then(finish), el("h2", {}, title), ...children, buttons),
  );
  const fields = [...dialog.querySelectorAll("input")].filter(({ type }) => type === "text");
  const draftKeys = fields.map((input, index) => {
    // Its first text tells the rewording of one thing from that of another.
    const key = `${title} ${index} ${input.value}`;
    keepDraft(input, key);
    return key;
  });
  dialog.addEventListener("cancel", finish);
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}
