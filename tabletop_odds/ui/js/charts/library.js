/** Loading Plotly. */

/** @typedef {import("../live/live").Spec} Spec */

/** @type {(plotly: import("../live/live").Plotly) => void} */
let loaded;
/** @type {Promise<import("../live/live").Plotly>} */
export const plotly = new Promise((resolve) => (loaded = resolve));
let loading = false;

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
 * @param {import("../live/live").Plotly} library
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
