// Every place has a link of the form #/section/name?query.

/** @typedef {Record<string, string | number | undefined>} Query */
/**
 * What a page is given. `signal` aborts when the user leaves it.
 * @typedef {{ name: string, query: URLSearchParams, signal: AbortSignal }} Visit
 */

/**
 * Fetches a page's script, given the name that follows the section in the address.
 * @typedef {(name: string) => Promise<{ page: (visit: Visit) => Promise<HTMLElement> }>} PageLoader
 */

/** Safari refuses more than a few changes of address a second. */
const SETTLE_MS = 350;
let settleTimer = 0;

/** @type {(section: string, name?: string, query?: Query) => string} */
export function link(section, name = "", query = {}) {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = String(new URLSearchParams(pairs.map(([key, value]) => [key, String(value)])));
  return `#/${section}${name && `/${encodeURIComponent(name)}`}${search && `?${search}`}`;
}

export function currentPlace() {
  const [, section = "", name = "", search] =
    location.hash.match(/^#\/([^/?]*)\/?([^?]*)(.*)/) ?? [];
  try {
    return { section, name: decodeURIComponent(name), query: new URLSearchParams(search) };
  } catch {
    throw new Error("that link is cut short or mistyped");
  }
}

/** @param {string} href */
export function go(href) {
  location.hash = href;
}

/**
 * Goes to a game that the server is still starting, unless the user has gone elsewhere meanwhile.
 * @type {(section: string, starting: Promise<{ game: string }>) => Promise<void>}
 */
export async function goToNewGame(section, starting) {
  const { hash } = location;
  const { game } = await starting;
  if (location.hash === hash) go(link(section, game));
}

/**
 * Puts the link to what a page now shows in the address. Back passes over it.
 * @type {(href: string, signal: AbortSignal) => void}
 */
export function remember(href, signal) {
  if (signal.aborted) return;
  clearTimeout(settleTimer);
  const { hash } = location;
  settleTimer = setTimeout(() => {
    // A link changes the address at once, and aborts the page a moment later.
    if (location.hash === hash && !signal.aborted) history.replaceState(null, "", href);
  }, SETTLE_MS);
}
