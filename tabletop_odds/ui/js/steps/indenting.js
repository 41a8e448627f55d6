/** Changes to the lines in a box, made so that the browser's own undo takes them back. */

const INDENT = "    ";

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
function replace(box, start, end, text) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  if (start === end && !text) return;
  // Deprecated, but nothing else keeps the undo stack.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input"));
}

/**
 * Where the lines that are touched by a stretch of the text begin and end.
 * @param {string} text
 * @param {number} start
 */
function linesAround(text, start, end = start) {
  const last = end > start && text[end - 1] === "\n" ? end - 1 : end;
  return [text.slice(0, start).lastIndexOf("\n") + 1, `${text}\n`.indexOf("\n", last)];
}

/** @param {string} text @param {number} number from 1 */
function lineNumbered(text, number) {
  const before = text.split("\n").slice(0, number - 1);
  return linesAround(text, before.reduce((length, line) => length + line.length + 1, 0));
}

/** The indent of the line that would follow this one. @param {string} line */
function indentAfter(line) {
  return line.slice(0, line.search(/\S|$/)) + (/^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : "");
}

/** @param {HTMLTextAreaElement} box */
export function breakLine(box) {
  const { value, selectionStart, selectionEnd } = box;
  const before = value.slice(linesAround(value, selectionStart)[0], selectionStart);
  replace(box, selectionStart, selectionEnd, `\n${indentAfter(before)}`);
}

/** Whether the caret is at the end of an indent. @param {HTMLTextAreaElement} box */
export function isInIndent({ value, selectionStart, selectionEnd }) {
  const before = value.slice(linesAround(value, selectionStart)[0], selectionStart);
  return selectionStart === selectionEnd && /^ +$/.test(before) && value[selectionStart] !== " ";
}

/** Moves the selected lines in or out by one indent. @param {HTMLTextAreaElement} box @param {boolean} inward */
export function shift(box, inward) {
  const { value, selectionStart, selectionEnd } = box;
  const [start, end] = linesAround(value, selectionStart, selectionEnd);
  const lines = value.slice(start, end);
  const shifted = inward ? lines.replace(/^/gm, INDENT) : lines.replace(/^(?: {1,4}|\t)/gm, "");
  if (shifted === lines) return;
  replace(box, start, end, shifted);
  const caret = Math.max(start, selectionStart + shifted.length - lines.length);
  if (selectionStart === selectionEnd) box.setSelectionRange(caret, caret);
  else box.setSelectionRange(start, start + shifted.length);
}

/** Below the caret's line, or on it if it is blank. @param {HTMLTextAreaElement} box @param {string} lines */
export function insertLines(box, lines) {
  const [start, end] = linesAround(box.value, box.selectionEnd);
  const line = box.value.slice(start, end);
  const indented = lines.replace(/^/gm, indentAfter(line));
  if (line.trim()) replace(box, end, end, `\n${indented}`);
  else replace(box, start, end, indented);
}

/** In place of the selection, and apart from the word before. @param {HTMLTextAreaElement} box @param {string} word */
export function insertWord(box, word) {
  const { value, selectionStart, selectionEnd } = box;
  const gap = /[^\s(]/.test(value[selectionStart - 1] ?? "") ? " " : "";
  replace(box, selectionStart, selectionEnd, gap + word);
}

/** @param {HTMLTextAreaElement} box @param {number} number @param {string} line */
export function rewriteLine(box, number, line) {
  const [start, end] = lineNumbered(box.value, number);
  replace(box, start, end, line);
}

/** Puts the caret at the end of a line. @param {HTMLTextAreaElement} box @param {number} number */
export function goToLine(box, number) {
  const [, end] = lineNumbered(box.value, number);
  replace(box, end, end, "");
}
