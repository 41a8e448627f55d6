/**
 * A board's tiles during a drag. At rest they are Plotly's bars, which can be pointed at and
 * clicked, but which take half of the board's drawing.
 */
import { children, layerOf, update } from "./layers.js";

/** @typedef {import("../live/live").Spec} Spec */

/**
 * The bars of a picture, each of which has its own place, size and colour.
 * @param {Spec[]} traces
 * @param {Spec} layout
 */
export function tilesIn(traces, { xaxis }) {
  const isTiles = (/** @type {Spec} */ { base, width, marker }) =>
    [base, width, marker?.color].every(Array.isArray);
  return xaxis.visible === false ? traces.filter(isTiles) : [];
}

/**
 * @param {import("../live/live").Plot} plot
 * @param {Spec[]} traces
 */
export function drawTiles(plot, traces) {
  const { xaxis, yaxis } = plot._fullLayout ?? {};
  const tiles = traces.flatMap(({ x, y, base, width, marker }) =>
    marker.color.map((/** @type {string} */ fill, /** @type {number} */ n) => {
      const [left, right] = [x[n] - width[n] / 2, x[n] + width[n] / 2].map(xaxis.l2p);
      const [bottom, top] = [base[n], base[n] + y[n]].map(yaxis.l2p);
      const size = { width: right - left, height: bottom - top, rx: plot.layout?.barcornerradius };
      return { x: xaxis._offset + left, y: yaxis._offset + top, ...size, fill };
    }),
  );
  const shown = children(layerOf(plot, "odds-tiles", "prepend"), "rect", tiles.length);
  shown.forEach((each, n) => update(each, tiles[n]));
}
