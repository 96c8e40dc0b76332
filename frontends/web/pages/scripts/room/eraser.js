// Erasing a text from the whole log, after showing what that would alter.

import { callUnveiled } from "../server/api.js";
import { field, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, checkedForm, toast } from "../ui/messages.js";
import { counted } from "../ui/words.js";

const TEXTS_LISTED = 8;

export function eraser() {
  const input = textInput();
  const insideWords = el("input", { type: "checkbox" });
  return checkedForm(
    () => confirm(input.value.trim(), insideWords.checked),
    field("A word or a name", input),
    el("label", { class: "check" }, insideWords, "Also inside longer words"),
    el("button", {}, "Erase…"),
  );
}

/** @param {string} typed @param {boolean} insideWords */
async function confirm(typed, insideWords) {
  // A closing dot keeps a redaction to whole words, so that erasing Ann spares Hannah.
  const text = insideWords ? typed : `${typed}.`;
  const [chosen, anywhere] = await Promise.all([alteredBy(text), alteredBy(typed)]);
  const spared = anywhere.filter((it) => !chosen.includes(it)).length;
  const sparing = spared > 0 && `It stays inside longer words, in ${counted(spared, "text")}.`;
  if (chosen.length === 0) return toast(sparing || "that is nowhere in this class’s log");

  const action = () =>
    callUnveiled("history.redact_in_place", { text }).then(() => toast("it is erased"));
  const listed = chosen.slice(0, TEXTS_LISTED).map((it) => el("li", {}, el("bdi", {}, it)));
  ask(
    { title: `Erase “${typed}” for good?`, confirm: "Erase", action },
    el("p", {}, "This class’s log will then have these in its place:"),
    el("ul", {}, listed),
    chosen.length > listed.length && el("p", {}, `And ${chosen.length - listed.length} more.`),
    sparing && el("p", {}, sparing),
    el("p", {}, "This cannot be undone, and does not reach backups."),
  );
}

/** What each text that a redaction alters would become. @param {string} text */
const alteredBy = async (text) => (await callUnveiled("history.preview_redaction", { text })).texts;
