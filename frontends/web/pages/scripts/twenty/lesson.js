// The forms with which a player teaches a thing.

/** @import { Choice, Prompt, Step } from "../server/types.js" */

import { call } from "../server/api.js";
import { button, field, form, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { keepDraft } from "../ui/drafts.js";
import { coalesced } from "../ui/tasks.js";

const SUGGESTIONS_SHOWN = 5;

/** @type {(step: Step, prompt: Prompt, reply: (choice: Choice) => unknown) => HTMLElement} */
export function thingForm({ game, tree }, { choices }, reply) {
  const thing = textInput({ autofocus: true, autocapitalize: "none", enterkeyhint: "send" });
  keepDraft(thing, game);
  const known = el("div", { class: "row", "aria-live": "polite" });
  const suggest = coalesced(async () => {
    const text = thing.value.trim();
    const things = text ? await call("twenty.suggest", { tree, text }) : [];
    const offers = things
      .slice(0, SUGGESTIONS_SHOWN)
      .map((name) => button(name, () => reply({ thing: name }), { class: "chip" }));
    fill(known, offers.length > 0 && el("span", { class: "muted" }, "I know"), offers);
  });
  thing.addEventListener("input", suggest);
  return form(
    () => reply({ thing: thing.value }),
    field("I was thinking of", thing),
    el("button", { class: "primary large" }, "Tell parlor"),
    // Below the button, which would otherwise move as the player reaches for it.
    known,
    el(
      "div",
      { class: "row halves" },
      choices.includes("go_on") && button("Keep guessing", () => reply("go_on")),
      button("Keep my secret", () => reply("keep_secret")),
    ),
  );
}

/** @type {(step: Step, reply: (choice: Choice) => unknown) => HTMLElement} */
export function questionForm({ game }, reply) {
  const question = textInput({ autofocus: true, placeholder: "Can it fly?", enterkeyhint: "send" });
  keepDraft(question, game);
  return form(
    () => reply({ question: question.value }),
    field("Your question", question),
    el("button", { class: "primary large" }, "Teach it"),
  );
}
