// The search box of the Tree page. The server decides which nodes match.

/** @import { TreeNode } from "./model.js" */
/** @import { TreeView } from "./view.js" */
/** @import { Found } from "../server/types.js" */

import { form } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { coalesced } from "../ui/tasks.js";

export class Search {
  /** @type {Set<TreeNode>} */
  matches = new Set();
  /** The first node whose whole text matches. @type {TreeNode | undefined} */
  #whole;
  #view;
  #ask;
  #count = el("span", { class: "muted", role: "status" });
  #input = el("input", { type: "search", placeholder: "Find…", "aria-label": "Find in the tree" });

  /**
   * @param {TreeView} view
   * @param {(text: string) => Promise<Found[]>} ask Searches the tree at the moment that is shown.
   */
  constructor(view, ask) {
    this.#view = view;
    this.#ask = ask;
    this.#input.addEventListener("input", this.#showBest);
    this.element = form(() => this.#next(), this.#input, this.#count);
    this.element.setAttribute("role", "search");
  }

  /** @param {string} text */
  find(text) {
    this.#input.value = text;
    return this.#showBest();
  }

  /** Searches again, as is needed after the tree has changed. */
  async refresh() {
    const text = this.#input.value.trim();
    const found = text ? await this.#ask(text) : [];
    // The answer to a text that has been typed over must not replace a newer one.
    if (text !== this.#input.value.trim()) return;
    const { byId } = this.#view.tree;
    this.matches = new Set(found.flatMap(({ node }) => byId.get(node) ?? []));
    this.#whole = byId.get(found.find((it) => it.is_whole)?.node ?? -1);
  }

  #showBest = coalesced(async () => {
    await this.refresh();
    this.#show(this.#whole ?? [...this.matches][0]);
  });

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
