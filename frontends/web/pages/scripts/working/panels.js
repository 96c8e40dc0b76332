// The "How it works" panels that more than one page shows.

/** @import { Step } from "../server/types.js" */

import { Working } from "./frame.js";

/** The tree, beside a round in play. @returns {Working<Step>} */
export const liveRoundWorking = () =>
  new Working({
    topic: "tree",
    title: "The tree at work",
    load: async () => (await import("./round.js")).liveView(),
  });
