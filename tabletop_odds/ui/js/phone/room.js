/** The part of a phone's screen that the pinned verdict and the dock leave for a chart. */
import { isHeld } from "../live/moves.js";

const GAP = 6; // pixels above and below a card
const stillness = matchMedia("(prefers-reduced-motion)");

/** It fires "change". A wide screen has no limit. */
export const room = Object.assign(new EventTarget(), { top: 0, bottom: Infinity });

/** @type {Element | undefined} the card that was last brought into the room */
let shown;
// While a slider is held, a title or the verdict may grow by a line.
const keepShown = () => shown && isHeld() && glide(distanceTo(shown));
const growing = new ResizeObserver(keepShown);

/** @param {number} top @param {number} bottom */
export function setRoom(top, bottom) {
  if (top === room.top && bottom === room.bottom) return;
  Object.assign(room, { top, bottom });
  // Or the browser would scroll what has the focus to where it is covered.
  const covered = bottom === Infinity ? "" : `${top}px ${innerHeight - bottom}px`;
  document.querySelector("main")?.style.setProperty("scroll-padding-block", covered);
  room.dispatchEvent(new Event("change"));
  keepShown();
}

/**
 * A plot's height, lowered so that its card fits the room.
 * @param {number} usual
 * @param {number} least
 * @param {HTMLElement[]} others the rest of the card
 */
export function fitted(usual, least, others) {
  if (room.bottom === Infinity) return usual;
  const taken = others.reduce((sum, each) => sum + each.offsetHeight, 2 * GAP);
  return Math.floor(Math.min(usual, Math.max(least, room.bottom - room.top - taken)));
}

/**
 * How far the page must scroll for a card to be in the room, or to fill it if it is higher.
 * @param {Element} card
 */
function distanceTo(card) {
  const { top, bottom } = card.getBoundingClientRect();
  const [toTop, toBottom] = [top - GAP - room.top, bottom + GAP - room.bottom];
  if (toTop * toBottom <= 0) return 0;
  return toTop > 0 ? Math.min(toTop, toBottom) : Math.max(toTop, toBottom);
}

/**
 * Scrolls to the nearest of the charts that stand with a control: those of its card, or else of
 * its tab. A table will do if it is in view already.
 * @param {Element} home of the control
 */
export function showChartFor(home) {
  const cards = [...document.querySelectorAll(".odds-chart")]
    .filter((card) => !card.matches("[data-other]") || !distanceTo(card))
    .sort((one, other) => Math.abs(distanceTo(one)) - Math.abs(distanceTo(other)));
  growing.disconnect();
  shown = undefined;
  for (let around = home.parentElement; around && !shown; around = around.parentElement) {
    shown = cards.find((card) => around?.contains(card));
  }
  if (!shown) return;
  growing.observe(shown);
  glide(distanceTo(shown));
}

/** @param {number} top pixels by which to scroll the page */
export function glide(top) {
  document.querySelector("main")?.scrollBy({ top, behavior: stillness.matches ? "auto" : "smooth" });
}
