// Naming the language of a text as it is typed.

/** @import { Identified } from "../server/types.js" */

import { call } from "../server/api.js";
import { watch } from "../server/news.js";
import { pageHead } from "../ui/blocks.js";
import { button, field } from "../ui/controls.js";
import { drawing, el, fill } from "../ui/dom.js";
import { keepDraft } from "../ui/drafts.js";
import { toast } from "../ui/messages.js";
import { coalesced, exclusive } from "../ui/tasks.js";
import { languageName, percent } from "../ui/words.js";
import { colouredText } from "./spans.js";

const MOST_CHARACTERS = 10_000;
const EXAMPLES = [
  ["A greeting", "Guten Morgen, wie geht es dir heute?"],
  ["A proverb", "Kto pyta, nie błądzi, a kto czyta, ten wie więcej."],
  ["Another script", "Η κουκουβάγια βλέπει καλά στο σκοτάδι."],
  [
    "Three at once",
    "I told her that we would be late again. Ce n’est pas grave, nous avons tout notre temps. Entonces vamos a tomar un café en la plaza.",
  ],
];

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ signal }) {
  const attributes = { rows: 5, dir: "auto", spellcheck: "false", maxlength: MOST_CHARACTERS };
  const input = el("textarea", { ...attributes, autofocus: true });
  keepDraft(input, "languages");
  const verdict = el("div", { class: "verdict", "aria-live": "polite" });
  const reading = el("div");
  const keep = button("Keep this phrase", phraseKeeper(input, signal));

  const identify = coalesced(async () => {
    const text = input.value;
    const found = text.trim()
      ? await call("lang.identify", { text, spans: true, words: false })
      : undefined;
    fill(verdict, found ? verdictView(found) : waitingView());
    fill(reading, found?.spans && colouredText(text, found.spans));
    keep.disabled = !found;
  });
  input.addEventListener("input", identify);
  watch("languages", identify, signal);

  const examples = EXAMPLES.map(([label, text]) => {
    const use = () => {
      input.value = text;
      input.dispatchEvent(new Event("input"));
    };
    return button(label, use, { class: "chip" });
  });
  await identify();
  return el(
    "div",
    {},
    pageHead("Languages", "Type or paste anything. Nothing is recorded unless you keep it."),
    el(
      "div",
      { class: "languages" },
      field("Your text", input),
      el("div", { class: "card" }, verdict, reading),
      el("div", { class: "row examples" }, el("span", { class: "muted" }, "Try"), examples),
      keep,
    ),
  );
}

const waitingView = () => [
  el("div", { class: "plate" }, drawing("voices")),
  el("p", { class: "muted" }, "A word or two is often enough."),
];

/** @param {Identified} verdict */
function verdictView({ name, confidence, spans }) {
  const names = [...new Set(spans?.flatMap((span) => span.name ?? []))];
  if (names.length > 1) {
    const list = new Intl.ListFormat("en-GB").format(names);
    return [el("p", { class: "eyebrow" }, "A mixture of"), el("h2", {}, list)];
  }
  const meter = el("meter", { value: confidence, "aria-label": "Confidence" });
  return [
    el("p", { class: "eyebrow" }, "That looks like"),
    el("h2", {}, languageName(name)),
    name && el("p", { class: "confidence" }, meter, `${percent(confidence)} sure`),
  ];
}

/**
 * Records phrases in one sitting, which ends when the user leaves the page.
 * @type {(input: HTMLTextAreaElement, signal: AbortSignal) => () => Promise<void>}
 */
function phraseKeeper(input, signal) {
  /** @type {string | undefined} */
  let game;
  signal.addEventListener("abort", () => game && call("lang.finish", { game }));
  return exclusive(async () => {
    ({ game } = await call("lang.say", { phrase: input.value.replace(/\s+/g, " "), game }));

    toast(`Kept in ${game}, which you will find under Replays`);
  });
}
