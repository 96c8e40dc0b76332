// Building elements. A string always becomes a text node, so what users typed is never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[]} Children */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

/**
 * Makes an element. An attribute such as `onclick` adds a listener, and `false` leaves one out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children. Focus that was among them goes to whichever new child has the
 * same `data-key`, so that a live update does not lose a keyboard's place.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Children} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const shown = children.flat().filter((child) => child || child === 0);
  parent.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  const key = focused?.getAttribute("data-key");
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  return parent;
}

/**
 * A drawing from index.html, which screen readers pass over.
 * @param {string} name
 * @param {string} [className]
 */
export function drawing(name, className = "drawing") {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {string} name */
export const icon = (name) => drawing(`i-${name}`, "icon");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
