// The "How it works" panel, which shows a game's data structure beside its play or its replay.
//
// A page makes a `Working`, puts its `toggle` somewhere, wraps itself with `beside`, and calls
// `show` whenever the game moves. The view's script is fetched only when the panel is first opened.

import { inBrowser } from "../server/storage.js";
import { button, iconButton } from "../ui/controls.js";
import { el, fill, icon } from "../ui/dom.js";
import { explain } from "../ui/messages.js";

/**
 * What a panel holds. `Moment` is whatever the page knows of the game's present state.
 * @template Moment
 * @typedef {{ element: HTMLElement, show: (moment: Moment) => unknown }} View
 */

/** @template Moment */
export class Working {
  /** The button that opens and closes the panel. */
  toggle = button([icon("working"), "How it works"], () => this.#choose(!this.isOpen), {
    class: "working-toggle",
  });
  isOpen = false;
  /** Called when the user has opened or closed the panel. */
  onToggle = () => {};
  #layout = el("div", { class: "with-working" });
  #body = el("div", { class: "working-body" });
  #panel;
  #key;
  #load;
  /** @type {Promise<View<Moment> | undefined> | undefined} */
  #view;
  /** @type {Moment | undefined} */
  #moment;

  /**
   * @param {object} options
   * @param {string} options.topic Such as "tree". The browser remembers the toggle for each topic.
   * @param {string} options.title The panel's heading.
   * @param {() => Promise<View<Moment>>} options.load
   */
  constructor({ topic, title, load }) {
    this.#key = `working ${topic}`;
    this.#load = load;
    this.#layout.classList.add(`with-${topic}`);
    const close = iconButton("close", "Close How it works", () => {
      this.#choose(false);
      this.toggle.focus();
    });
    // A page may hide the toggle while the panel is open, and a keyboard must keep its place.
    this.toggle.addEventListener("click", () => this.toggle.offsetParent ?? close.focus());
    const head = el("div", { class: "working-head" }, el("h2", {}, title), close);
    this.#panel = el("section", { class: "working", "aria-label": "How it works" });
    fill(this.#panel, head, this.#body);
    this.#setOpen(inBrowser.getItem(this.#key) === "open");
  }

  /** Lays the panel out beside `play` on a wide screen, and below it on a phone. */
  beside(/** @type {HTMLElement} */ play) {
    return fill(this.#layout, el("div", { class: "working-play" }, play), this.#panel);
  }

  /** Opens the panel, as its toggle would, and brings it into sight. */
  open() {
    return this.#choose(true);
  }

  /** Passes the moment on to the view. A closed panel only keeps the newest, for when it opens. */
  show(/** @type {Moment} */ moment) {
    this.#moment = moment;
    if (this.isOpen) this.#update();
  }

  /** @param {boolean} isOpen */
  async #choose(isOpen) {
    inBrowser.setItem(this.#key, isOpen ? "open" : "closed");
    await this.#setOpen(isOpen);
    this.onToggle();
    if (isOpen) this.#panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isOpen */
  async #setOpen(isOpen) {
    this.isOpen = isOpen;
    this.toggle.setAttribute("aria-expanded", String(isOpen));
    this.#layout.classList.toggle("open", isOpen);
    this.#panel.hidden = !isOpen;
    if (isOpen) await this.#update();
  }

  async #update() {
    this.#view ??= this.#mount();
    const view = await this.#view;
    if (this.#moment !== undefined) await view?.show(this.#moment);
  }

  async #mount() {
    fill(this.#body, el("p", { class: "muted" }, "Opening…"));
    try {
      const view = await this.#load();
      fill(this.#body, view.element);
      return view;
    } catch (error) {
      // A browser may never fetch a failed script again, short of a reload.
      const again = button("Reload the page", () => location.reload());
      fill(this.#body, el("p", { class: "problem", role: "alert" }, explain(error)), again);
    }
  }
}

/**
 * Fetches a view's own style sheet, which a first visit then does not pay for.
 * @param {string} name Its name in styles/, without `.css`.
 */
export function loadStyles(name) {
  const href = `styles/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((settle) => {
    document.head.append(el("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
