/** Draws a report's charts to the width of their cards. Each has its spec in `data-figure`. */

/** @type {import("../ui/js/live/live").Plotly} */
const plotly = Reflect.get(window, "Plotly");

/**
 * Read afresh each time, since Plotly writes into what it is given.
 * @param {HTMLElement} place
 * @returns {Pick<import("../ui/js/live/live").Picture, "figure" | "camera" | "file">}
 */
function pictureIn(place) {
  return JSON.parse(place.dataset.figure ?? "");
}

/** @param {HTMLElement} place */
function draw(place) {
  const { data, layout, sizes } = pictureIn(place).figure;
  const width = place.clientWidth;
  const { height, foot } = sizes.findLast((size) => size.from <= width) ?? sizes[0];
  const sized = { ...layout, width, height, margin: { ...layout.margin, b: foot } };
  plotly.react(place, { data, layout: sized, config: { displayModeBar: false } });
}

/** @param {HTMLElement} place */
function download(place) {
  const { figure, camera, file } = pictureIn(place);
  const { width, height } = camera;
  const framed = { data: figure.data, layout: { ...figure.layout, ...camera } };
  plotly.downloadImage(framed, { format: "png", filename: file, scale: 2, width, height });
}

for (const place of document.querySelectorAll("[data-figure]")) {
  if (!(place instanceof HTMLElement)) continue;
  let drawnAt = 0;
  new ResizeObserver(() => {
    if (drawnAt !== place.clientWidth) draw(place);
    drawnAt = place.clientWidth;
  }).observe(place);
  place.parentElement?.querySelector("button")?.addEventListener("click", () => download(place));
}

export {};
