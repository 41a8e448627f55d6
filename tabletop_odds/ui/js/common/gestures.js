/** What a click means, alike in every browser. */

const DOUBLE_CLICK = { milliseconds: 500, pixels: 16 };

/** So that typing replaces its text. @param {HTMLInputElement} field */
export function selectOnFocus(field) {
  field.addEventListener("focus", () => field.select());
  // Left to itself, WebKit would put a caret in the selection's place when the click ends.
  field.addEventListener("mousedown", (event) => {
    if (field.matches(":focus")) return;
    event.preventDefault();
    field.focus();
  });
}

/**
 * For a list whose rows move. A double click, a double tap or a held key must not go on to press
 * the button that has just taken the first one's place.
 * @param {HTMLElement} list
 */
export function pressOneButtonAtATime(list) {
  /** @type {{button: Element | null, x: number, y: number, time: number} | undefined} */
  let last;

  /** @param {MouseEvent} event */
  function guard(event) {
    if (!event.detail) return; // by keyboard
    const button = /** @type {Element} */ (event.target).closest("button");
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const isSoon = last && time - last.time < DOUBLE_CLICK.milliseconds;
    const isNear = last && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.pixels;
    const isSecond = event.detail === 2 || (isSoon && isNear); // not every phone counts taps
    if (isSecond && button !== last?.button) {
      event.stopPropagation();
      event.preventDefault(); // or it would follow a link
    } else {
      last = { button, x, y, time };
    }
  }

  list.addEventListener("click", guard, { capture: true });
  list.addEventListener("keydown", (event) => {
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (isOnButton && event.repeat && event.key === "Enter") event.preventDefault();
  });
}
