/** A card's legend, whose buttons hide and show what they name. */
import { element, keepHeight } from "../common/parts.js";

/** @param {() => void} changed */
export function makeLegend(changed) {
  const place = element("div", { class: "odds-legend", role: "group", "aria-label": "Shown" });
  /** @type {Set<string>} */
  const hidden = new Set();
  let shown = "";

  /** @param {import("../live/live").LegendEntry} entry */
  function button({ label, group, shape, paint }) {
    const swatch = element("i", { "data-shape": shape, style: `--paint: ${paint}` });
    const pressed = { "aria-pressed": String(!hidden.has(group)) };
    const made = element("button", { type: "button", ...pressed }, swatch, label);
    made.onclick = () => {
      if (!hidden.delete(group)) hidden.add(group);
      made.ariaPressed = String(!hidden.has(group));
      changed();
    };
    return made;
  }

  return {
    place,
    /**
     * @param {import("../live/live").LegendEntry[]} entries
     * @param {boolean} isDragging
     */
    fill(entries, isDragging) {
      if (!isDragging) keepHeight(place, false);
      if (shown === JSON.stringify(entries)) return;
      shown = JSON.stringify(entries);
      if (isDragging) keepHeight(place, true);
      for (const group of hidden) if (!entries.some((it) => it.group === group)) hidden.delete(group);
      place.replaceChildren(...entries.map(button));
    },
    /** @param {import("../live/live").Spec[]} traces */
    applied(traces) {
      const isHidden = (/** @type {import("../live/live").Spec} */ trace) =>
        hidden.has(trace.legendgroup ?? trace.name);
      return traces.map((each) => (isHidden(each) ? { ...each, visible: "legendonly" } : each));
    },
  };
}
