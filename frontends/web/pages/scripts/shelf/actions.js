// The dialogs for making, uploading and downloading a tree.

import { call, choicesOf, json } from "../server/api.js";
import { field, select, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { ask, toast } from "../ui/messages.js";
import { sentence } from "../ui/words.js";

/** @type {[format: string, label: string][]} */
const FORMATS = [
  ["qa", "Text, with Q: and A: lines"],
  ["json", "JSON"],
  ["csv", "A table of answers, as CSV"],
];

/** @type {(...values: string[]) => [string, string][]} */
const choices = (...values) => values.map((value) => [value, value || "as the file shows"]);
const ENCODINGS = choices("utf-8", "windows-1252", "windows-1251", "utf-16le", "shift_jis", "gbk");
const READABLE = choices(
  "",
  "qa",
  "qa-line",
  "hash-q",
  "plain",
  "null-markers",
  "indented",
  "json",
  "yaml",
  "csv",
);
const SIDES = choices("", "left", "right");

/** @param {(tree: string) => unknown} onMade */
export function makeTree(onMade) {
  const name = textInput({ placeholder: "instruments", maxlength: 40 });
  const thing = textInput({ placeholder: "violin", autocapitalize: "none" });
  const about = textInput({
    placeholder: "a musical instrument",
    required: false,
    autocapitalize: "none",
  });
  async function action() {
    const tree = name.value.trim();
    await call("twenty.new", { tree, thing: thing.value });
    if (about.value.trim()) await call("twenty.describe", { tree, about: about.value });
    await onMade(tree);
  }
  ask(
    { title: "A new tree", confirm: "Plant it", action },
    field("Its name", name),
    field("The first thing that it knows", thing),
    field("Rounds open with “Think of…” (optional)", about),
  );
}

/**
 * @param {(tree: string) => unknown} onMade
 * @param {string} [replaced] The tree whose place the file takes, if any.
 */
export function uploadTree(onMade, replaced) {
  const name = textInput({ value: replaced, readonly: replaced !== undefined });
  const doubts = el("div", { class: "stack" });
  const onchange = () => {
    fill(doubts);
    name.value ||= chooser.files?.[0]?.name.replace(/\.[^.]*$/, "") ?? "";
  };
  const chooser = el("input", { type: "file", required: true, onchange });
  const settings = {
    sheet: textInput({ placeholder: "the first", required: false }),
    names: textInput({ placeholder: "as the file shows", required: false }),
    questions: textInput({ placeholder: "none", required: false }),
    encoding: select(ENCODINGS, "utf-8"),
    format: select(READABLE, ""),
    yes: select(SIDES, ""),
  };
  const hints = el(
    "details",
    {},
    el("summary", {}, "If the file is not understood"),
    el(
      "div",
      { class: "stack" },
      field("The workbook's sheet", settings.sheet),
      field("The column that names the things", settings.names),
      field("The column of questions, if each has a row", settings.questions),
      field("Encoding", settings.encoding),
      field("Format", settings.format),
      field("The branch that means yes", settings.yes),
    ),
  );
  async function action() {
    const tree = name.value.trim();
    const upload = { method: "POST", body: chooser.files?.[0] };
    const given = Object.entries(settings).filter(([, input]) => input.value);
    const query = [
      new URLSearchParams([["tree", tree], ...given.map(([key, input]) => [key, input.value])]),
      ...(replaced ? ["replace"] : []),
      ...Array.from(doubts.querySelectorAll("select"), (menu) => menu.value),
    ].join("&");
    /** @type {string[]} */
    const report = await json(`trees?${query}`, undefined, upload).catch((error) => {
      doubts.append(...waysToRead(error));
      throw error;
    });
    toast(report.map(sentence).join(" "));
    await onMade(tree);
  }
  ask(
    { title: replaced ? `Replace “${replaced}”` : "Upload a tree", confirm: "Upload", action },
    field("A tree file, or a table of answers", chooser),
    field("Its name", name),
    doubts,
    hints,
  );
}

/**
 * A menu of the ways to read a file that was refused, if there are any. Each value is a part of
 * the next upload's query.
 * @param {unknown} error
 */
function waysToRead(error) {
  /** @type {[string, string][]} */
  const ways = choicesOf(error).map(({ option, value, label }) => [
    `${option}=${encodeURIComponent(value)}`,
    label,
  ]);
  return ways.length ? [field("How should it be read?", select(ways, ""))] : [];
}

/** @param {string} tree */
export function downloadTree(tree) {
  const menu = select(FORMATS, "qa");
  async function action() {
    const format = /** @type {import("../server/types.js").Format} */ (menu.value);
    const contents = await call("twenty.export", { tree, format });
    download(`${tree}.${format === "qa" ? "txt" : format}`, contents);
  }
  ask({ title: `Download “${tree}”`, confirm: "Download", action }, field("Format", menu));
}
