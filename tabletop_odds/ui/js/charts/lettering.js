/**
 * Plain text over a plot. Plotly makes and measures each label anew in every drawing, which takes
 * longer than the bars and lines do. Here labels are only moved.
 */
import { children, layerOf, update } from "./layers.js";
import { write } from "../common/parts.js";

/**
 * @typedef {{x: number, y: number, text: string}} Line
 * @typedef {{look: Record<string, string | number>, lines: Line[]}} Group lines that look alike
 */

export const LEADING = 1.3;
const STYLED = /<(?!br>)[a-z]/i;

/** Whether it has no tag, which only Plotly can draw. */
export const isPlain = (/** @type {unknown} */ texts) => !STYLED.test(String(texts));

/** @param {string} text as it was written for Plotly */
export function linesIn(text) {
  const plain = (/** @type {string} */ line) =>
    line.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  return text.split("<br>").map(plain);
}

/**
 * @param {string} label
 * @param {{x: number, y: number, size: number}} place
 * @param {number} raised 0 if the first line stands at `y`, 0.5 the middle and 1 the last
 * @returns {Line[]}
 */
export function stacked(label, { x, y, size }, raised) {
  return linesIn(label)
    .map((text, n, { length }) => ({ x, y: y + (n - raised * (length - 1)) * LEADING * size, text }))
    .filter(({ text }) => text);
}

/**
 * @param {import("../live/live").Plot} plot
 * @param {string} name of the layer, which then shows these groups alone
 * @param {Group[]} groups
 */
export function letter(plot, name, groups) {
  const layer = layerOf(plot, name, "append");
  update(layer, { "font-family": plot._fullLayout?.font.family });
  children(layer, "text", groups.length).forEach((group, place) => {
    const { look, lines } = groups[place];
    update(group, look);
    children(group, "tspan", lines.length).forEach((shown, n) => {
      const { x, y, text } = lines[n];
      update(shown, { x, y });
      write(shown, text);
    });
  });
}
