// How a round works: the answers that have led to the present prompt.

/** @import { Step } from "../server/types.js" */

import { repliesList } from "../twenty/replies.js";
import { el, fill } from "../ui/dom.js";

/** @returns {import("./frame.js").View<Step>} */
export function liveView() {
  const element = el("div");
  return { element, show: (step) => fill(element, repliesList(step.so_far, "At the root.")) };
}
