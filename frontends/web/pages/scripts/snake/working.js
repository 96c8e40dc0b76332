// The "How it works" panel of Snake, which play and replay share.

/** @import { Film } from "./film.js" */
/**
 * A tick of a game, and the way to another.
 * @typedef {{ film: Film, tick: number, last: number, goTo: (tick: number) => void }} ListMoment
 */
/** @typedef {Working<ListMoment>} ListWorking */

import { loadStyles, Working } from "../working/frame.js";

/** @returns {ListWorking} */
export const listWorking = () =>
  new Working({
    topic: "list",
    title: "The linked list",
    async load() {
      const [{ listView }] = await Promise.all([import("./list/view.js"), loadStyles("list")]);
      return listView();
    },
  });
