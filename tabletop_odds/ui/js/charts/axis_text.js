/**
 * The text around a plot: its axes' labels and titles, and the names of its upright lines. The page
 * letters it if it is plain and fits as it is. Plotly chooses the ticks, and is given the text too
 * when that needs turning or a wider margin.
 */
import { LEADING, isPlain, linesIn, stacked } from "./lettering.js";

/**
 * @typedef {import("../live/live").Spec} Spec
 * @typedef {{at: number, label: string, width: number}} Tick
 */

const NO_TEXT = { showticklabels: false, automargin: false, title: { text: "" } };
const [SMALLEST, LARGEST] = [0.001, 9999]; // beyond which Plotly writes 500μ and 10k
const LEAST_GAP = 4; // pixels between two labels
/** @type {Record<string, number>} the share of a name that lies to the right of its line */
const AFTER = { left: 1, center: 0.5, right: 0 };
const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);

/** @param {Spec} layout */
export function withoutAxisText(layout) {
  const [xaxis, yaxis] = [layout.xaxis, layout.yaxis].map((axis) => ({ ...axis, ...NO_TEXT }));
  return { ...layout, xaxis, yaxis, annotations: [] };
}

/** @param {string} label */
function widthOf(label) {
  return Math.max(...linesIn(label).map((line) => ruler.measureText(line).width));
}

/**
 * @param {Spec} axis
 * @param {{x: number, text: string}} tick
 */
function labelOf({ tickvals, tickformat }, { x, text }) {
  if (tickvals) return text;
  const places = tickformat?.match(/^\.(\d)~%$/)?.[1];
  const isUsual = x === 0 || (Math.abs(x) >= SMALLEST && Math.abs(x) <= LARGEST);
  if (places) return `${Number((100 * x).toFixed(Number(places)))}%`.replace("-", "−");
  return isUsual && !tickformat ? String(Number(x.toPrecision(12))).replace("-", "−") : null;
}

/**
 * @param {Spec} axis
 * @param {Spec} drawn Plotly's own, with its ticks worked out
 * @returns {Tick[] | null} null if only Plotly can write them
 */
function ticksOf(axis, drawn) {
  if (axis.visible === false) return [];
  if (drawn.type !== "linear" || !isPlain([axis.ticktext, axis.title.text])) return null;
  const ticks = [];
  for (const tick of drawn._vals ?? []) {
    const label = labelOf(axis, tick);
    if (label === null) return null;
    ticks.push({ at: drawn._offset + drawn.l2p(tick.x), label, width: widthOf(label) });
  }
  return ticks;
}

/**
 * @param {Tick[]} ticks
 * @param {number} room the card's width
 */
function fitSideBySide(ticks, room) {
  let end = -LEAST_GAP;
  for (const { at, width } of [...ticks].sort((one, other) => one.at - other.at)) {
    if (at - width / 2 < end + LEAST_GAP) return false;
    end = at + width / 2;
  }
  return end <= room;
}

/**
 * @param {Spec[]} annotations as `upright` in charts/marks.py makes them
 * @param {Spec} drawn
 */
function namesOfLines(annotations, { xaxis, font: { size }, _size: { t: top }, width }) {
  const names = annotations.map(({ x, text, xanchor }) => {
    const room = widthOf(text) + LEAST_GAP;
    const end = xaxis._offset + xaxis.l2p(x) + AFTER[xanchor] * room;
    return { text, end, middle: end - room / 2 };
  });
  const beyond = Math.max(0, ...names.map(({ end }) => end - width));
  return names.flatMap(({ text, middle }) =>
    stacked(text, { x: middle - beyond, y: top - 0.5 * size, size }, 1),
  );
}

/**
 * @param {string} name
 * @param {number} size
 * @param {import("./lettering.js").Line[]} lines
 * @param {Record<string, string>} [more]
 */
function group(name, size, lines, more) {
  return { look: { class: name, "font-size": size, "text-anchor": "middle", ...more }, lines };
}

/**
 * @param {Spec} layout with its text
 * @param {Spec} drawn Plotly's own, drawn without
 * @returns {import("./lettering.js").Group[] | null} null if it is a job for Plotly
 */
export function axisText({ xaxis, yaxis, annotations = [] }, drawn) {
  const { size, family } = drawn.font;
  ruler.font = `${size}px ${family}`;
  const [across, up] = [ticksOf(xaxis, drawn.xaxis), ticksOf(yaxis, drawn.yaxis)];
  if (!across || !up || !fitSideBySide(across, drawn.width)) return null;
  const { l: left, t: top, w: width, h: height } = drawn._size;

  const below = top + height + (xaxis.ticklabelstandoff ?? 0) + 1 + size;
  const xLines = across.flatMap(({ at, label }) => stacked(label, { x: at, y: below, size }, 0));
  const xSize = xaxis.title.font?.size ?? size;
  const foot = Math.max(below, ...xLines.map(({ y }) => y)) + (xaxis.title.standoff ?? 0) + xSize;
  const xTitle = stacked(xaxis.title.text, { x: left + width / 2, y: foot, size: xSize }, 0);

  const beside = left - (yaxis.ticklabelstandoff ?? 0) - 1;
  const yLines = up.flatMap(({ at, label }) =>
    stacked(label, { x: beside, y: at + 0.35 * size, size }, 0.5),
  );
  const ySize = yaxis.title.font?.size ?? size;
  const edge = beside - Math.max(0, ...up.map((tick) => tick.width));
  const turned = { x: -top - height / 2, y: edge - (yaxis.title.standoff ?? 0) - 3, size: ySize };
  const yTitle = stacked(yaxis.title.text, turned, 1);
  if (up.length && Math.min(edge, ...yTitle.map(({ y }) => y - ySize / LEADING)) < 0) return null;

  return [
    group("xtick", size, xLines),
    group("xtitle", xSize, xTitle),
    group("ytick", size, yLines, { "text-anchor": "end" }),
    group("ytitle", ySize, yTitle, { transform: "rotate(-90)" }),
    group("annotation-text", size, namesOfLines(annotations, drawn)),
  ];
}
