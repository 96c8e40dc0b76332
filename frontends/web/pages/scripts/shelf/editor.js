// Typing, pasting or uploading a tree as a preorder file. The server reads it, as it is typed.

/** @import { Draft } from "../server/types.js" */

import { call } from "../server/api.js";
import { pageHead, panel } from "../ui/blocks.js";
import { field, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { dropDraft, keepDraft } from "../ui/drafts.js";
import { go, link } from "../ui/links.js";
import { checkedForm } from "../ui/messages.js";
import { coalesced } from "../ui/tasks.js";
import { sentence } from "../ui/words.js";
import { drawOutline } from "./outline.js";

const EXAMPLE = "Q: Does it have strings?\nQ: Is it bowed?\nA: violin\nA: guitar\nA: flute";
const HOW = "Write each question, then all that follows a yes, and then all that follows a no.";

/** With a name in the address, it replaces that tree. @param {import("../ui/links.js").Visit} visit */
export async function page({ name: replaced }) {
  const name = textInput({ maxlength: 40, value: replaced, readonly: replaced !== "" });
  const about = textInput({
    placeholder: "an instrument",
    required: false,
    autocapitalize: "none",
  });
  const text = el("textarea", {
    "aria-label": "The tree as text",
    placeholder: EXAMPLE,
    required: true,
    rows: 14,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "none",
  });
  const draftKey = `tree ${replaced}`;
  keepDraft(text, draftKey);
  if (replaced) {
    text.value ||= await call("twenty.export", { tree: replaced, format: "qa" });
    about.value = (await call("room.shelf", {})).find((it) => it.tree === replaced)?.about ?? "";
  }
  keepDraft(name, `name of ${draftKey}`);
  keepDraft(about, `opening of ${draftKey}`);
  const numbers = el("div", { class: "line-numbers", "aria-hidden": "true" });
  const problem = el("p", { class: "problem", role: "status" });
  const picture = el("div", {
    class: "outline",
    tabindex: 0,
    role: "region",
    "aria-label": "The tree so far",
  });

  /** @param {number | null} faulty */
  function numberLines(faulty) {
    const lines = text.value.split("\n").map((_, index) => index + 1);
    fill(
      numbers,
      lines.map((line) => el("div", { class: line === faulty && "faulty" }, line)),
    );
    numbers.scrollTop = text.scrollTop;
  }
  const read = () => call("room.read_draft", { text: text.value });
  const preview = coalesced(async () => {
    /** @type {Draft} */
    const draft = text.value.trim() ? await read() : { outline: null, problem: null, line: null };
    numberLines(draft.line);
    fill(problem, draft.problem && sentence(draft.problem));
    // While a line is half typed, the last picture stays.
    if (draft.outline || !draft.problem) fill(picture, draft.outline && drawOutline(draft.outline));
  });
  text.addEventListener("input", preview);
  text.addEventListener("scroll", () => {
    numbers.scrollTop = text.scrollTop;
  });

  const chooser = el("input", { type: "file" });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    text.value = await textOf(file);
    name.value ||= file.name.replace(/\.[^.]*$/, "");
    text.dispatchEvent(new Event("input"));
  });

  async function save() {
    const { outline, problem } = await read();
    if (problem || !outline) throw new Error("the text is not a whole tree yet");
    const tree = name.value.trim();
    await call("twenty.import", { tree, source: { outline }, replace: replaced !== "" });
    if (about.value.trim()) await call("twenty.describe", { tree, about: about.value });
    [draftKey, `name of ${draftKey}`, `opening of ${draftKey}`].forEach(dropDraft);
    go(link("shelf", tree));
  }
  await preview();
  const form = checkedForm(
    save,
    field("Its name", name),
    field("Rounds open with “Think of…” (optional)", about),
    el("div", { class: "editor" }, numbers, text),
    problem,
    field("Or upload a text file", chooser),
    el("button", { class: "primary" }, replaced ? "Replace it" : "Plant it"),
  );
  return el(
    "div",
    {},
    pageHead(replaced ? "Edit a tree" : "Write a tree", HOW),
    el("div", { class: "shelf" }, el("div", { class: "panel" }, form), panel("So far", picture)),
  );
}

/**
 * A file's text. A byte-order mark decides its encoding. Without one it is UTF-8 if it can be, and
 * otherwise taken for Windows' Western encoding. The pupil sees the result before anything is stored.
 * @param {File} file
 */
async function textOf(file) {
  const text = await readAs(file, "utf-8");
  return text.includes("\uFFFD") ? readAs(file, "windows-1252") : text;
}

/** @type {(file: File, encoding: string) => Promise<string>} */
const readAs = (file, encoding) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });
