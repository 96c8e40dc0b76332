// How the first-order chain works: one word, multiplied out letter by letter in two languages.

/** @import { Line, Multiplication, Multiplied, Sample, Weighed } from "../../server/types.js" */
/** @import { View } from "../../working/frame.js" */
/**
 * @typedef {object} ChainMoment
 * @property {Weighed} [weighed] The text's verdict, which suggests a word and two languages.
 * @property {string} [word] A word that the user has picked.
 * @property {Sample} [sample]
 * @property {number} [at] The event as of which the languages are read, in a replay.
 */

import { call, isFault } from "../../server/api.js";
import { textInput } from "../../ui/controls.js";
import { el, fill } from "../../ui/dom.js";
import { explain } from "../../ui/messages.js";
import { coalesced } from "../../ui/tasks.js";
import { Stepper } from "../../working/stepper.js";
import { tongue } from "../spans.js";
import { wordsView } from "../weighing.js";
import { chainMap } from "./map.js";
import { comparison, productTable } from "./product.js";

/** What is shown until there is a text. */
const EXAMPLE = { word: "the", languages: ["en", "fr"] };

const FOOTNOTE = "This chain looks one letter back. The one behind the verdict looks further.";

/** @returns {Promise<View<ChainMoment>>} */
export async function chainView() {
  const [shipped, inUse] = await Promise.all([call("lang.shipped", {}), call("lang.list", {})]);
  const word = textInput({ "aria-label": "The word", spellcheck: "false", maxlength: 40 });
  const menus = ["The first language", "The second language"].map((label) =>
    el("select", { "aria-label": label, onchange: choose }),
  );
  const maps = menus.map(() => el("div"));
  const sum = el("div", {
    class: "chain-sum",
    tabindex: 0,
    role: "group",
    "aria-label": "The product",
  });
  const conclusion = el("p", { class: "chain-conclusion", role: "status" });
  /** @type {ChainMoment} */
  let moment = {};
  /** @type {Multiplied | undefined} */
  let multiplied;
  /** Once the user has chosen the languages, a new text leaves them as they are. @type {string[]} */
  let chosen = [];
  const stepper = new Stepper({
    describe: (index) => (multiplied ? stepWords(multiplied.sides[0], index) : ""),
    onMove: draw,
  });

  function draw() {
    if (!multiplied) return;
    const { letters, sides } = multiplied;
    const count = stepper.moment + 1;
    const coloured = [...new Set([...(moment.weighed?.rivals ?? []), ...sides].map(codeOf))];
    const colours = sides.map(({ language }) => tongue(coloured.indexOf(language)));
    for (const [index, side] of sides.entries()) {
      menus[index].value = side.language;
      fill(maps[index], chainMap(letters, side, count)).className = colours[index];
    }
    fill(sum, productTable(sides, colours, count));
    fill(conclusion, comparison(sides, count));
  }

  const multiply = coalesced(async () => {
    const { weighed, sample, at } = moment;
    const suggested = [...(sample ? [sample] : []), ...(weighed?.rivals ?? [])].map(codeOf);
    const languages =
      chosen.length > 0 ? chosen : [...new Set([...suggested, ...EXAMPLE.languages])];
    try {
      multiplied = await call("lang.multiply", { word: word.value, languages, sample }, at);
    } catch (error) {
      if (isFault(error, "offline")) throw error;
      multiplied = undefined;
      for (const part of [...maps, sum]) fill(part);
      fill(conclusion, explain(error));
    }
    const last = (multiplied?.sides[0].terms.length ?? 1) - 1;
    stepper.set(last, last);
    draw();
  });
  word.addEventListener("input", multiply);

  function choose() {
    chosen = menus.map((menu) => menu.value);
    multiply();
  }

  /** @param {ChainMoment} next */
  function show(next) {
    moment = next;
    const own = next.sample ? [{ language: next.sample.language, name: null }] : [];
    const known = [...own, ...inUse.items, ...shipped, ...(next.weighed?.rivals ?? [])];
    const names = new Map(known.map(({ language, name }) => [language, name ?? language]));
    const options = [...names].sort(([, a], [, b]) => a.localeCompare(b));
    for (const menu of menus) {
      const shown = menu.value;
      fill(
        menu,
        options.map(([value, name]) => el("option", { value, selected: value === shown }, name)),
      );
    }
    if (!chosen.every((language) => names.has(language))) chosen = [];
    word.value = next.word ?? next.weighed?.words.at(-1)?.word ?? EXAMPLE.word;
    return multiply();
  }

  const element = el(
    "div",
    { class: "chain" },
    el("div", { class: "chain-head" }, word, stepper.element),
    el("div", { class: "chain-sides" }, menus, maps),
    sum,
    conclusion,
    el("p", { class: "muted chain-footnote" }, FOOTNOTE),
  );
  return { element, show };
}

/** @param {{ language: string }} it */
const codeOf = ({ language }) => language;

/** The chain for a kept phrase, with the languages as they were then. @returns {Promise<View<Line | null>>} */
export async function replayView() {
  const chain = await chainView();
  const words = el("div");
  /** @type {Line | null} */
  let wanted = null;
  /** @type {number | undefined} */
  let shownSeq;
  const update = coalesced(async () => {
    const { event, seq: at = 0 } = wanted ?? {};
    if (at === shownSeq) return;
    const text = typeof event === "object" && "identified" in event && event.identified.phrase;
    const weighed = text ? await call("lang.weigh", { text }, at) : undefined;
    fill(words, weighed && wordsView(weighed, (word) => chain.show({ weighed, word, at })));
    await chain.show({ weighed, at });
    shownSeq = at;
  });
  return {
    element: el("div", { class: "chain-replay" }, words, chain.element),
    show(line) {
      wanted = line;
      return update();
    },
  };
}

/** @type {(side: Multiplication, index: number) => string} */
function stepWords({ terms }, index) {
  const { from, to } = terms[index];
  return from
    ? `How often does “${to}” follow “${from}”?`
    : `How often does a word start with “${to}”?`;
}
