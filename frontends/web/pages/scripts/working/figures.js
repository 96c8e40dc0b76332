// What the drawings of "How it works" share: SVG elements, sizes for CSS, and small chances in words.

/** @import { Children } from "../ui/dom.js" */

import { fill } from "../ui/dom.js";

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Children[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * Sets custom properties, given without their dashes. The pages' policy forbids `style` attributes.
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, number>} properties
 */
export function sized(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/** A share as a percentage that never rounds to 0 or 100, such as 0.04% or 37%. @param {number} share */
export function odds(share) {
  if (share < 0.00005) return "<0.01%";
  if (share >= 0.995) return ">99%";
  const decimals = share < 0.001 ? 2 : share < 0.0995 ? 1 : 0;
  return `${(share * 100).toFixed(decimals)}%`;
}

export const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
