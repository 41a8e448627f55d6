/** The numbers on a heatmap's cells or a board's squares, which the page letters itself. */
import { isPlain, letter, stacked } from "./lettering.js";

/** @typedef {import("./live").Spec} Spec */

/** @type {Record<string, string>} */
const ANCHORS = { "middle left": "end", "middle center": "middle", "middle right": "start" };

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
 * @param {Spec} trace
 * @param {Spec} drawn Plotly's own layout
 * @returns {import("./lettering.js").Group}
 */
function groupOf({ type, x, y, text, textfont, textposition }, { xaxis, yaxis, font }) {
  const size = textfont?.size ?? font.size;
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
 * @param {import("./live").Plot} plot
 * @param {Spec[]} traces
 */
export function drawLabels(plot, traces) {
  const groups = traces.filter(hasPlainLabels).map((each) => groupOf(each, plot._fullLayout ?? {}));
  letter(plot, "odds-labels", groups);
}
