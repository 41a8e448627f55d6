/** What the modules share for building their parts. */

import { acknowledge } from "./channel.js";

/** @param {Uint8Array} bytes JSON, which Streamlit passes on unread */
export function decoded(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Leaves it alone if it says that already.
 * @param {Element} part
 * @param {string} text
 */
export function write(part, text) {
  if (part.textContent !== text) part.textContent = text;
}

/** @typedef {import("./component").Component<Uint8Array>} Component */

/**
 * A module's default export, which makes one part for each place where it is mounted.
 * @template Data
 * @param {(component: Component) => {update(data: Data): void, close(): void}} make
 */
export function mounting(make) {
  /** @type {WeakMap<HTMLElement, ReturnType<make>>} */
  const parts = new WeakMap();
  return (/** @type {Component} */ component) => {
    const data = decoded(component.data);
    if (data.line) acknowledge(data);
    const part = parts.get(component.parentElement) ?? make(component);
    parts.set(component.parentElement, part);
    part.update(data);
    // Streamlit also calls this for a part that stays, if new data came while its module loaded.
    return () => component.parentElement.isConnected || part.close();
  };
}

/** @type {WeakMap<Element, number>} as last laid out: asking would lay the page out once more */
const heights = new WeakMap();
const measuring = new ResizeObserver((changes) => {
  for (const { target, borderBoxSize } of changes) heights.set(target, borderBoxSize[0].blockSize);
});

/**
 * Keeps an element from shrinking during a drag, or all below it would jump about.
 * @param {HTMLElement} part
 * @param {boolean} kept
 */
export function keepHeight(part, kept) {
  if (!heights.has(part)) measuring.observe(part);
  part.style.minHeight = kept ? `${heights.get(part) ?? 0}px` : "";
}
