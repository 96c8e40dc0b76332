// Making a language from a pasted text, and trying it out. The log changes only if the host keeps it.

/** @import { Previewed } from "../server/types.js" */

import { call, isFault } from "../server/api.js";
import { isHost } from "../server/session.js";
import { nothingYet, pageHead, panel } from "../ui/blocks.js";
import { button, field, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { dropDraft, keepDraft } from "../ui/drafts.js";
import { go, link } from "../ui/links.js";
import { ask, explain, toast } from "../ui/messages.js";
import { coalesced } from "../ui/tasks.js";
import { counted } from "../ui/words.js";
import { loadStyles } from "../working/frame.js";
import { chainTable } from "./chain/table.js";
import { Reader } from "./reader.js";

const UNNAMED = "My language";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ signal }) {
  const name = textInput({ placeholder: UNNAMED, maxlength: 40, required: false });
  const text = el("textarea", { rows: 3, dir: "auto", spellcheck: "false", autofocus: true });
  keepDraft(name, "language name");
  keepDraft(text, "language text");
  const reader = new Reader("language test", signal);
  reader.input.rows = 1;
  const model = el("div", { class: "stack" });
  const problem = el("p", { class: "problem", role: "alert" });
  /** @type {Previewed | undefined} */
  let previewed;
  const keep = button("Keep this language", () => previewed && offerToKeep(previewed, text.value), {
    class: "primary",
  });

  const preview = coalesced(async () => {
    const sample = { language: name.value.trim() || UNNAMED, text: text.value };
    try {
      previewed = sample.text.trim() ? await call("lang.preview", { sample }) : undefined;
      fill(problem);
    } catch (error) {
      if (isFault(error, "offline")) throw error;
      previewed = undefined;
      fill(problem, explain(error));
    }
    keep.disabled = !previewed;
    fill(
      model,
      previewed ? modelView(previewed) : nothingYet("Paste a text, or type a few words."),
    );
    reader.sample = previewed && { ...sample, language: previewed.language };
    await reader.identify();
  });
  name.addEventListener("input", preview);
  text.addEventListener("input", preview);

  await Promise.all([preview(), loadStyles("chain")]);
  const play = el(
    "div",
    { class: "languages-page" },
    pageHead(
      "Make a language",
      "parlor counts which letter follows which. Nothing is recorded.",
      reader.working.toggle,
    ),
    el(
      "div",
      { class: "making" },
      el("div", { class: "stack" }, field("A text to learn from", text), problem),
      panel("The model that it makes", model, field("Its name", name), isHost() && keep),
      el(
        "div",
        { class: "stack" },
        field("Another text, to identify", reader.input),
        reader.card,
        reader.words,
      ),
    ),
  );
  return reader.working.beside(play);
}

/** @param {Previewed} previewed */
function modelView({ language, name, words, words_needed, letters, transitions }) {
  const isAdded = language !== name;
  const source = `Counted from ${counted(words, "word")}${isAdded ? `, on top of ${name}` : ""}.`;
  const warning =
    words_needed &&
    ` It takes some ${counted(words_needed, "word")} to compete well with the languages that parlor knows.`;
  return [chainTable(letters, transitions), el("p", { class: "muted" }, source, warning)];
}

/** @type {(previewed: Previewed, text: string) => void} */
function offerToKeep({ language, name }, text) {
  async function action() {
    await call("lang.learn_text", { language, text });
    dropDraft("language name");
    dropDraft("language text");
    toast(`parlor has learned ${name}`);
    go(link("languages"));
  }
  const effect =
    "Everyone’s texts will be held against it. The log keeps its counts of letters, from which its words can be read.";
  ask({ title: `Teach parlor ${name}?`, confirm: "Teach it", action }, el("p", {}, effect));
}
