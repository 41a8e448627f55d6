/** Drawing with Plotly: one chart at a time, so that the thumb and the figures get their turns. */
import { plotly } from "./library.js";
import { isDragging } from "../live/moves.js";

/** @typedef {{inView(): boolean, draw(plotly: import("../live/live").Plotly): Promise<unknown>}} Job */

// Milliseconds into one of the browser's repaints after which no further chart is begun.
const TURN = 25;

/** @type {Set<Job>} in the order in which they began to wait */
const waiting = new Set();
let drawing = false;

/** @param {Job} job */
export function cancel(job) {
  waiting.delete(job);
}

/** @param {Job} job */
export function waitsBehindAnother(job) {
  return [...waiting].filter((each) => each.inView()).indexOf(job) > 0;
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
  let drawn = atOnce ? await takeTurn(library, []) : [];
  while (waiting.size || drawn.length) {
    await new Promise(requestAnimationFrame);
    drawn = await takeTurn(library, drawn);
  }
  drawing = false;
  document.body.toggleAttribute("data-odds-drawing", false);
}

/**
 * Gives the charts that it drew.
 * @param {import("../live/live").Plotly} library
 * @param {Job[]} resting drawn in the last turn, so the figures change twice as often as a chart
 */
async function takeTurn(library, resting) {
  const end = performance.now() + TURN;
  const inView = [...waiting].filter((each) => each.inView());
  // In a drag they share two turns evenly, or one turn would be too short for a new frame to come.
  const sharing = new Set([...inView, ...resting]).size || 1;
  const most = isDragging() ? Math.ceil(sharing / 2) : Infinity;
  const drawn = [];
  for (const job of inView.length ? inView : [...waiting]) {
    if (performance.now() > end || drawn.length >= most) break;
    if (resting.includes(job) || !waiting.delete(job)) continue;
    await job.draw(library).catch(reportError);
    drawn.push(job);
  }
  return drawn;
}
