/**
 * Keeps the keyboard's place. Streamlit replaces a widget whose value has changed elsewhere, and a
 * button may go or be disabled by its own press; the focus would then drop to the page,
 * and a list that had just been opened would close.
 */

const FOCUSABLE = "a[href], button, input, select, textarea, [tabindex]";

/** @type {{element: Element, around: Element[], widget: string | undefined, rank: number} | null} */
let last = null;

const arrowDown = () => new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true });

/** @param {Element} within */
function focusable(within) {
  const all = [...within.querySelectorAll(FOCUSABLE)].filter((each) => each instanceof HTMLElement);
  return all.filter((each) => each.tabIndex >= 0 && isUsable(each));
}

/** @param {Element} element */
function isUsable(element) {
  return element.isConnected && !element.matches(":disabled") && element.getClientRects().length > 0;
}

/** @param {Element} element */
function remember(element) {
  const around = [];
  for (let each = element.parentElement; each; each = each.parentElement) around.push(each);
  const container = element.closest(".stElementContainer");
  // A replacement has the same key, but for the number at its end.
  const widget = container?.className.match(/st-key-\S+-(?=\d+( |$))/)?.[0];
  const rank = container ? focusable(container).findIndex((each) => each === element) : 0;
  last = { element, around, widget, rank };
}

/** @param {NonNullable<typeof last>} lost */
function successor({ element, around, widget, rank }) {
  const replacement = widget && document.querySelector(`[class*="${widget}"]`);
  const same = replacement ? focusable(replacement) : [];
  if (same.length) return same[rank] ?? same[same.length - 1];
  const anchor = [element, ...around].find((each) => each.isConnected) ?? document.body;
  const near = around.filter((each) => each.isConnected).map(focusable).find((all) => all.length);
  const follows = (/** @type {Element} */ other) =>
    anchor.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  return near?.find(follows) ?? near?.at(-1);
}

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element) remember(target);
});
document.addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Node && last?.element.contains(target))) last = null;
});

new MutationObserver(() => {
  if (!last || (last.element.isConnected && !last.element.matches(":disabled"))) return;
  const lost = last;
  last = null;
  if ([document.body, lost.element, null].includes(document.activeElement)) {
    const next = successor(lost);
    next?.focus({ preventScroll: true });
    const wasOpen = lost.element.matches("[role=combobox][aria-expanded=true]");
    if (wasOpen && next?.matches(".stSelectbox [role=combobox]")) next.dispatchEvent(arrowDown());
  }
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
