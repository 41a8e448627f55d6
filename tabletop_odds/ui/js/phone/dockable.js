/** The controls that a phone's dock can hold. control.js lists them, and dock.js follows the list. */

/**
 * @typedef {object} Dockable
 * @property {string} name its kind of move and what that changes, which a twin in a tab has too
 * @property {string} label
 * @property {string} text its value
 * @property {string} problem why that is refused, if it is
 * @property {boolean} isIdle
 * @property {HTMLElement} home where it stands on the page or in the sheet of rules
 * @property {HTMLElement} inputs what moves to the dock
 * @property {HTMLInputElement} slider
 */

/** Fires "change", and "ask" with the name of one that should be docked. */
export const dockable = Object.assign(new EventTarget(), {
  /** By home. @type {Map<HTMLElement, Dockable>} */
  all: new Map(),
});

/** @param {Dockable} control */
export function list(control) {
  dockable.all.set(control.home, control);
  dockable.dispatchEvent(new Event("change"));
}

/** @param {HTMLElement} home */
export function unlist(home) {
  if (dockable.all.delete(home)) dockable.dispatchEvent(new Event("change"));
}

/** @param {HTMLElement} home */
export function askToDock(home) {
  dockable.dispatchEvent(new CustomEvent("ask", { detail: dockable.all.get(home)?.name }));
}

/**
 * Those that have an effect. The open tab's own come first, and stand for their twins in the sheet.
 * @param {Element | null} sheet of the rules
 */
export function inOrder(sheet) {
  const all = [...dockable.all.values()].filter(({ home, isIdle }) => home.isConnected && !isIdle);
  all.sort((one, other) =>
    one.home.compareDocumentPosition(other.home) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  const own = all.filter(({ home }) => !sheet?.contains(home));
  return [...own, ...all.filter(({ name }) => !own.some((each) => each.name === name))];
}
