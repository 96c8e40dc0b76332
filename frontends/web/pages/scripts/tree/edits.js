// Changing a tree. The pages hear of the result as they hear of anyone's change.

/** @import { Changed, HistoryEntry } from "../server/types.js" */

import { call } from "../server/api.js";
import { button, field, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, toast } from "../ui/messages.js";

/** @param {Changed | Changed[]} changes */
const report = (changes) => toast([changes].flat()[0]?.summary ?? "nothing has changed");

/**
 * Asks for new texts for some nodes, and rewords those that were edited.
 * @type {(tree: string, ...nodes: { node: number, text: string, label: string }[]) => void}
 */
export function reword(tree, ...nodes) {
  const edits = nodes.map((node) => ({ ...node, input: textInput({ value: node.text }) }));
  async function action() {
    for (const edit of edits) {
      const text = edit.input.value;
      if (text !== edit.text)
        report(await call("twenty.reword", { tree, node: `#${edit.node}`, text }));
      edit.text = text;
    }
  }
  const fields = edits.map(({ label, input }) => field(label, input));
  ask({ title: "Reword", confirm: "Reword", action }, fields);
}

/** @type {(tree: string, node: number, thing: string) => void} */
export function remove(tree, node, thing) {
  const action = () => call("twenty.remove", { tree, node: `#${node}` }).then(report);
  const consequence = el("p", {}, "The question above it goes too. This can be undone.");
  ask({ title: `Remove “${thing}”?`, confirm: "Remove", action }, consequence);
}

/** What a dry run says would happen to the trees. @param {{ effects?: string[] }[]} lines */
export const effectsOf = (lines) =>
  lines.flatMap(({ effects }) => effects ?? []).map((effect) => el("p", {}, effect));

/** Shows all that an undo would change, and asks before making it. @param {number} seq */
async function undo(seq) {
  const lines = await call("history.undo", { seq, dry_run: true });
  const action = () => call("history.undo", { seq }).then(report);
  ask({ title: "Undo this change?", confirm: "Undo", action }, effectsOf(lines));
}

/** Undoes a change, or brings it back. @param {HistoryEntry} change */
export function reversalButton({ seq, change, undone, summary }) {
  // A retraction is itself an undo, of all that one player did.
  const isGone = undone !== (change === "retracted");
  const reverse = () => (isGone ? call("history.redo", { seq }).then(report) : undo(seq));
  const label = isGone ? "Bring back" : "Undo";
  const attributes = { "aria-label": `${label}: ${summary}`, "data-key": `reverse ${seq}` };
  return button(label, reverse, { class: "small", ...attributes });
}
