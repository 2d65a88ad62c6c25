// Small things that the browser remembers. Sites on one host share its stores, so every key names the site's folder.

export const FOLDER = new URL(".", document.baseURI).pathname;

const PREFIX = `rangeband:${FOLDER}:`;

/** Even naming a store throws in a browser that forbids them, and the page must work without. */
export function attempt(store, use) {
  try {
    return use(window[store]);
  } catch {
    return null;
  }
}

function storeOf(store) {
  return {
    get: (key) => attempt(store, (items) => JSON.parse(items.getItem(PREFIX + key))),
    set: (key, value) => attempt(store, (items) => items.setItem(PREFIX + key, JSON.stringify(value))),
    remove: (key) => attempt(store, (items) => items.removeItem(PREFIX + key)),
    keys: (start) => keysOf(store, PREFIX + start).map((key) => key.slice(PREFIX.length)),
  };
}

export function keysOf(store, start) {
  const keys = attempt(store, Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(start));
}

export const inBrowser = storeOf("localStorage");
export const inTab = storeOf("sessionStorage");

export const uniqueId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
