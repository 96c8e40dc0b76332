// Sharing, the door, and the QR code and the short code that let guests in.

/** @import { Door, Invitation } from "../server/types.js" */

import { call, json } from "../server/api.js";
import { button, field, select } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { ask } from "../ui/messages.js";

/** Scanners need this many light modules around a code. */
const QUIET_ZONE = 4;

/** @param {Door} door */
export function invitation(door) {
  const { is_open, is_shared, can_stop_sharing } = door;
  if (!is_shared) return notShared();
  const toggle = () => call("room.set", { open: !is_open });
  const closed = el("p", {}, "Nobody new can join. Those who have a seat play on.");
  return el(
    "section",
    { class: "invitation" },
    el("h2", {}, is_open ? "Scan to join" : "The door is closed"),
    is_open
      ? waysIn(door)
      : [closed, el("details", {}, el("summary", {}, "For someone you let back in"), waysIn(door))],
    button(is_open ? "Close the door" : "Open the door", toggle, { "data-key": "door" }),
    can_stop_sharing && button("Stop sharing", stopSharing, { class: "quiet" }),
  );
}

const notShared = () =>
  el(
    "section",
    { class: "invitation" },
    el("h2", {}, "Invite guests"),
    el(
      "p",
      {},
      "Only this computer can reach the room. Share it only on a network that you trust.",
    ),
    button("Share on this network", () => json("door", { is_shared: true }), { class: "primary" }),
  );

function stopSharing() {
  ask(
    {
      title: "Stop sharing?",
      confirm: "Stop sharing",
      action: () => json("door", { is_shared: false }),
    },
    el(
      "p",
      {},
      "Other devices are cut off. They keep their seats, and go on when you share again.",
    ),
  );
}

/** @param {Door} door */
function waysIn({ invitations, code }) {
  if (invitations.length === 0)
    return el("p", {}, "This computer is on no network. Connect it, and then reload this page.");
  const ways = el("div", { class: "stack" });
  /** @param {Invitation} chosen */
  function show({ site, link, qr_code }) {
    const address = el("input", { readonly: true, value: link });
    address.addEventListener("focus", () => address.select());
    fill(
      ways,
      qrCode(qr_code),
      el("p", {}, "or go to ", el("strong", { class: "site" }, typedForm(site)), " and type"),
      el("p", { class: "short-code" }, code),
      field("The guests’ link", address),
    );
  }
  show(invitations[0]);
  const networks = select(
    invitations.map(({ site }, index) => [String(index), typedForm(site)]),
    "0",
    (index) => show(invitations[Number(index)]),
  );
  return el("div", { class: "stack" }, ways, invitations.length > 1 && field("Network", networks));
}

/** An address without what a browser would add by itself. @param {string} site */
const typedForm = (site) => site.replace(/^http:\/\/|\/$/g, "");

/** A pixel per module, which the style sheet enlarges. @param {boolean[][]} code */
function qrCode(code) {
  const side = code.length + 2 * QUIET_ZONE;
  const label = "The guests’ link as a QR code";
  const canvas = el("canvas", { width: side, height: side, role: "img", "aria-label": label });
  const pen = canvas.getContext("2d");
  for (const [y, row] of code.entries()) {
    for (const [x, isDark] of row.entries()) {
      if (isDark) pen?.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
    }
  }
  return canvas;
}
