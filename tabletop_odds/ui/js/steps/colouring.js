/** The coloured copy of the text, which shows through the box that is typed in. */
import { element } from "../common/parts.js";

const OPTION_NAME = /^\s*(?:"[^"]*"|[^:#]*?)(?=\s*(?::|#|\bif\b|$))/i;
const ENDING_NAME = /(?<=\b(?:win|lose|end) +)[^\s;:#][^;:#]*/iy;
const OPENS_OPTIONS = /\bchooses?\s*:\s*(?:#.*)?$/i;

/** @param {string} line */
const depthOf = (line) => line.replaceAll("\t", "    ").search(/\S|$/);

/**
 * Whether each line stands directly under a `choose:`.
 * @param {string[]} lines
 */
function whichAreOptions(lines) {
  /** @type {string[]} */
  const around = [];
  return lines.map((line) => {
    if (/^\s*(#|$)/.test(line)) return false;
    while (around.length && depthOf(around[around.length - 1]) >= depthOf(line)) around.pop();
    const isOption = OPENS_OPTIONS.test(around.at(-1) ?? "");
    around.push(line);
    return isOption;
  });
}

/**
 * Gives a function that makes the element for one line.
 * @param {import("./steps").Look} look
 */
function colouring({ words, dice }) {
  const kinds = new Map(Object.entries(words).flatMap(([kind, all]) => all.map((word) => [word.toLowerCase(), kind])));
  const tokens = /#.*|"[^"]*"|[\p{L}\p{N}\p{M}_]+|\p{Extended_Pictographic}\uFE0F?|[^]/uy;
  const roll = new RegExp(dice, "iy");

  /** @param {string} line @param {number} at @returns {[text: string, kind: string | undefined]} */
  function tokenAt(line, at) {
    ENDING_NAME.lastIndex = roll.lastIndex = tokens.lastIndex = at;
    const ending = ENDING_NAME.exec(line)?.[0];
    if (ending) return [ending, /^turn\s*$/i.test(ending) ? "keyword" : "option"];
    const rolled = roll.exec(line);
    if (rolled) return [rolled[0], "row"];
    const [text] = tokens.exec(line) ?? [line.slice(at)];
    return [text, text[0] === "#" ? "comment" : kinds.get(text.replaceAll('"', "").toLowerCase())];
  }

  /** @param {string} line @param {boolean} isOption */
  function coloured(line, isOption) {
    const name = isOption ? (OPTION_NAME.exec(line)?.[0] ?? "") : "";
    const row = element("div", {}, element("span", { "data-kind": "option" }, name));
    for (let at = name.length; at < line.length; ) {
      const [text, kind] = tokenAt(line, at);
      row.append(kind ? element("span", { "data-kind": kind }, text) : text);
      at += text.length;
    }
    row.normalize();
    return row;
  }

  return coloured;
}

/**
 * Tints a remark's line, and underlines its columns.
 * @param {HTMLElement} row
 * @param {import("./steps").Remark} remark
 */
function mark(row, { isSlip, columns }) {
  row.dataset.remark = isSlip ? "slip" : "doubt";
  if (!columns) return;
  const letters = [...(row.textContent ?? "")];
  const [before, within] = [letters.slice(0, columns[0]), letters.slice(...columns)];
  row.prepend(element("mark", {}, before.join(""), element("u", {}, within.join(""))));
}

/**
 * Gives a function that brings the copy and its line numbers up to date. It draws only the lines
 * from the first that has changed to the last, so a key costs no more in a long text.
 * @param {HTMLElement} copy
 * @param {HTMLElement} numbers
 */
export function painter(copy, numbers) {
  /** @type {string[]} what each line was drawn from */
  let drawn = [];
  let names = "";

  /** @param {string} text @param {import("./steps").Look} look @param {import("./steps").Remark[]} remarks */
  return (text, look, remarks) => {
    const [lines, byLine] = [text.split("\n"), new Map(remarks.map((remark) => [remark.line, remark]))];
    const areOptions = whichAreOptions(lines);
    const wanted = lines.map((line, at) => JSON.stringify([line, areOptions[at], byLine.get(at + 1)]));
    const most = names === JSON.stringify(look.words) ? Math.min(wanted.length, drawn.length) : 0;
    let [first, after] = [0, 0];
    while (first < most && wanted[first] === drawn[first]) first++;
    while (first + after < most && wanted.at(-1 - after) === drawn.at(-1 - after)) after++;

    const coloured = colouring(look);
    for (const old of [...copy.children].slice(first, drawn.length - after)) old.remove();
    const next = copy.children[first] ?? null;
    for (let at = first; at < lines.length - after; at++) {
      const [row, remark] = [coloured(lines[at], areOptions[at]), byLine.get(at + 1)];
      if (remark) mark(row, remark);
      copy.insertBefore(row, next);
    }
    [drawn, names] = [wanted, JSON.stringify(look.words)];
    number(numbers, [...copy.children]);
  };
}

/** @param {HTMLElement} numbers @param {Element[]} rows */
function number(numbers, rows) {
  while (numbers.children.length > rows.length) numbers.lastChild?.remove();
  rows.forEach((row, at) => {
    const cell = numbers.children[at] ?? numbers.appendChild(element("div", {}, `${at + 1}`));
    const remark = row.getAttribute("data-remark") ?? "";
    if (cell.getAttribute("data-remark") !== remark) cell.setAttribute("data-remark", remark);
  });
}
