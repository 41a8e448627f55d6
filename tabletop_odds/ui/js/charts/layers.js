/** The page's own layers in a plot, whose parts are kept from one drawing to the next. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Once Plotly has drawn the rest.
 * @param {HTMLElement} plot
 * @param {string} name
 * @param {"prepend" | "append"} side beneath Plotly's marks, or over them
 */
export function layerOf(plot, name, side) {
  const layer = plot.querySelector(`.${name}`) ?? document.createElementNS(SVG, "g");
  if (!layer.isConnected) plot.querySelector(".main-svg")?.[side](layer);
  update(layer, { class: name });
  return layer;
}

/**
 * Adds or removes children until there are that many.
 * @param {Element} parent
 * @param {string} tag
 * @param {number} count
 */
export function children(parent, tag, count) {
  while (parent.childElementCount > count) parent.lastChild?.remove();
  while (parent.childElementCount < count) parent.append(document.createElementNS(SVG, tag));
  return [...parent.children];
}

/**
 * @param {Element} part
 * @param {Record<string, string | number>} attributes
 */
export function update(part, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (part.getAttribute(name) !== String(value)) part.setAttribute(name, String(value));
  }
}
