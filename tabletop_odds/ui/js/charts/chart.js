/** A card: a chart with its title and camera button, or else a table or a note. */
import { post } from "../common/channel.js";
import { drawingOn } from "./drawing.js";
import { follow, stopFollowing } from "../live/frames.js";
import { makeLegend } from "./legend.js";
import { plotly } from "./library.js";
import { isCurrent, isDragging, isHeld, isMoving } from "../live/moves.js";
import { element, keepHeight, mounting } from "../common/parts.js";
import { cancel, schedule, waitsBehindAnother } from "./plots.js";
import { fitted, room } from "../phone/room.js";

/**
 * @typedef {import("../live/live").Receipt & {
 *   name: string, card: import("../live/live").Card, live: boolean, listener: string,
 * }} Data
 */

const CAMERA = `<svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="13" r="3.6"/>
  <path d="M3 7.5h4l1.8-3h6.4l1.8 3h4v12H3z"/></svg>`;
// How low a phone may make a plot: a picture in pixels, and any other as a share of its usual height.
const [LEAST_PICTURE, LEAST_SHARE] = [200, 0.7];

/** @param {import("../live/live").Picture} picture */
async function download({ figure: { data, layout }, camera, file }) {
  const options = { format: "png", filename: file, scale: 2 };
  const size = { width: camera.width, height: camera.height };
  const figure = structuredClone({ data, layout: { ...layout, ...camera } });
  await (await plotly).downloadImage(figure, { ...options, ...size });
}

export default mounting(({ parentElement }) => {
  const title = element("h3");
  const label = "Download plot as a PNG";
  const camera = element("button", { class: "odds-camera", title: label, "aria-label": label });
  const plot = /** @type {import("../live/live").Plot} */ (
    /** @type {HTMLElement} */ (element("div", { class: "odds-plot", role: "img" }))
  );
  const other = element("div", { class: "odds-other" });
  const drawPlot = drawingOn(plot);
  const legend = makeLegend(() => {
    drawn &&= "with other traces";
    redraw();
  });
  const card = element("figure", { class: "odds-chart" }, title, camera, plot, legend.place, other);
  camera.innerHTML = CAMERA;
  camera.onclick = () => picture && download(picture);
  // Plotly would take the end of any touch for a click, even of one that scrolls the page. Kept from
  // it, a tap reaches it as the mouse's click that the browser makes of it.
  plot.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true, passive: true });
  parentElement.append(card);

  /** @type {Data} */
  let given;
  /** @type {import("../live/live").Picture | null} */
  let picture = null;
  let html = "";
  let drawn = "";
  let width = card.clientWidth;
  let inView = true;

  /** @param {import("../live/live").Card | null | undefined} next */
  function show(next) {
    card.classList.toggle("odds-behind", !next);
    if (!next) return;
    card.toggleAttribute("data-other", "html" in next);
    picture = "html" in next ? null : next;
    const wanted = "html" in next ? next.html : "";
    if (html !== wanted) other.innerHTML = html = wanted;
    if (!picture) plot.dataset.drawn = next.state;
    redraw();
  }

  /** The height that suits the card. A drag keeps it, or all below would jump about. */
  function heightOf(/** @type {import("../live/live").Picture} */ { figure: { sizes } }) {
    const kept = isDragging() && plot._fullLayout?.height;
    const { height } = sizes.findLast(({ from }) => from <= width) ?? sizes[0];
    const isPicture = sizes.length > 1; // such as a board, with no labels at its side to collide
    return fitted(kept || height, isPicture ? LEAST_PICTURE : LEAST_SHARE * height, [title, legend.place]);
  }

  function caption(/** @type {import("../live/live").Picture} */ shown) {
    if (title.textContent !== shown.title) {
      if (isDragging()) keepHeight(title, true);
      title.textContent = shown.title;
    }
    if (!isDragging()) keepHeight(title, false);
    plot.ariaLabel = shown.alt;
    legend.fill(shown.figure.legend, isDragging());
    plot.style.height = `${heightOf(shown)}px`;
  }

  function redraw() {
    if (!picture) return;
    if (!drawn) caption(picture); // takes its room while Plotly loads
    if (inView || !isHeld()) schedule(job, !isDragging());
  }

  /** @param {import("../live/live").Plotly} library */
  async function draw(library) {
    if (!picture || !width) return;
    caption(picture);
    const { figure, stamp } = picture;
    const height = heightOf(picture);
    const exact = `${stamp} ${width} ${height}`;
    const held = `${exact} held`;
    const holds = isDragging() && Boolean(drawn);
    plot.dataset.drawn = picture.state;
    if (drawn === exact || (holds && drawn === held)) return;
    const layout = { ...figure.layout, width, height };
    const isFirst = !drawn;
    drawn = holds ? held : exact;
    await drawPlot(library, legend.applied(figure.data), layout, holds);
    if (!isFirst) return;
    plot.on("plotly_click", ({ points }) => click(points[0]?.customdata));
    // Plotly looks under the pointer every 50 ms, so a quick click would get a point passed earlier.
    plot.addEventListener("pointerdown", () => given.listener && library.Fx.unhover(plot), true);
  }

  /** @param {unknown} meant */
  function click(meant) {
    const isOfOtherRules = isMoving() || card.matches(".odds-behind");
    if (!given.listener || meant === undefined || isOfOtherRules) return;
    post(given.listener, { meant }, { anew: () => null }); // another server may draw another chart
  }

  const job = { inView: () => inView, draw };
  /** @type {import("../live/live").Follower} */
  const follower = {
    inView: () => inView,
    isBusy: () => isDragging() && waitsBehindAnother(job),
    show: (frame) => show(frame.cards[given.name]),
    dim: () => show(null),
    rest: redraw,
  };
  const resizing = new ResizeObserver(() => {
    if (width === card.clientWidth) return;
    width = card.clientWidth;
    redraw();
  });
  const scrolling = new IntersectionObserver((changes) => {
    inView = changes[changes.length - 1].isIntersecting;
    if (inView) redraw();
  });
  resizing.observe(card);
  scrolling.observe(card);
  room.addEventListener("change", redraw);

  return {
    update(/** @type {Data} */ data) {
      const isFirst = !given;
      given = data;
      card.toggleAttribute("data-live", data.live);
      follower.name = data.name;
      if (data.live) follow(follower);
      else stopFollowing(follower);
      if (isCurrent(data) || isFirst || !data.live) show(data.card);
    },
    close() {
      stopFollowing(follower);
      resizing.disconnect();
      scrolling.disconnect();
      room.removeEventListener("change", redraw);
      cancel(job);
      plotly.then((library) => library.purge(plot));
    },
  };
});
