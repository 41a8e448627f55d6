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
 * Gives a function from a text to one element for each of its lines.
 * @param {import("./steps").Look} look
 */
export function colouring({ words, dice }) {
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

  return (/** @type {string} */ text) => {
    const lines = text.split("\n");
    const areOptions = whichAreOptions(lines);
    return lines.map((line, index) => coloured(line, areOptions[index]));
  };
}

/**
 * Tints a remark's line, and underlines its columns.
 * @param {HTMLElement} row
 * @param {import("./steps").Remark} remark
 */
export function mark(row, { isSlip, columns }) {
  row.dataset.remark = isSlip ? "slip" : "doubt";
  if (!columns) return;
  const letters = [...(row.textContent ?? "")];
  const [before, within] = [letters.slice(0, columns[0]), letters.slice(...columns)];
  row.prepend(element("mark", {}, before.join(""), element("u", {}, within.join(""))));
}
