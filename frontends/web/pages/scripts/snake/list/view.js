// How Snake works: the snake as core holds it, a doubly linked list, and what each tick does to it.

/** @import { ListNode } from "../film.js" */
/** @import { ListMoment } from "../working.js" */
/**
 * The list after a tick. `reused` is the head's node as it was before, when it was the tail. There is
 * none at the start, nor after an apple.
 * @typedef {{ tick: number, nodes: ListNode[], reused?: ListNode }} ListStep
 */

import { button } from "../../ui/controls.js";
import { el, fill } from "../../ui/dom.js";
import { coalesced } from "../../ui/tasks.js";
import { counted } from "../../ui/words.js";
import { Stepper } from "../../working/stepper.js";
import { NODE_COLOURS } from "../painter.js";
import { Chain } from "./chain.js";
import { Memory } from "./memory.js";
import { cellText } from "./words.js";

/** A faster game is shown only now and then, since the list would be no more than a flicker. */
const LEAST_SHOWING_MS = 110;

/** @returns {import("../../working/frame.js").View<ListMoment>} */
export function listView() {
  /** @type {ListMoment | undefined} */
  let shown;
  let drawnTick = -1;
  const chain = new Chain();
  const memory = new Memory();
  const story = el("p", { class: "list-story" });
  const stepper = new Stepper({
    describe: (tick) => `Tick ${tick.toLocaleString("en")}`,
    onMove: (tick) => shown?.goTo(tick),
  });
  // The ticks of a running game would drown out all else that a screen reader has to say.
  stepper.element.querySelector("[aria-live]")?.removeAttribute("aria-live");
  const toMeal = button("Find an apple", () => shown?.goTo(nearestMeal(shown) ?? shown.tick));
  const controls = el("div", { class: "list-controls" }, stepper.element, toMeal);
  const element = el("div", { class: "list" }, chain.element, controls, story, memory.element);
  for (const [name, colour] of Object.entries(NODE_COLOURS)) {
    element.style.setProperty(`--node-${name}`, colour);
  }

  /** @param {ListMoment} moment */
  function show(moment) {
    shown = moment;
    stepper.set(moment.last, moment.tick);
    toMeal.disabled = nearestMeal(moment) === undefined;
    draw();
  }

  const draw = coalesced(async () => {
    if (!shown?.film.holds(shown.tick) || shown.tick === drawnTick) return;
    drawnTick = shown.tick;
    const step = stepAt(shown);
    chain.show(step);
    memory.show(step.nodes);
    fill(story, storyOf(step));
    await new Promise((resolve) => setTimeout(resolve, LEAST_SHOWING_MS));
  });
  return { element, show };
}

/** @type {(moment: ListMoment) => ListStep} */
function stepAt({ film, tick }) {
  const nodes = film.nodesAt(tick);
  const before = tick > 0 ? film.nodesAt(tick - 1) : [];
  return { tick, nodes, reused: before.length === nodes.length ? before.at(-1) : undefined };
}

/** The next tick on which an apple is eaten, or else the last. @param {ListMoment} moment */
function nearestMeal({ film, tick }) {
  const meals = film.reel.scenes.slice(1);
  return (meals.find((meal) => meal.tick > tick) ?? meals.at(-1))?.tick;
}

/** @param {ListStep} step */
function storyOf({ tick, nodes, reused }) {
  const [head, neck] = nodes;
  const tail = nodes[nodes.length - 1];
  if (tick === 0) {
    return `The snake starts as ${counted(nodes.length, "node")}. Each holds a cell and a colour, and links to its neighbours. The list itself knows where its head and its tail are.`;
  }
  const linked = `and is linked in front of node ${neck.place}, which turns ${neck.colour}.`;
  if (!reused) {
    return [
      el("strong", {}, `An apple adds node ${head.place}. `),
      `It takes the cell ${cellText(head.cell)} ${linked} The tail stays, so the list now has ${nodes.length} nodes.`,
    ];
  }
  return [
    el("strong", {}, `The tail, node ${head.place}, becomes the head. `),
    `It is unlinked from node ${tail.place}, goes from ${cellText(reused.cell)} to ${cellText(head.cell)}, ${linked} The other ${nodes.length - 1} nodes keep their cells.`,
  ];
}
