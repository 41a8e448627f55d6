/**
 * The page's moves: the one in the hand, and those released but not yet drawn by the session.
 * While there are any, the page shows frames. Once all are drawn, it shows what the session drew.
 */
import "../address/leaving.js";
import { hasEnded, hooks, isAhead, post } from "../common/channel.js";
import "../common/focus.js";
import { followers, framed, want, wantNoMore } from "./frames.js";
import { loadPlotly } from "../charts/library.js";

/** @typedef {import("./live").Move} Move */

/** @type {Move | null} */
let held = null;
let steps = 0; // of the held slider
/** @type {{move: Move, number: number}[]} */
let undrawn = [];
/** @type {import("./live").Receipt} */
let latest = { line: "", heard: 0 };
/** @type {{game: string} | null} */
let design = null;
let route = "";

/** @param {import("../common/component").Component<{frame: string, plotly: string[]}>} component */
export default function ({ data }) {
  route = data.frame;
  loadPlotly(data.plotly);
}

hooks.home = isCurrent;

export const isHeld = () => held !== null;
export const isMoving = () => isHeld() || undrawn.length > 0;

/** Whether the slider has gone on from its first step. */
export const isDragging = () => isHeld() && steps > 1;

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
  const number = post("move", { ...move, framed: held ? framed() : "" });
  undrawn.push({ move, number });
  held = null;
  document.body.toggleAttribute("data-odds-moving", true);
  followers.forEach((each) => each.rest());
  return number;
}

/**
 * Whether what came with this receipt takes in every move.
 * @param {import("./live").Receipt} receipt
 */
export function isCurrent({ line, heard }) {
  if (hasEnded({ line, heard }) || (line === latest.line && heard < latest.heard)) return false;
  const wasMoving = isMoving();
  latest = { line, heard };
  undrawn = undrawn.filter(({ number }) => isAhead(number, latest));
  if (isMoving()) return false;
  if (wasMoving) wantNoMore();
  document.body.toggleAttribute("data-odds-moving", false);
  return true;
}

/** @param {{game: string}} drawn what the session last drew, which frames start from */
export function startFrom(drawn) {
  design = drawn;
  askForFrame();
}

function askForFrame() {
  if (!held) return;
  const moves = [...undrawn.map(({ move }) => move), held].filter((move) => move.game === design?.game);
  want({ address: isDragging() ? `${route}?dragging` : route, body: { ...design, moves } });
}
