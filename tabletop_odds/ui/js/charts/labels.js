/** The numbers on a heatmap's cells or a board's squares, which the page letters itself. */
import { isPlain, letter, linesIn, stacked } from "./lettering.js";

/** @typedef {import("../live/live").Spec} Spec */

/** @type {Record<string, string>} */
const ANCHORS = { "middle left": "end", "middle center": "middle", "middle right": "start" };
const DIGIT = 0.5; // its width, as a share of the font's size
const [LEAST_SIZE, PADDING] = [9, 8]; // pixels: of a label, and beside it in its cell
const SQUEEZE = 2; // pixels of that padding which the smallest label may take
const THIN = /[ .,·]/g;

/** @param {string} label */
const lettersIn = (label) => Math.max(...linesIn(label).map((line) => line.length));

/** @param {Spec} trace */
function hasPlainLabels({ type, mode, text, textposition, visible }) {
  if (!text || visible === "legendonly" || !isPlain(text)) return false;
  return type === "heatmap" || (mode === "text" && textposition in ANCHORS);
}

/**
 * What is left for Plotly to draw.
 * @param {Spec[]} traces
 */
export function withoutLabels(traces) {
  return traces.flatMap((trace) => {
    if (!hasPlainLabels(trace)) return trace;
    return trace.type === "heatmap" ? { ...trace, texttemplate: "" } : [];
  });
}

/**
 * Without those labels of upright bars that would run into their neighbours' on a narrow card.
 * @param {Spec[]} traces
 * @param {Spec} layout
 * @returns {Spec[]}
 */
export function uncrowded(traces, { xaxis, width, margin, font }) {
  const room = (width - margin.l - margin.r) / (xaxis.tickvals?.length ?? 1);
  const ifItFits = (/** @type {string} */ label) => (lettersIn(label) * DIGIT * font.size > room ? "" : label);
  return traces.map((trace) =>
    trace.type === "bar" && trace.text && trace.orientation !== "h"
      ? { ...trace, text: trace.text.map(ifItFits) }
      : trace,
  );
}

/**
 * One for each size, since a label that would fill its cell is made smaller. If it would still run
 * into its neighbours, it is left to the cell's colour and hover.
 * @param {Spec} trace
 * @param {Spec} drawn Plotly's own layout
 * @returns {import("./lettering.js").Group[]}
 */
function groupsOf(trace, drawn) {
  const { type, x, text, textfont } = trace;
  const usual = textfont?.size ?? drawn.font.size;
  if (type !== "heatmap" || x.length < 2) return [groupOf(trace, usual, drawn)];
  const room = Math.abs(drawn.xaxis.l2p(x[1]) - drawn.xaxis.l2p(x[0])) - PADDING;
  const sizeOf = (/** @type {string} */ label) => {
    if (lettersIn(label.replace(THIN, "")) * DIGIT * LEAST_SIZE > room + SQUEEZE) return 0;
    return Math.min(usual, Math.max(LEAST_SIZE, Math.floor(room / (DIGIT * lettersIn(label)))));
  };
  const sizes = [...new Set(/** @type {string[][]} */ (text).flat().filter(Boolean).map(sizeOf))];
  if (sizes.length === 1 && sizes[0]) return [groupOf(trace, sizes[0], drawn)];
  return sizes.filter(Boolean).map((size) => {
    const ofThatSize = (/** @type {string[]} */ row) => row.map((it) => (sizeOf(it) === size ? it : ""));
    return groupOf({ ...trace, text: text.map(ofThatSize) }, size, drawn);
  });
}

/**
 * @param {Spec} trace
 * @param {number} size
 * @param {Spec} drawn
 * @returns {import("./lettering.js").Group}
 */
function groupOf({ type, x, y, text, textfont, textposition }, size, { xaxis, yaxis, font }) {
  const drop = size * (type === "heatmap" ? 0.35 : 0.25); // to the baseline, as in a PNG
  const labelled = (/** @type {string[]} */ texts, /** @type {number | null} */ row) =>
    texts.flatMap((label, n) => {
      const middle = yaxis._offset + yaxis.l2p(y[row ?? n]);
      return stacked(label, { x: xaxis._offset + xaxis.l2p(x[n]), y: middle + drop, size }, 0.5);
    });
  const look = {
    class: `odds-on-${type}`,
    fill: textfont?.color ?? font.color,
    "font-size": size,
    "text-anchor": ANCHORS[textposition ?? "middle center"],
  };
  return { look, lines: type === "heatmap" ? text.flatMap(labelled) : labelled(text, null) };
}

/**
 * @param {import("../live/live").Plot} plot
 * @param {Spec[]} traces
 */
export function drawLabels(plot, traces) {
  const groups = traces.filter(hasPlainLabels).flatMap((each) => groupsOf(each, plot._fullLayout ?? {}));
  letter(plot, "odds-labels", groups);
}
