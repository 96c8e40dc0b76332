// The pages before someone is in.

import { join } from "./server/session.js";
import { notice } from "./ui/blocks.js";
import { field, textInput } from "./ui/controls.js";
import { el } from "./ui/dom.js";
import { checkedForm } from "./ui/messages.js";

/** @param {(nothing: unknown) => void} onJoined */
export function joinPage(onJoined) {
  const name = textInput({ autofocus: true, maxlength: 40, enterkeyhint: "go" });
  return notice(
    "Do come in",
    el("p", { class: "muted" }, "Your name goes on your scores, and on whatever you teach me."),
    checkedForm(
      () => join(name.value).then(onJoined),
      field("Your name", name),
      el("button", { class: "primary large" }, "Join"),
    ),
  );
}

export const lockedOutPage = () =>
  notice(
    "You need an invitation",
    el("p", {}, "Ask the host for their link, or scan their QR code."),
    el("p", { class: "muted" }, "A link lasts until parlor stops, or the host sends you away."),
  );
