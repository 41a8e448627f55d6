/** Frames of the page for moves that the session has not drawn. The latest state always wins. */

/** @typedef {import("./live").Follower} Follower */
/** @typedef {{address: string, body: object}} Question */
/**
 * @typedef {{
 *   number: number, question: Question, asked: Follower[], spared: Follower[], isFirst: boolean,
 * }} Request
 */

const STILL = 90; // milliseconds after which the cards that were left out are fetched too

const fetcher = new Worker(new URL("fetcher.js", import.meta.url));

/** @type {Set<Follower>} */
export const followers = new Set();

/** @type {Question | null} */
let wanted = null;
/** @type {Follower[]} those that do not show what is wanted */
let behind = [];
let state = "";
/** @type {Request[]} */
let unanswered = [];
let count = 0;
let timer = 0;

/** The name of the wanted state once every follower shows it, and until then none. */
export const framed = () => (behind.length ? "" : state);

/** @param {Question} question */
export function want(question) {
  wanted = question;
  behind = [...followers];
  ask(question, true);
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

/** The session has drawn every move, so frames that are still to come are of no use. */
export function wantNoMore() {
  behind.forEach((each) => each.dim());
  [wanted, behind, state, unanswered] = [null, [], "", []];
  clearTimeout(timer);
  fetcher.postMessage(null);
}

/**
 * @param {Question} question
 * @param {boolean} isFirst for this question, which leaves out the cards that are busy or out of view
 */
function ask(question, isFirst) {
  clearTimeout(timer);
  const spared = behind.filter((each) => isFirst && each.isBusy?.());
  const asked = behind.filter((each) => !isFirst || (each.inView() && !spared.includes(each)));
  const cards = asked.flatMap(({ name }) => name ?? []);
  const address = new URL(question.address, document.baseURI).href;
  unanswered.push({ number: ++count, question, asked, spared, isFirst });
  fetcher.postMessage({ number: count, address, body: { ...question.body, cards } });
}

/** @param {MessageEvent<{number: number, frame: import("./live").Frame | null}>} answer */
fetcher.onmessage = ({ data: { number, frame } }) => {
  const request = unanswered.find((each) => each.number === number);
  unanswered = unanswered.filter((each) => each.number > number);
  if (!request) return;
  const { question, isFirst } = request;
  show(frame, request);
  if (question !== wanted || !behind.length) return;
  if (!frame) ask(question, isFirst);
  else if (isFirst) timer = setTimeout(() => ask(question, false), STILL);
};

/**
 * @param {import("./live").Frame | null} frame
 * @param {Request} request
 */
function show(frame, { question, asked, spared }) {
  const given = asked.filter(({ name }) => (name ? frame?.cards[name] : frame?.summary));
  for (const each of behind) {
    if (frame && given.includes(each)) each.show(frame);
    else if (!frame?.summary || !spared.includes(each)) each.dim();
  }
  if (question !== wanted) return;
  behind = behind.filter((each) => !given.includes(each));
  state = frame?.state ?? "";
}
