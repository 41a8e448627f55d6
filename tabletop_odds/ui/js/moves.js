/**
 * The page's moves: the one in the hand, and those released but not yet heard by the session.
 * While there are any, the page shows frames. Once all are heard, it shows what the session drew.
 */
import "./focus.js";
import { loadPlotly } from "./plots.js";

/** @typedef {import("./live").Move} Move */
/** @typedef {import("./live").Frame} Frame */

const FRAME_GAP = 30; // milliseconds at least between requests, which the proxy's limit allows for
const PATIENCE = 3000;
const RETRY_AFTER = 500;
const MOST_MOVES = 20;
/** @type {Frame} */
const NOTHING = { summary: null, charts: {} };

/** @type {Set<import("./live").Follower>} */
export const followers = new Set();

/** @type {Move | null} */
let held = null;
/** @type {(Move & {line: string, number: number})[]} */
let unheard = [];
let released = 0;
let steps = 0; // of the held slider
let line = "";
let route = "";
/** @type {{game: string} | null} */
let design = null;
let send = () => {};
let wanted = 0; // counts the states that a frame is wanted for
let shown = 0;
let settled = 0; // the last state that the session has drawn
let asking = false;

/** @param {import("./component").Component<{line: string, frame: string, plotly: string[]}>} component */
export default function ({ data, setStateValue }) {
  route = data.frame;
  loadPlotly(data.plotly);
  send = () => setStateValue("moves", unheard);
  isCurrent({ line: data.line, heard: 0 });
  if (unheard.length) send();
}

const isMoving = () => held !== null || unheard.length > 0;

/** Whether the slider has gone on from its first step. */
export const isDragging = () => held !== null && steps > 1;

/** @param {Move} move */
export function hold(move) {
  steps = held ? steps + 1 : 1;
  held = move;
  document.body.toggleAttribute("data-odds-moving", true);
  askForFrame();
}

/**
 * Makes it a step of Undo, and gives its number.
 * @param {Move} move
 */
export function release(move) {
  held = null;
  unheard = [...unheard, { ...move, line, number: ++released }];
  document.body.toggleAttribute("data-odds-moving", true);
  send();
  return released;
}

/**
 * Whether what came with this receipt takes in every move.
 * @param {import("./live").Receipt} receipt
 */
export function isCurrent(receipt) {
  const wasMoving = isMoving();
  line = receipt.line;
  unheard = unheard.filter((move) => move.line === line && move.number > receipt.heard);
  if (isMoving()) return false;
  if (wasMoving) {
    if (shown !== wanted) followers.forEach((each) => each.dim());
    shown = settled = wanted;
    document.body.toggleAttribute("data-odds-moving", false);
  }
  return true;
}

/** @param {{game: string}} drawn what the session last drew, which frames start from */
export function startFrom(drawn) {
  design = drawn;
  if (held) askForFrame();
}

/** One request is under way at a time, and always for the latest state. */
export async function askForFrame() {
  if (!isMoving()) return;
  wanted++;
  if (asking) return;
  asking = true;
  while (shown < wanted && isMoving()) {
    const state = wanted;
    const gap = pause(FRAME_GAP);
    const frame = await fetchFrame().catch(() => null);
    if (state > settled) followers.forEach((each) => each.show(frame ?? NOTHING));
    if (frame) shown = Math.max(shown, state);
    await (frame ? gap : pause(RETRY_AFTER));
  }
  asking = false;
}

/** @returns {Promise<Frame | null>} */
async function fetchFrame() {
  const moves = [...unheard, ...(held ? [held] : [])].filter((move) => move.game === design?.game);
  if (moves.length > MOST_MOVES) return null;
  const charts = [...followers].flatMap((each) => each.wants?.() ?? []);
  const response = await fetch(isDragging() ? `${route}?dragging` : route, {
    method: "POST",
    body: JSON.stringify({ ...design, moves, charts }),
    signal: AbortSignal.timeout(PATIENCE),
  });
  return response.ok ? response.json() : null;
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
