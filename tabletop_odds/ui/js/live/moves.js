/**
 * The page's moves: the one in the hand, and those released but not yet heard by the session.
 * While there are any, the page shows frames. Once all are heard, it shows what the session drew.
 */
import { caughtUp } from "../address/address.js";
import "../common/focus.js";
import { followers, framed, want, wantNoMore } from "./frames.js";
import { loadPlotly } from "../charts/library.js";

/** @typedef {import("./live").Move} Move */

/** @type {Move | null} */
let held = null;
let steps = 0; // of the held slider
/** @type {(Move & {line: string, number: number, framed: string})[]} */
let unheard = [];
let released = 0;
let releasedOnLeaving = 0; // the last time that the games' pages were left
/** @type {import("./live").Receipt} */
let latest = { line: "", heard: 0 };
/** @type {{game: string} | null} */
let design = null;
let route = "";
let send = () => {};
let interrupt = () => {};
document.addEventListener("odds-interrupt", () => interrupt());

/** @param {import("../common/component").Component<{line: string, frame: string, plotly: string[]}>} component */
export default function ({ data, parentElement, setStateValue }) {
  route = data.frame;
  loadPlotly(data.plotly);
  send = () => setStateValue("moves", unheard);
  interrupt = () => setStateValue("interrupt", Date.now());
  isCurrent({ line: data.line, heard: 0 });
  if (unheard.length) send(); // a change of page may have overtaken them
  return () => parentElement.isConnected || (releasedOnLeaving = released);
}

export const isHeld = () => held !== null;
export const isMoving = () => isHeld() || unheard.length > 0;
export const isUnheard = (/** @type {number} */ number) => unheard.some((move) => move.number === number);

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
  const { line } = unheard[0] ?? latest; // it waits behind any that are being carried over
  const numbered = { line, number: ++released, framed: held ? framed() : "" };
  unheard = [...unheard, { ...move, ...numbered }];
  held = null;
  document.body.toggleAttribute("data-odds-moving", true);
  send();
  followers.forEach((each) => each.rest());
  return released;
}

/**
 * Whether what came with this receipt takes in every move.
 * @param {import("./live").Receipt} receipt
 */
export function isCurrent({ line, heard }) {
  if (line === latest.line && heard < latest.heard) return false;
  const wasMoving = isMoving();
  if (line !== latest.line) carryOver();
  latest = { line, heard };
  unheard = unheard.filter((move) => move.line !== line || move.number > heard);
  if (isMoving()) return false;
  if (wasMoving) wantNoMore();
  document.body.toggleAttribute("data-odds-moving", false);
  return true;
}

/** To a server that has started afresh, once it has the design that the moves were made to. */
async function carryOver() {
  unheard = unheard.filter(({ number }) => number > releasedOnLeaving);
  if (!unheard.length) return;
  await caughtUp();
  unheard = unheard.map((move) => ({ ...move, line: latest.line, alone: false }));
  send();
}

/** @param {{game: string}} drawn what the session last drew, which frames start from */
export function startFrom(drawn) {
  design = drawn;
  askForFrame();
}

function askForFrame() {
  if (!held) return;
  const moves = [...unheard, held].filter((move) => move.game === design?.game);
  want({ address: isDragging() ? `${route}?dragging` : route, body: { ...design, moves } });
}
