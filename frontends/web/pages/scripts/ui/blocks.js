// Pieces of layout that several pages share.

/** @import { Children } from "./dom.js" */

import { drawing, el } from "./dom.js";

/** @type {(title: string, subtitle: Children, ...actions: Children[]) => HTMLElement} */
export const pageHead = (title, subtitle, ...actions) =>
  el(
    "div",
    { class: "page-head" },
    el("div", {}, el("h1", {}, title), el("p", { class: "muted" }, subtitle)),
    actions.length > 0 && el("div", { class: "row" }, ...actions),
  );

/** @type {(title: string, ...children: Children[]) => HTMLElement} */
export const panel = (title, ...children) =>
  el("section", { class: "panel" }, el("h2", {}, title), ...children);

/** A playing card, with the owl perched on it. @param {...Children} children */
export const owlCard = (...children) =>
  el("div", { class: "owl-card" }, drawing("owl"), el("div", { class: "card" }, ...children));

/** A page that only has something to say. @type {(title: string, ...text: Children[]) => HTMLElement} */
export const notice = (title, ...text) =>
  el("div", { class: "narrow" }, owlCard(el("h1", {}, title), ...text));

/** @param {string} text What stands in the place of an empty list. */
export const nothingYet = (text) => el("p", { class: "nothing-yet" }, text);

/** @type {(href: string, label: Children, className?: string) => HTMLElement} */
export const linkButton = (href, label, className = "") =>
  el("a", { href, class: `button ${className}` }, label);
