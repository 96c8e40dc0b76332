// Buttons, fields and forms.

/** @import { Attributes, Children } from "./dom.js" */

import { el, icon } from "./dom.js";

/** @type {(label: Children, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes) =>
  el("button", { type: "button", onclick, ...attributes }, label);

/** @type {(name: string, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  button(icon(name), onclick, { class: "round", "aria-label": label, title: label });

/** @type {(label: string, control: HTMLElement) => HTMLLabelElement} */
export const field = (label, control) =>
  el("label", { class: "field" }, el("span", {}, label), control);

/** @param {Attributes} [attributes] */
export const textInput = (attributes) =>
  el("input", { type: "text", required: true, autocomplete: "off", dir: "auto", ...attributes });

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} [onchange]
 */
export function select(options, chosen, onchange) {
  const items = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  const menu = el("select", {}, items);
  menu.addEventListener("change", () => onchange?.(menu.value));
  return menu;
}

/**
 * A menu for something that the server keeps. If a change fails, it shows the old choice again.
 * @type {(options: [string, string][], chosen: string, change: (value: string) => Promise<unknown>) => HTMLSelectElement}
 */
export function setting(options, chosen, change) {
  const menu = select(options, chosen, (value) =>
    change(value).catch((error) => {
      menu.value = chosen;
      throw error;
    }),
  );
  return menu;
}

/**
 * As `setting`, for something that is on or off.
 * @type {(label: string, isOn: boolean, change: (isOn: boolean) => Promise<unknown>) => HTMLElement}
 */
export function toggle(label, isOn, change) {
  const box = el("input", { type: "checkbox", checked: isOn, "data-key": label });
  box.addEventListener("change", () =>
    change(box.checked).catch((error) => {
      box.checked = isOn;
      throw error;
    }),
  );
  return el("label", { class: "check" }, box, label);
}

/** @type {(submit: () => unknown, ...children: Children[]) => HTMLFormElement} */
export function form(submit, ...children) {
  const element = el("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    // A browser takes spaces for an answer. Once they are gone, it asks for one in its own words.
    for (const input of element.querySelectorAll("input")) {
      if (input.required && !input.value.trim()) input.value = "";
    }
    if (element.reportValidity()) submit();
  });
  return element;
}

/**
 * Calls `handle` for keys that are not meant for a field, a dialog or the browser.
 * @param {(key: string, event: KeyboardEvent) => boolean} handle Says whether it used the key.
 * @param {AbortSignal} signal
 */
export function onShortcut(handle, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const within = (/** @type {string} */ selector) =>
      event.target instanceof Element && event.target.closest(selector);
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isPress = event.key === " " && within("button");
    if (isModified || isPress || within("input, textarea, select, dialog")) return;
    if (event.repeat && !event.key.startsWith("Arrow")) return;
    if (handle(keyName(event), event)) event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
}

/**
 * A key's name in small letters. On a layout of another alphabet, a letter key counts as the Latin
 * letter that is printed beside its own: "н" on a Russian keyboard is "y".
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
  const latin = /^[ -~]+$/.test(key) ? key : (code.match(/^Key([A-Z])$/)?.[1] ?? key);
  return latin.toLowerCase();
}
