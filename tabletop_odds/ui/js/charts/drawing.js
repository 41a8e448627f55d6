/** One drawing of a figure: Plotly's marks, and the page's own lettering over them. */
import { axisText, withoutAxisText } from "./axis_text.js";
import { withAxesHeld } from "./held_axes.js";
import { drawLabels, uncrowded, withoutLabels } from "./labels.js";
import { letter } from "./lettering.js";
import { drawTiles, tilesIn } from "./tiles.js";

/** @typedef {import("../live/live").Spec} Spec */

const CONFIG = {
  displayModeBar: false,
  doubleClick: false,
  showAxisDragHandles: false,
  showTips: false,
  typesetMath: false,
};

/** @param {import("../live/live").Plot} plot */
export function drawingOn(plot) {
  /** @type {Spec | null} */
  let last = null;
  let revision = 0;
  let widthLeftToPlotly = 0; // to find that out costs a drawing, so it is remembered

  /**
   * @param {import("../live/live").Plotly} library
   * @param {Spec[]} traces
   * @param {Spec} wanted the layout
   * @param {boolean} isHeld
   */
  return async function draw(library, traces, wanted, isHeld) {
    const onShow = isHeld && plot._fullLayout;
    const layout = onShow && last ? withAxesHeld(traces, wanted, last, onShow) : wanted;
    const config = last ? undefined : CONFIG; // Plotly keeps it
    last = wanted;
    const tiles = isHeld ? tilesIn(traces, layout) : [];
    const data = uncrowded(withoutLabels(traces.filter((each) => !tiles.includes(each))), layout);
    const react = (/** @type {Spec} */ given) => {
      // Plotly writes into it, and forgets its ranges unless it takes the data for new.
      const own = { ...structuredClone(given), datarevision: ++revision };
      return library.react(plot, { data, layout: own, config });
    };
    let text = null;
    if (layout.width !== widthLeftToPlotly) {
      await react(withoutAxisText(layout));
      text = axisText(layout, plot._fullLayout ?? {});
    }
    if (!text) {
      widthLeftToPlotly = layout.width;
      await react(layout);
    }
    letter(plot, "odds-axes", text ?? []);
    drawLabels(plot, traces);
    drawTiles(plot, tiles);
  };
}
