// What the browser keeps for parlor. If its storage is blocked, the tab's name stands in for it,
// since that outlasts a reload too.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "clear">} Store */

/** What one tab keeps. */
export const inTab = storeOrStandIn("sessionStorage");
/** What all of this browser's tabs share, also next week. */
export const inBrowser = storeOrStandIn("localStorage");

/** An older browser shows a tab's name to the next site, so the host's secret must stay out of it. */
export const isStorageBlocked = !(inTab instanceof Storage && inBrowser instanceof Storage);

/** @type {(name: "sessionStorage" | "localStorage") => Store} */
function storeOrStandIn(name) {
  try {
    window[name].setItem("probe", "");
    window[name].removeItem("probe");
    return window[name];
  } catch {
    return standIn(`${name} `);
  }
}

/** @type {(prefix: string) => Store} */
function standIn(prefix) {
  const entries = () => new URLSearchParams(window.name);
  /** @param {(all: URLSearchParams) => void} change */
  function update(change) {
    const all = entries();
    change(all);
    window.name = String(all);
  }
  return {
    getItem: (key) => entries().get(prefix + key),
    setItem: (key, value) => update((all) => all.set(prefix + key, value)),
    removeItem: (key) => update((all) => all.delete(prefix + key)),
    clear: () =>
      update((all) => {
        for (const key of [...all.keys()]) if (key.startsWith(prefix)) all.delete(key);
      }),
  };
}
