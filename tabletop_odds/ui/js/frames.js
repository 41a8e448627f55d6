/** Frames of the page for moves that the session has not drawn. The latest state always wins. */

/** @typedef {import("./live").Follower} Follower */
/** @typedef {{address: string, body: object}} Question */

const GAP = 30; // milliseconds between requests on average, which the proxy's limit allows for
const STILL = 90; // after which the cards out of view are fetched too
const RETRY_AFTER = 500;

const fetcher = new Worker(new URL("fetcher.js", import.meta.url));

/** @type {Set<Follower>} */
export const followers = new Set();

/** @type {Question | null} */
let wanted = null;
/** @type {Follower[]} those that do not show what is wanted */
let behind = [];
let state = "";
let era = 0; // a frame that was asked for before the session last caught up is of no use
let asking = false;
let wake = () => {};

/** The name of the wanted state once every follower shows it, and until then none. */
export const framed = () => (behind.length ? "" : state);

/** @param {Question} question */
export function want(question) {
  wanted = question;
  behind = [...followers];
  wake();
  if (!asking) keepAsking();
}

/** @param {Follower} follower */
export function follow(follower) {
  if (followers.has(follower)) return;
  followers.add(follower);
  if (wanted) want({ ...wanted });
}

/** @param {Follower} follower */
export function stopFollowing(follower) {
  followers.delete(follower);
  behind = behind.filter((each) => each !== follower);
}

/** The session has drawn every move. */
export function wantNoMore() {
  behind.forEach((each) => each.dim());
  [wanted, behind, state] = [null, [], ""];
  era++;
}

/** One request is under way at a time. */
async function keepAsking() {
  asking = true;
  /** @type {Question | null} */
  let answered = null;
  let due = -GAP;
  while (wanted && behind.length) {
    const question = wanted;
    const isFirst = question !== answered;
    const asked = behind.filter((each) => !isFirst || each.inView());
    const began = era;
    due = Math.max(due + GAP, performance.now());
    const frame = await fetchFrame(question, asked, due - performance.now());
    if (began === era) show(frame, asked, question);
    if (frame) answered = question;
    if (!frame) await pause(RETRY_AFTER);
    if (frame && wanted === question) await pauseUntilWanted(isFirst ? STILL : Infinity);
  }
  asking = false;
}

/**
 * @param {import("./live").Frame | null} frame
 * @param {Follower[]} asked
 * @param {Question} question
 */
function show(frame, asked, question) {
  const given = asked.filter(({ name }) => (name ? frame?.cards[name] : frame?.summary));
  for (const each of behind) {
    if (frame && given.includes(each)) each.show(frame);
    else each.dim();
  }
  if (question !== wanted) return;
  behind = behind.filter((each) => !given.includes(each));
  state = frame?.state ?? "";
}

/**
 * @param {Question} question
 * @param {Follower[]} asked
 * @param {number} wait milliseconds, which the worker waits: here a timer would wait for a chart
 * @returns {Promise<import("./live").Frame | null>}
 */
function fetchFrame({ address, body }, asked, wait) {
  const cards = asked.flatMap(({ name }) => name ?? []);
  const fromThePage = new URL(address, document.baseURI).href;
  fetcher.postMessage({ address: fromThePage, body: { ...body, cards }, wait });
  return new Promise((resolve) => (fetcher.onmessage = ({ data }) => resolve(data)));
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/** @param {number} milliseconds at most */
function pauseUntilWanted(milliseconds) {
  return new Promise((resume) => {
    wake = () => resume(null);
    if (milliseconds < Infinity) setTimeout(resume, milliseconds);
  });
}
