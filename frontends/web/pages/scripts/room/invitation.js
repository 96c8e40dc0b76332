// The link and the QR code that let guests in.

/** @import { Door } from "../server/types.js" */

import { json } from "../server/api.js";
import { button, field } from "../ui/controls.js";
import { el } from "../ui/dom.js";

/** Scanners need this many light modules around a code. */
const QUIET_ZONE = 4;

/** @param {Door} door */
export function invitation({ is_open, is_shared, link, code }) {
  const address = el("input", { readonly: true, value: link });
  address.addEventListener("focus", () => address.select());
  const toggle = () => json("door", { is_open: !is_open });
  const howToShare = el(
    "p",
    {},
    "Only this computer can reach the room. To let phones in, start parlor with ",
    el("code", {}, "parlor web --share"),
    ".",
  );
  const open = [is_shared ? qrCode(code) : howToShare, field("The guests’ link", address)];
  const closed = el("p", {}, "Nobody new can join. Those who are here play on.");
  return el(
    "section",
    { class: "invitation" },
    el("h2", {}, !is_open ? "The door is closed" : is_shared ? "Scan to join" : "Invite guests"),
    is_open ? open : closed,
    button(is_open ? "Close the door" : "Open the door", toggle, { "data-key": "door" }),
  );
}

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
