// A chain as a map: its letters in a ring, and an arrow for each step that it is likely to take.
// The likelier the step, the thicker the arrow.

/** @import { Multiplication } from "../../server/types.js" */
/** @typedef {{ x: number, y: number }} Point */

import { svg } from "../../working/figures.js";
import { decimal } from "./numbers.js";

const RING_RADIUS = 92;
/** The map is a square of this size, with room for the chances outside the ring. */
const SIZE = 264;
/** Fainter steps are left out: of the whole chain, and of those from the present letter. */
const LEAST_CHANCE = { background: 0.15, choice: 0.05 };

/**
 * The map after `count` letters of the word. The way so far is drawn in full, and so are the other
 * steps that the last one was chosen from.
 * @type {(letters: string[], side: Multiplication, count: number) => SVGElement}
 */
export function chainMap(letters, { name, terms, transitions }, count) {
  // State 0 is the start of a word, and the letters follow it.
  const rows = [transitions.initial, ...transitions.rows].map((row) => [0, ...row]);
  const way = [0, ...terms.slice(0, count).map(({ to }) => letters.indexOf(to) + 1)];
  const [from, to] = way.slice(-2);
  const ring = new Ring(rows.length);
  /** @type {(from: number, least: number) => number[]} */
  const followers = (from, least) => [...rows[from].keys()].filter((it) => rows[from][it] >= least);
  /** @type {(from: number, to: number, role: string) => SVGElement} */
  const arrow = (from, to, role) => ring.arrow(from, to, rows[from][to], role);

  const choices = followers(from, LEAST_CHANCE.choice).filter((state) => state !== to);
  const background = [...rows.keys()].flatMap((state) =>
    followers(state, LEAST_CHANCE.background).map((next) => arrow(state, next, "background")),
  );
  const states = ["start", ...letters].map((label, state) => {
    const role = state === to ? "here" : way.includes(state) ? "passed" : "";
    return ring.state(state, label, role);
  });
  const box = `${-SIZE / 2} ${-SIZE / 2} ${SIZE} ${SIZE}`;
  return svg(
    "svg",
    { class: "chain-map", viewBox: box, role: "img", "aria-label": `The chain of ${name}` },
    background,
    choices.map((state) => arrow(from, state, "choice")),
    way.slice(1, -1).map((state, index) => arrow(way[index], state, "passed")),
    arrow(from, to, rows[from][to] > 0 ? "taken" : "never"),
    states,
    choices.map((state) => ring.note(state, rows[from][state].toFixed(2), "choice")),
    ring.note(to, decimal(rows[from][to]), "taken"),
  );
}

class Ring {
  #states;
  /** The radius of one state's circle. */
  #radius;

  /** @param {number} states */
  constructor(states) {
    this.#states = states;
    this.#radius = Math.min(18, (2.7 * RING_RADIUS) / states);
  }

  /** @type {(state: number, distance?: number) => Point} */
  #point(state, distance = RING_RADIUS) {
    const angle = (2 * Math.PI * state) / this.#states;
    return { x: distance * Math.sin(angle), y: -distance * Math.cos(angle) };
  }

  /** @type {(state: number, label: string, role: string) => SVGElement} */
  state(state, label, role) {
    const { x, y } = this.#point(state);
    const size = this.#radius * (state === 0 ? 0.72 : 1.3);
    const circle = svg("circle", { cx: x, cy: y, r: this.#radius });
    return svg(
      "g",
      { class: `state ${role}` },
      circle,
      svg("text", { x, y, "font-size": size }, label),
    );
  }

  /** A text beside a state, outside the ring. @type {(state: number, text: string, role: string) => SVGElement} */
  note(state, text, role) {
    const { x, y } = this.#point(state, RING_RADIUS + this.#radius + 12);
    // A text is wider than it is tall, so at the sides it stands further out.
    const outwards = this.#point(state, 4.5 * text.length - 8).x;
    return svg("text", { class: `note ${role}`, x: x + outwards, y }, text);
  }

  /** @type {(from: number, to: number, chance: number, role: string) => SVGElement} */
  arrow(from, to, chance, role) {
    const width = 1.2 + 11 * chance;
    // Each arrow bends to its own side, so that the one coming back does not lie on it.
    const bend = from === to ? 0.9 : 0;
    const reach = from === to ? 0.3 * RING_RADIUS : 0.35 * RING_RADIUS;
    const pulls = [
      this.#point(from - bend * 1.6, reach),
      this.#point(to + bend * 1.6, reach * 1.3),
    ];
    const start = towards(this.#point(from), pulls[0], this.#radius);
    const tip = towards(this.#point(to), pulls[1], this.#radius);
    const headLength = 6 + width;
    const end = towards(tip, pulls[1], headLength);
    const across = { x: (end.y - tip.y) * 0.62, y: (tip.x - end.x) * 0.62 };
    const wings = [1, -1].map((sign) => ({
      x: end.x + sign * across.x,
      y: end.y + sign * across.y,
    }));
    const d = `M${pairs([start])}C${pairs([...pulls, end])}`;
    const line = svg("path", { d, "stroke-width": width });
    return svg(
      "g",
      { class: `arrow ${role}` },
      line,
      svg("polygon", { points: pairs([tip, ...wings]) }),
    );
  }
}

/** The point at a distance from `from`, on the way to `to`. @type {(from: Point, to: Point, distance: number) => Point} */
function towards(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** @param {Point[]} points */
const pairs = (points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
