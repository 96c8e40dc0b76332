// The "How it works" panels of the tree and of the chain, for live play and for replays.

/** @import { ChainMoment } from "../languages/chain/view.js" */
/** @import { Line, Step } from "../server/types.js" */

import { loadStyles, Working } from "./frame.js";

const TREE = { topic: "tree", title: "The decision tree" };
const CHAIN = { topic: "chain", title: "The Markov chain" };

const treeViews = async () =>
  (await Promise.all([import("./tree/views.js"), loadStyles("walk")]))[0];

const chainViews = async () =>
  (await Promise.all([import("../languages/chain/view.js"), loadStyles("chain")]))[0];

/** @type {(game: string, signal: AbortSignal) => Working<Step>} */
export const roundWorking = (game, signal) =>
  new Working({ ...TREE, load: async () => (await treeViews()).liveView(game, signal) });

/**
 * It is shown the replay's present moment and its last, counted from 0.
 * @type {(game: string, signal: AbortSignal, goTo: (moment: number) => void) => Working<{ moment: number, last: number }>}
 */
export const roundReplayWorking = (...args) =>
  new Working({ ...TREE, load: async () => (await treeViews()).replayView(...args) });

/** @returns {Working<ChainMoment>} */
export const chainWorking = () =>
  new Working({ ...CHAIN, load: async () => (await chainViews()).chainView() });

/** It is shown the line of the replay's newest phrase. @returns {Working<Line | null>} */
export const sittingReplayWorking = () =>
  new Working({ ...CHAIN, load: async () => (await chainViews()).replayView() });
