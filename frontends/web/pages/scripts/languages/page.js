// Naming the language of a text as it is typed.

import { call } from "../server/api.js";
import { linkButton, pageHead } from "../ui/blocks.js";
import { button, field } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { toast } from "../ui/messages.js";
import { exclusive } from "../ui/tasks.js";
import { Reader } from "./reader.js";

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
  const reader = new Reader("languages", signal);
  const { input, working } = reader;
  input.autofocus = true;
  const keep = button("Keep this phrase", phraseKeeper(input, signal));
  const allowKeeping = () => {
    keep.disabled = !input.value.trim();
  };
  input.addEventListener("input", allowKeeping);
  allowKeeping();

  const examples = EXAMPLES.map(([label, text]) => {
    const use = () => {
      input.value = text;
      input.dispatchEvent(new Event("input"));
    };
    return button(label, use, { class: "chip" });
  });
  await reader.identify();
  const play = el(
    "div",
    { class: "languages-page" },
    pageHead(
      "Languages",
      "Type or paste anything. Nothing is recorded unless you keep it.",
      working.toggle,
    ),
    el(
      "div",
      { class: "languages" },
      field("Your text", input),
      reader.card,
      reader.words,
      el(
        "div",
        { class: "stack" },
        el("div", { class: "row" }, el("span", { class: "muted" }, "Try"), examples),
        el("div", { class: "row" }, keep, linkButton(link("languages", "new"), "Make a language")),
      ),
    ),
  );
  return working.beside(play);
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
