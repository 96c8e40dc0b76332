// Finding nodes by their text.

/** @import { TreeNode } from "./model.js" */
/** @import { TreeView } from "./view.js" */

import { form } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";

/** Without letter case or accents. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Search {
  /** @type {Set<TreeNode>} */
  matches = new Set();
  #view;
  #count = el("span", { class: "muted", role: "status" });
  #input = el("input", { type: "search", placeholder: "Find…", "aria-label": "Find in the tree" });

  /** @param {TreeView} view */
  constructor(view) {
    this.#view = view;
    this.#input.addEventListener("input", () => this.find(this.#input.value));
    this.element = form(() => this.#next(), this.#input, this.#count);
    this.element.setAttribute("role", "search");
  }

  /** @param {string} text */
  find(text) {
    this.#input.value = text;
    this.refresh();
    const exact = [...this.matches].find((node) => plain(node.text) === plain(text.trim()));
    this.#show(exact ?? [...this.matches][0]);
  }

  /** Looks again, after the tree has changed. */
  refresh() {
    const wanted = plain(this.#input.value.trim());
    const nodes = wanted ? this.#view.tree.nodes : [];
    this.matches = new Set(nodes.filter((node) => plain(node.text).includes(wanted)));
  }

  #next() {
    const matches = [...this.matches];
    const present = this.#view.selected ? matches.indexOf(this.#view.selected) : -1;
    this.#show(matches[(present + 1) % matches.length]);
  }

  /** @param {TreeNode | undefined} node */
  #show(node) {
    const place = node && `${[...this.matches].indexOf(node) + 1} of ${this.matches.size}`;
    fill(this.#count, place ?? (this.#input.value.trim() && "None"));
    this.#view.select(node);
  }
}
