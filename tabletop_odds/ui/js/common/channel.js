/**
 * The one way in which the page tells its session (ui/channel.py) what the visitor has done.
 *
 * Messages are numbered. All that are unheard go out together each time, so a redraw that is cut
 * short loses none, and the session takes each once and in order. Whatever the session draws comes
 * with a receipt, which says how far it had heard.
 */

import { presentSlug } from "../address/host.js";

/** @typedef {{line: string, heard: number}} Receipt a line is one session on one server */
/**
 * @typedef {object} Manner
 * @property {number} [pause] milliseconds to wait for more
 * @property {string} [burst] the message replaces the one just before it, if that has the same
 * @property {() => object | null} [anew] what to tell another server in its place, if not the same
 */
/** @typedef {Manner & {number: number, to: string, body: object, slug: string}} Message */
/** @typedef {Receipt & {page: string, games: string[]}} Data Home is the page "" */

const BULKY = 10_000; // letters. Streamlit repeats the last sending with every change of a widget.

/** @type {Message[]} */
let unheard = [];
let newest = 1; // so that there is always a number free before the first
let line = "";
let settled = 0; // the messages up to this number ended with an earlier line
/** @type {Set<string>} */
const endedLines = new Set();
/** @type {import("./component").Component<Data> | null} */
let carrier = null;
let [timer, isBulky] = [0, false];

export const hooks = {
  /**
   * Gives the message that a server which has started afresh must hear before those carried over.
   * @type {(line: string, newest: number) => {to: string, body: object} | null}
   */
  newLine: () => null,
  /** Home has been drawn, which has no other part to bring a receipt. @type {(receipt: Receipt) => void} */
  home: () => {},
};

/**
 * Gives the message's number.
 * @param {string} to a name that the session listens to
 * @param {object} body
 * @param {Manner} manner
 */
export function post(to, body, manner = {}) {
  const last = unheard.at(-1);
  if (manner.burst && last?.to === to && last.burst === manner.burst) unheard.pop();
  unheard.push({ ...manner, number: ++newest, to, body, slug: presentSlug() });
  mark();
  clearTimeout(timer);
  if (manner.pause) timer = setTimeout(send, manner.pause);
  else send();
  return newest;
}

/** Ends a pause. */
export function flush() {
  if (timer) send();
}

// A click on one of Streamlit's own widgets must not overtake what was typed before it.
addEventListener("pointerdown", flush, { capture: true });
addEventListener("focusout", flush, { capture: true });

/** Whether the page on screen is the one in the address. If not, a message would cancel the change. */
export function isConnected() {
  if (!carrier) return false;
  const { page, games } = carrier.data;
  return page === (games.includes(presentSlug()) ? presentSlug() : "");
}

function send() {
  clearTimeout(timer);
  timer = 0;
  if (!isConnected()) return;
  const messages = unheard.map(({ body, to, number }) => ({ ...body, to, number }));
  isBulky = JSON.stringify(messages).length > BULKY;
  carrier?.setStateValue("sent", { line, messages });
}

function mark() {
  document.body.toggleAttribute("data-odds-unheard", unheard.length > 0);
}

/**
 * Whether this message is still to come, for a part that was drawn with this receipt.
 * @param {number} number
 * @param {Receipt} receipt
 */
export function isAhead(number, receipt) {
  return number > Math.max(receipt.heard, receipt.line === line ? settled : 0);
}

/** Whether it was drawn by a server that has since been lost. @param {Receipt} receipt */
export const hasEnded = (receipt) => endedLines.has(receipt.line);

/** @param {Receipt} receipt */
export function acknowledge(receipt) {
  if (hasEnded(receipt)) return;
  if (line && line !== receipt.line) carryOver(receipt.line);
  line = receipt.line;
  unheard = unheard.filter(({ number }) => number > receipt.heard);
  if (isBulky && !unheard.length) send();
  mark();
}

/** To a server that has started afresh go the messages since this page was opened. @param {string} next */
function carryOver(next) {
  endedLines.add(line);
  line = next;
  const since = unheard.slice(unheard.findLastIndex(({ slug }) => slug !== presentSlug()) + 1);
  unheard = since.flatMap((message) => {
    const body = message.anew ? message.anew() : message.body;
    return body ? [{ ...message, body }] : [];
  });
  settled = (unheard[0]?.number ?? newest + 1) - 1;
  const first = hooks.newLine(line, unheard.at(-1)?.number ?? settled);
  if (first) unheard.unshift({ ...first, number: settled, slug: presentSlug() });
  if (unheard.length) send();
}

/**
 * It stands outside all fragments, so a message stops a slow redraw instead of waiting for it.
 * @param {import("./component").Component<Data>} component
 */
export default function carry(component) {
  const { data, parentElement } = component;
  const isNewPage = carrier?.data.page !== data.page || carrier.parentElement !== parentElement;
  carrier = component;
  acknowledge(data);
  if (isNewPage && unheard.length) send(); // the change of page may have overtaken them
  if (!data.page) hooks.home(data);
}
