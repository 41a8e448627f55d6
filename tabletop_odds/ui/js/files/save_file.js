/** Hands the visitor a file. */

import { element } from "../common/parts.js";

const TIME_TO_SAVE = 60_000;

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
}
