// Picking the class that is served, and making another.

/** @import { Door } from "../server/types.js" */

import { json } from "../server/api.js";
import { button, field, setting, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ask } from "../ui/messages.js";

/** @param {Pick<Door, "class" | "classes">} door */
export function classChooser(door) {
  const menu = setting(
    [
      ["", "The main log"],
      ...door.classes.map((name) => /** @type {[string, string]} */ ([name, name])),
    ],
    door.class ?? "",
    (name) => json("door", { class: name || null }),
  );
  menu.dataset.key = "class";
  return [
    field("Served now", menu),
    el("div", { class: "row" }, button("New class", makeClass, { class: "small" })),
  ];
}

function makeClass() {
  const name = textInput({ placeholder: "7B", maxlength: 40 });
  ask(
    {
      title: "A new class",
      confirm: "Make it",
      action: () => json("door", { new_class: name.value }),
    },
    field("The class’s name", name),
    el(
      "p",
      {},
      "It has its own guests, trees and code. The present class waits until you pick it again.",
    ),
  );
}
