/** JSON in the browser's own storage, which may be full or blocked. docs/formats.md has the keys. */

/** @param {"localStorage" | "sessionStorage"} area @param {number} version */
export function storage(area, version) {
  const prefix = `tabletop-odds.${version}.`;
  return {
    /** Null if there is no JSON. @param {string} key @returns {any} */
    read(key) {
      return attempt(() => JSON.parse(window[area].getItem(prefix + key) ?? "null"));
    },
    /** False if it could not be stored. @param {string} key @param {unknown} value */
    write(key, value) {
      return attempt(() => window[area].setItem(prefix + key, JSON.stringify(value))) !== null;
    },
    /** @param {string} key */
    remove(key) {
      attempt(() => window[area].removeItem(prefix + key));
    },
    /** What follows `start` in each key that begins with it. @param {string} start */
    names(start) {
      return (attempt(() => Object.keys(window[area])) ?? [])
        .filter((key) => key.startsWith(prefix + start))
        .map((key) => key.slice(prefix.length + start.length));
    },
  };
}

/** @template T @param {() => T} act */
function attempt(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

/** As in a frame on another site, where a browser blocks third-party cookies. */
export function isBlocked() {
  return attempt(() => window.localStorage) === null;
}

export const inBrowser = storage("localStorage", 2);

/** Whether another design of a few pages would fit. */
export function hasRoom() {
  const fits = inBrowser.write("room", " ".repeat(10_000));
  inBrowser.remove("room");
  return fits;
}

const session = storage("sessionStorage", 2);
const memory = new Map();

/** Outlasts a reload or, where storage is blocked, lasts until one. */
export const inTab = {
  /** @param {string} key @returns {any} */
  read: (key) => memory.get(key) ?? session.read(key),
  /** @param {string} key @param {unknown} value */
  write(key, value) {
    memory.set(key, value);
    return session.write(key, value);
  },
  /** @param {string} key */
  remove(key) {
    memory.delete(key);
    session.remove(key);
  },
};
