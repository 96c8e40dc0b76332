// The likeliest things. Each keeps its row, so that it can be seen to rise and fall.

import { panel } from "../ui/blocks.js";
import { el, fill } from "../ui/dom.js";
import { percent } from "../ui/words.js";

const SHOWN = 5;

export class Suspects {
  #list = el("ol", { class: "suspects" });
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  element = panel("Leading suspects", this.#list);

  /** @param {{ thing: string, belief: number }[]} candidates */
  show(candidates) {
    const places = new Map([...this.#rows.values()].map((row) => [row, row.offsetTop]));
    const rows = candidates.slice(0, SHOWN).map(({ thing, belief }) => {
      const row = this.#rows.get(thing) ?? el("li");
      row.style.setProperty("--belief", String(belief));
      return /** @type {const} */ ([
        thing,
        fill(row, el("bdi", {}, thing), el("span", {}, percent(belief))),
      ]);
    });
    this.#rows = new Map(rows);
    this.element.hidden = rows.length === 0;
    fill(this.#list, [...this.#rows.values()]);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const row of this.#rows.values()) {
      const before = places.get(row);
      const from =
        before === undefined
          ? { opacity: 0, translate: "1rem 0" }
          : { opacity: 1, translate: `0 ${before - row.offsetTop}px` };
      row.animate([from, { opacity: 1, translate: "0 0" }], { duration: 400, easing: "ease-out" });
    }
  }
}
