// The host's view of the room. It may be projected, so it shows nothing that was taken away.

/** @import { Door, Person } from "../server/types.js" */

import { call, json } from "../server/api.js";
import { watch } from "../server/news.js";
import { refreshRoom, room } from "../server/session.js";
import { linkButton, pageHead, panel } from "../ui/blocks.js";
import { el } from "../ui/dom.js";
import { link } from "../ui/links.js";
import { livePart, steadyList } from "../ui/live.js";
import { coalesced } from "../ui/tasks.js";
import { classChooser } from "./classes.js";
import { invitation } from "./invitation.js";
import { changeList } from "./lessons.js";
import { peopleList } from "./people.js";
import { treeChooser } from "./trees.js";

/** @param {import("../ui/links.js").Visit} visit */
export async function page({ signal }) {
  const invite = livePart();
  const classes = livePart();
  const chooser = livePart();
  const people = steadyList(peopleList, (/** @type {Person} */ { player }) => player);
  const lessons = changeList({ audit: false });

  const refreshDoor = coalesced(async () => {
    /** @type {Door} */
    const door = await json("door");
    invite.show(invitation, door);
    classes.show(classChooser, { class: door.class, classes: door.classes });
  });
  const refreshTrees = coalesced(async () => {
    const [shelf] = await Promise.all([call("room.shelf", {}), refreshRoom()]);
    const names = shelf.map(({ tree }) => tree);
    chooser.show(treeChooser, { tree: room.tree, names, ownTrees: room.own_trees });
  });
  const refreshPeople = coalesced(async () => {
    const all = await call("room.people", {});
    people.show(all.filter(({ presence }) => presence !== "sent_away"));
  });
  await refreshDoor();
  await Promise.all([refreshTrees(), refreshPeople(), lessons.refresh()]);
  watch("door", () => Promise.all([refreshDoor(), refreshPeople()]), signal);
  watch("room", refreshTrees, signal);
  watch("trees", () => Promise.all([refreshTrees(), lessons.refresh()]), signal);
  watch("rounds", refreshPeople, signal);

  return el(
    "div",
    {},
    pageHead(
      "The room",
      "Who has joined, and what they teach, as it happens.",
      linkButton(link("shelf"), "Shelf"),
      linkButton(link("room", "report"), "Class report"),
      linkButton(link("room", "audit"), "Audit"),
    ),
    el(
      "div",
      { class: "room" },
      invite.element,
      el(
        "div",
        { class: "stack" },
        panel("The class", classes.element),
        panel("The room’s tree", chooser.element),
        panel("People", people.element),
      ),
      panel("Lessons", lessons.element),
    ),
  );
}
