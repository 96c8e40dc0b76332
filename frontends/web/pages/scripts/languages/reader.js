// A field whose text is identified as it is typed, with the card and the chain that explain why.

/** @import { Sample, Weighed } from "../server/types.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { drawing, el, fill } from "../ui/dom.js";
import { keepDraft } from "../ui/drafts.js";
import { coalesced } from "../ui/tasks.js";
import { chainWorking } from "../working/panels.js";
import { rivalsView, verdictView, wordsView } from "./weighing.js";

const MOST_CHARACTERS = 10_000;

export class Reader {
  input = el("textarea", { rows: 3, dir: "auto", spellcheck: "false", maxlength: MOST_CHARACTERS });
  working = chainWorking();
  /** A text to count as taught, under the name that core gave its language. @type {Sample | undefined} */
  sample;
  #verdict = el("div", { class: "verdict", "aria-live": "polite" });
  #rivals = el("div", { class: "reasons" });
  card = el("div", { class: "card" }, this.#verdict, this.#rivals);
  words = el("div", { class: "reasons" });

  /**
   * @param {string} draft The name that what is typed is kept under, across a reload.
   * @param {AbortSignal} signal
   */
  constructor(draft, signal) {
    keepDraft(this.input, draft);
    this.input.addEventListener("input", this.identify);
    watch("languages", this.identify, signal);
  }

  identify = coalesced(async () => {
    const { sample } = this;
    const text = this.input.value;
    const weighed = text.trim() ? await call("lang.weigh", { text, sample }) : undefined;
    fill(this.#verdict, weighed ? verdictView(text, weighed) : waitingView());
    const withWords = weighed?.words.length ? weighed : undefined;
    fill(this.#rivals, withWords && rivalsView(withWords));
    fill(this.words, withWords && this.#wordsView(withWords));
    this.working.show({ weighed: withWords, sample });
  });

  /** @param {Weighed} weighed */
  #wordsView(weighed) {
    /** @param {string} word */
    const multiplyOut = (word) => {
      this.working.show({ weighed, word, sample: this.sample });
      return this.working.open();
    };
    return [el("h3", {}, "What each word says"), wordsView(weighed, multiplyOut)];
  }
}

const waitingView = () => [
  el("div", { class: "plate" }, drawing("voices")),
  el("p", { class: "muted" }, "A word or two is often enough."),
];
