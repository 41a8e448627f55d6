/** Axes stay still during a drag, so that what moves is the odds. */

/** @typedef {import("../live/live").Spec} Spec */

/**
 * A layout whose axes and margins span at least what those on show do: they never shrink.
 * @param {Spec[]} data
 * @param {Spec} layout
 * @param {Spec} last the layout before it
 * @param {Spec} onShow Plotly's own layout, with its ranges worked out
 */
export function withAxesHeld(data, layout, last, onShow) {
  const widest = (/** @type {string} */ side) => Math.max(layout.margin[side], onShow._size[side]);
  const sides = ["l", "r", "t", "b"].map((side) => [side, widest(side)]);
  // A margin that Plotly fits to the labels would cost a second drawing.
  const steady = { ...layout, margin: { ...Object.fromEntries(sides), autoexpand: false } };
  if (data.some((trace) => trace.type === "heatmap")) return steady; // its cells fill its axes
  const axes = ["xaxis", "yaxis"]
    .filter((name) => layout[name].title.text === last[name].title.text)
    .map((name) => [name, heldAxis(layout[name], onShow[name])]);
  return { ...steady, ...Object.fromEntries(axes) };
}

/**
 * @param {Spec} axis
 * @param {Spec | undefined} onShow
 */
function heldAxis(axis, onShow) {
  const isScale = axis.visible !== false && !axis.tickvals && onShow?.type === "linear";
  if (!isScale || onShow.tickmode === "array") return axis;
  const [low, high] = onShow.range;
  if (low > high) return axis;
  const held = axis.range
    ? { range: [Math.min(low, axis.range[0]), Math.max(high, axis.range[1])] }
    : { autorangeoptions: { ...axis.autorangeoptions, include: [low, high] } };
  return { ...axis, ...held, dtick: onShow.dtick === axis.dtick ? axis.dtick : undefined };
}
