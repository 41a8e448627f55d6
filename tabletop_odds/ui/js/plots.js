/** Drawing with Plotly: one chart at a time, so that the thumb and the figures get their turns. */

/** @typedef {import("./live").Spec} Spec */
/** @typedef {{inView(): boolean, draw(plotly: import("./live").Plotly): Promise<unknown>}} Job */

// Milliseconds into one of the browser's repaints after which no further chart is begun.
const TURN = 22;

/** @type {(plotly: import("./live").Plotly) => void} */
let loaded;
/** @type {Promise<import("./live").Plotly>} */
export const plotly = new Promise((resolve) => (loaded = resolve));
let loading = false;

/** @type {Set<Job>} in the order in which they began to wait */
const waiting = new Set();
let drawing = false;

/** @param {string[]} addresses each is tried if the one before it fails */
export function loadPlotly(addresses) {
  if (!loading) loadFrom(addresses);
  loading = true;
}

/** @param {string[]} addresses */
function loadFrom([address, ...others]) {
  const script = document.createElement("script");
  const next = () => (others.length ? loadFrom(others) : (loading = false));
  script.src = address;
  script.onerror = next;
  script.onload = () => {
    const library = Reflect.get(window, "Plotly");
    if (library) loaded(rememberingArrays(library));
    else next();
  };
  document.head.append(script);
}

/**
 * Plotly searches its whole schema for the arrays of each trace, which is an eighth of a drawing.
 * The answer depends only on the trace's type and on where it has arrays.
 * @param {import("./live").Plotly} library
 */
function rememberingArrays(library) {
  const search = library.PlotSchema.findArrayAttributes;
  /** @type {Map<string, string[]>} */
  const found = new Map();
  library.PlotSchema.findArrayAttributes = (trace) => {
    const key = `${trace.type} ${arraysIn(trace)}`;
    const names = found.get(key) ?? search(trace);
    found.set(key, names);
    return [...names];
  };
  return library;
}

/**
 * @param {Spec} part of a trace
 * @returns {string[]}
 */
function arraysIn(part) {
  return Object.entries(part).flatMap(([name, value]) => {
    if (name.startsWith("_") || typeof value !== "object" || !value) return [];
    return Array.isArray(value) ? name : arraysIn(value).map((inner) => `${name}.${inner}`);
  });
}

/** @param {Job} job */
export function cancel(job) {
  waiting.delete(job);
}

/**
 * @param {Job} job
 * @param {boolean} atOnce or else with the next repaint, which a moving hand causes anyway
 */
export async function schedule(job, atOnce) {
  waiting.add(job);
  if (drawing) return;
  drawing = true;
  document.body.toggleAttribute("data-odds-drawing", true);
  const library = await plotly;
  let drawn = atOnce ? await takeTurn(library, []) : [];
  while (waiting.size || drawn.length) {
    await new Promise(requestAnimationFrame);
    drawn = await takeTurn(library, drawn);
  }
  drawing = false;
  document.body.toggleAttribute("data-odds-drawing", false);
}

/**
 * Gives the charts that it drew.
 * @param {import("./live").Plotly} library
 * @param {Job[]} resting drawn in the last turn, so the figures change twice as often as a chart
 */
async function takeTurn(library, resting) {
  const end = performance.now() + TURN;
  const inView = [...waiting].filter((each) => each.inView());
  const drawn = [];
  for (const job of inView.length ? inView : [...waiting]) {
    if (performance.now() > end) break;
    if (resting.includes(job) || !waiting.delete(job)) continue;
    await job.draw(library).catch(reportError);
    drawn.push(job);
  }
  return drawn;
}

/**
 * A layout whose axes and margins span at least what those on show do: they never shrink.
 * @param {import("./live").Figure} figure
 * @param {Spec} layout
 * @param {Spec} onShow Plotly's own layout, with its ranges worked out
 */
export function withAxesHeld({ data }, layout, onShow) {
  const sides = ["l", "r", "t", "b"].map((at) => [at, Math.max(layout.margin[at], onShow._size[at])]);
  // A margin that Plotly fits to the labels would cost a second drawing.
  const steady = { ...layout, margin: { ...Object.fromEntries(sides), autoexpand: false } };
  if (data.some((trace) => trace.type === "heatmap")) return steady; // its cells fill its axes
  const axes = ["xaxis", "yaxis"].map((name) => [name, heldAxis(layout[name], onShow[name])]);
  return { ...steady, ...Object.fromEntries(axes) };
}

/**
 * @param {Spec} axis
 * @param {Spec | undefined} onShow
 */
function heldAxis(axis, onShow) {
  const isScale = axis.visible !== false && !axis.tickvals && onShow?.type === "linear";
  if (!isScale || axis.title.text !== onShow.title.text) return axis;
  const [low, high] = onShow.range;
  if (low > high) return axis;
  const held = axis.range
    ? { range: [Math.min(low, axis.range[0]), Math.max(high, axis.range[1])] }
    : { autorangeoptions: { include: [low, high] } };
  return { ...axis, ...held, dtick: onShow.dtick === axis.dtick ? axis.dtick : undefined };
}
