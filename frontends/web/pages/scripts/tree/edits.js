// Changing a tree. The pages hear of the result as they hear of anyone's change.

/** @import { HistoryEntry } from "../server/types.js" */

import { call } from "../server/api.js";
import { button, field, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask, explain, toast } from "../ui/messages.js";

// No message here repeats a text that has just been taken away, since the screen may be projected.

/**
 * Asks for new texts for some nodes, and rewords those that were edited.
 * @type {(tree: string, ...nodes: { node: number, text: string, label: string }[]) => void}
 */
export function reword(tree, ...nodes) {
  const edits = nodes.map((node) => ({ ...node, input: textInput({ value: node.text }) }));
  async function action() {
    for (const edit of edits) {
      const text = edit.input.value;
      if (text !== edit.text) await call("twenty.reword", { tree, node: `#${edit.node}`, text });
      edit.text = text;
    }
  }
  const fields = edits.map(({ label, input }) => field(label, input));
  ask({ title: "Reword", confirm: "Reword", action }, fields);
}

/** @type {(tree: string, leaf: import("./model.js").TreeNode) => void} */
export function remove(tree, { node, text, parent }) {
  const action = () =>
    call("twenty.remove", { tree, node: `#${node}` }).then(() => toast("it is removed"));
  ask(
    { title: `Remove “${text}”?`, confirm: "Remove", action },
    parent && el("p", {}, `The question “${parent.text}” goes too.`),
    el("p", {}, "To take away a thing with the question that was taught for it, use Undo instead."),
  );
}

/** What a dry run says would happen to the trees. @param {{ effects?: string[] }[]} lines */
export const effectsOf = (lines) =>
  lines.flatMap(({ effects }) => effects ?? []).map((effect) => el("p", {}, effect));

/** Shows all that an undo would change, and asks before making it. @param {number} seq */
async function undo(seq) {
  const lines = await call("history.undo", { seq, dry_run: true });
  const action = () => call("history.undo", { seq }).then(() => toast("it is undone"));
  ask({ title: "Undo this change?", confirm: "Undo", action }, effectsOf(lines));
}

/** @param {number} seq */
function redo(seq) {
  const action = () => call("history.redo", { seq }).then(() => toast("it is back"));
  const warning = el("p", {}, "Everyone will see it again.");
  ask({ title: "Bring this change back?", confirm: "Bring back", action }, warning);
}

/** Undoes a change, or brings it back. @param {Pick<HistoryEntry, "seq" | "change" | "undone" | "summary">} change */
export function reversalButton({ seq, change, undone, summary }) {
  // A retraction is itself an undo, of all that one player did.
  const isGone = undone !== (change === "retracted");
  const reverse = () => (isGone ? redo(seq) : undo(seq).catch((error) => toast(explain(error))));
  const label = isGone ? "Bring back" : "Undo";
  const attributes = { "aria-label": `${label}: ${summary}`, "data-key": `reverse ${seq}` };
  return button(label, reverse, { class: "small", ...attributes });
}
