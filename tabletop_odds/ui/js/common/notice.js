/** A line over the page, for what has no place on it. There is one at a time. */

import { element } from "./parts.js";

const TIME_TO_READ = 10_000;

/** @param {string} label @param {(click: MouseEvent) => void} press */
export function button(label, press) {
  const made = element("button", { class: "odds-button" }, label);
  made.onclick = press;
  return made;
}

export function closeNotice() {
  document.querySelector(".odds-notice")?.remove();
}

/** @param {HTMLElement} words @param {HTMLElement[]} buttons */
function show(words, ...buttons) {
  const close = button("Close", closeNotice);
  const notice = element("div", { class: "odds-notice" }, words, ...buttons, close);
  closeNotice();
  document.querySelector(".stApp")?.append(notice);
  return notice;
}

/** It goes by itself, unless it has buttons. @param {string} text @param {HTMLElement[]} buttons */
export function inform(text, ...buttons) {
  const notice = show(element("p", { class: "odds-text", role: "status" }, text), ...buttons);
  if (!buttons.length) setTimeout(() => notice.remove(), TIME_TO_READ);
  return notice;
}

/** @param {string} text */
export function problem(text) {
  return element("p", { class: "odds-note odds-problem", role: "alert" }, text);
}

/** @param {string} text @param {HTMLElement[]} buttons */
export function warn(text, ...buttons) {
  return show(problem(text), ...buttons);
}
