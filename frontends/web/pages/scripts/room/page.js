// The host's view of the room.

/** @import { Door } from "../server/types.js" */

import { call, json } from "../server/api.js";
import { watch } from "../server/news.js";
import { refreshRoom, room } from "../server/session.js";
import { pageHead, panel } from "../ui/blocks.js";
import { el, fill } from "../ui/dom.js";
import { coalesced } from "../ui/tasks.js";
import { invitation } from "./invitation.js";
import { lessonsList } from "./lessons.js";
import { peopleList } from "./people.js";
import { treeChooser } from "./trees.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ signal }) {
  const invite = livePart();
  const chooser = livePart();
  const people = livePart();
  const lessons = livePart();
  const refresh = coalesced(async () => {
    /** @type {Door} */
    const door = await json("door");
    await refreshRoom();
    const { items: trees } = await call("twenty.list", {});
    const names = trees.map(({ tree }) => tree);
    // Guests may play any tree, so the host sees them all.
    const [teachers, histories] = await Promise.all([
      Promise.all(names.map((tree) => call("twenty.teachers", { tree }))),
      Promise.all(names.map(historyOf)),
    ]);
    invite.show(invitation, { ...door, guests: [] });
    chooser.show(treeChooser, { tree: room.tree, names });
    people.show(peopleList, { guests: door.guests, teachers: teachers.flat() });
    lessons.show(lessonsList, { roomTree: room.tree, histories });
  });
  await refresh();
  watch("door", refresh, signal);
  watch("rounds", refresh, signal);
  return el(
    "div",
    {},
    pageHead("The room", "Who has joined, and what they teach, as it happens."),
    el(
      "div",
      { class: "room" },
      invite.element,
      el(
        "div",
        { class: "stack" },
        panel("The room’s tree", chooser.element),
        panel("People", people.element),
      ),
      panel("Lessons", lessons.element),
    ),
  );
}

/** @param {string} tree */
const historyOf = async (tree) => ({ tree, changes: await call("twenty.history", { tree }) });

/** A part of the page that is drawn again only when its data differs, so that its menus stay open. */
function livePart() {
  const element = el("div", { class: "stack" });
  let shown = "";
  /** @type {<Data>(view: (data: Data) => import("../ui/dom.js").Children, data: Data) => void} */
  const show = (view, data) => {
    if (JSON.stringify(data) !== shown) fill(element, view(data));
    shown = JSON.stringify(data);
  };
  return { element, show };
}
