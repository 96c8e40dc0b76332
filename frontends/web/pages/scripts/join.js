// The pages before someone is in.

import { join } from "./server/session.js";
import { notice } from "./ui/blocks.js";
import { field, textInput } from "./ui/controls.js";
import { el } from "./ui/dom.js";
import { keepDraft } from "./ui/drafts.js";
import { checkedForm } from "./ui/messages.js";

const nameInput = () => keepDraft(textInput({ maxlength: 40, enterkeyhint: "go" }), "name");
const joinButton = () => el("button", { class: "primary large" }, "Join");

/** For someone who has the guests' link. @param {(nothing: unknown) => void} onJoined */
export function joinPage(onJoined) {
  const name = nameInput();
  name.autofocus = true;
  return notice(
    "Do come in",
    el("p", { class: "muted" }, "Your name goes on your scores, and on whatever you teach me."),
    checkedForm(() => join(name.value).then(onJoined), field("Your name", name), joinButton()),
  );
}

/** For someone who has only typed the address. @param {(nothing: unknown) => void} onJoined */
export function codePage(onJoined) {
  const code = textInput({ autofocus: true, autocapitalize: "characters", spellcheck: "false" });
  keepDraft(code, "code");
  const name = nameInput();
  return notice(
    "You need an invitation",
    el("p", { class: "muted" }, "Type the code from the host’s screen, or scan their QR code."),
    checkedForm(
      () => join(name.value, code.value).then(onJoined),
      field("The code", code),
      field("Your name", name),
      joinButton(),
    ),
  );
}
