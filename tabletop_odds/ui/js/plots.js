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
  if (atOnce) await takeTurn(library);
  while (waiting.size) {
    await new Promise(requestAnimationFrame);
    await takeTurn(library);
  }
  drawing = false;
  document.body.toggleAttribute("data-odds-drawing", false);
}

/**
 * Draws at most half of the charts, so that the figures change twice as often.
 * @param {import("./live").Plotly} library
 */
async function takeTurn(library) {
  const [end, left] = [performance.now() + TURN, Math.floor(waiting.size / 2)];
  while (waiting.size > left && performance.now() < end) {
    const all = [...waiting];
    const next = all.find((each) => each.inView()) ?? all[0];
    waiting.delete(next);
    await next.draw(library).catch(reportError);
  }
}

/**
 * A layout whose axes span at least what those on show do: they may grow, but never shrink.
 * @param {import("./live").Figure} figure
 * @param {Spec} layout
 * @param {Spec} onShow Plotly's own layout, with its ranges worked out
 */
export function withAxesHeld({ data }, layout, onShow) {
  if (data.some((trace) => trace.type === "heatmap")) return layout; // its cells fill its axes
  const axes = ["xaxis", "yaxis"].map((name) => [name, heldAxis(layout[name], onShow[name])]);
  return { ...layout, ...Object.fromEntries(axes) };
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
