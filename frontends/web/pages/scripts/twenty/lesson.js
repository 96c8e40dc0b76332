// The forms with which a player teaches a thing. What is typed in them is kept until the round
// ends, so it is still there after a refusal, after taking back, and if parlor has to ask again.

/** @import { Choice, Prompt, Step } from "../server/types.js" */

import { call } from "../server/api.js";
import { button, field, form, textInput } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { dropDraft, keepDraft } from "../ui/drafts.js";
import { ask } from "../ui/messages.js";
import { coalesced } from "../ui/tasks.js";

const SUGGESTIONS_SHOWN = 5;

/** @type {(step: Step, prompt: Prompt, reply: (choice: Choice) => unknown) => HTMLElement} */
export function thingForm({ game, tree }, { choices }, reply) {
  const thing = textInput({ autofocus: true, autocapitalize: "none", enterkeyhint: "send" });
  keepDraft(thing, `${game} thing`);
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
  // It ends the round for good, so a player who has begun to type may have missed another button.
  function keepSecret() {
    const action = async () => reply("keep_secret");
    if (!thing.value.trim()) return action();
    const warning = el("p", {}, `The round ends, and I will not learn “${thing.value.trim()}”.`);
    ask({ title: "Keep your secret?", confirm: "Keep it", action }, warning);
  }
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
      button("Keep my secret", keepSecret),
    ),
  );
}

/** @type {(step: Step, reply: (choice: Choice) => unknown) => HTMLElement} */
export function questionForm({ game }, reply) {
  const question = textInput({ autofocus: true, placeholder: "Can it fly?", enterkeyhint: "send" });
  keepDraft(question, `${game} question`);
  return form(
    () => reply({ question: question.value }),
    field("Your question", question),
    el("button", { class: "primary large" }, "Teach it"),
  );
}

/** @param {string} game */
export function dropLessonDrafts(game) {
  dropDraft(`${game} thing`);
  dropDraft(`${game} question`);
}
