/**
 * The numbers on a heatmap's cells or a board's squares. Plotly makes each one anew in every
 * drawing, which takes longer than all the rest of such a chart. Here they are only moved.
 */

/** @typedef {import("./live").Spec} Spec */
/**
 * One line of a label, which stands `lower` lines below the label's middle.
 * @typedef {{x: number, y: number, text: string, lower: number}} Line
 */

const LEADING = 1.3;
const STYLED = /<(?!br>)[a-z]/i; // a tag, which only Plotly can draw
const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const ANCHORS = { "middle left": "end", "middle center": "middle", "middle right": "start" };

/** @param {Spec} trace */
function hasPlainLabels({ type, mode, text, textposition }) {
  if (!text || STYLED.test(String(text))) return false;
  return type === "heatmap" || (mode === "text" && textposition in ANCHORS);
}

/** @param {string} text as it was escaped for Plotly */
function unescaped(text) {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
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
 * @returns {Line[]}
 */
function linesOf({ type, x, y, text }) {
  const labelled = (/** @type {string[]} */ texts, /** @type {number | null} */ row) =>
    texts.flatMap((each, n) =>
      each.split("<br>").map((line, place, { length }) => {
        return { x: x[n], y: y[row ?? n], text: unescaped(line), lower: place - (length - 1) / 2 };
      }),
    );
  return type === "heatmap" ? text.flatMap(labelled) : labelled(text, null);
}

/**
 * Adds or removes children until there are that many.
 * @param {Element} parent
 * @param {string} tag
 * @param {number} count
 */
function children(parent, tag, count) {
  while (parent.childElementCount > count) parent.lastChild?.remove();
  while (parent.childElementCount < count) parent.append(document.createElementNS(SVG, tag));
  return [...parent.children];
}

/**
 * @param {Element} part
 * @param {Record<string, string | number>} attributes
 */
function update(part, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (part.getAttribute(name) !== String(value)) part.setAttribute(name, String(value));
  }
}

/**
 * Once Plotly has drawn the rest.
 * @param {import("./live").Plot} plot
 * @param {Spec[]} traces
 */
export function drawLabels(plot, traces) {
  const { xaxis, yaxis, font } = plot._fullLayout ?? {};
  const layer = plot.querySelector(".odds-labels") ?? document.createElementNS(SVG, "g");
  if (!layer.isConnected) plot.querySelector(".main-svg")?.append(layer);
  update(layer, { class: "odds-labels", "font-family": font.family });
  const labelled = traces.filter(hasPlainLabels);
  children(layer, "text", labelled.length).forEach((group, place) => {
    const { type, textfont, textposition = "middle center" } = labelled[place];
    const size = textfont?.size ?? font.size;
    const drop = size * (type === "heatmap" ? 0.35 : 0.25); // to the baseline, as in a PNG
    const look = { "font-size": size, "text-anchor": ANCHORS[textposition] };
    update(group, { ...look, class: `odds-on-${type}`, fill: textfont?.color ?? font.color });
    const lines = linesOf(labelled[place]).filter(({ text }) => text);
    children(group, "tspan", lines.length).forEach((shown, n) => {
      const { x, y, text, lower } = lines[n];
      const middle = yaxis._offset + yaxis.l2p(y) + lower * LEADING * size;
      update(shown, { x: xaxis._offset + xaxis.l2p(x), y: middle + drop });
      if (shown.textContent !== text) shown.textContent = text;
    });
  });
}
