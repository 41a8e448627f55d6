/**
 * The browser's history. An entry has a design's link as its address, and the rest as its state.
 *
 * Safari allows a page, its frames and Streamlit 100 writes in 10 seconds (once 30) between them,
 * and Streamlit's page goes blank at the next. So our writes are rationed, and one that must wait
 * is held in the tab's storage, where a reload or a later Back finds it.
 */

import { isFramed, presentSlug, tellHost } from "./host.js";
import { hasContent } from "../designs/kept.js";
import { fingerprint, sorted } from "./queries.js";
import { inTab } from "../designs/storage.js";

/** @typedef {import("../designs/kept.js").Entry} Entry */
/** @typedef {"pushState" | "replaceState"} How */

// A host makes a write of its own for each of ours.
const [AT_ONCE, THEN_ONE_EVERY] = [20, 1000];

/** @type {{how: How, entry: Entry, over: string, isStored: boolean, timer: number} | null} */
let waiting = null;
let rationSpentUntil = -Infinity;
let lastWritten = "";

/** The key for what is yet to be written over the present entry. */
function here() {
  return `unwritten.${fingerprint(`${presentSlug()}?${sorted(location.search)}`)}`;
}

/** @returns {Entry | null} */
function written() {
  const entry = { ...history.state, query: location.search.slice(1) };
  return hasContent(entry) ? entry : null;
}

/**
 * Null if this entry has not held a design yet.
 * @param {boolean} isLoading a reload has the entry as it was when the reload began
 * @returns {Entry | null}
 */
export function presentEntry(isLoading = false) {
  // When a host's page is reloaded, its frame gets the address without the state.
  if (!written() && !(isFramed && isLoading)) return null;
  const rewritten = isLoading ? inTab.read("rewritten") : null;
  const since = rewritten?.over?.includes(here()) && rewritten.entry;
  return [inTab.read(here()), since, written()].find(hasContent) ?? null;
}

/** Typing goes on while a slow reload is on its way. @param {string} over @param {Entry} entry */
function noteRewritten(over, entry) {
  const earlier = inTab.read("rewritten")?.over ?? [];
  inTab.write("rewritten", { over: [...new Set([...earlier, over])], entry });
}

/**
 * Writes it as soon as the ration allows. Writes that wait together become one.
 * @param {How} how
 * @param {Entry} entry
 * @param {number} pause the least that it waits, if the tab's storage can hold it meanwhile
 */
export function writeEntry(how, entry, pause = 0) {
  if (how === "pushState" && !timeToWait()) writeWaiting();
  if (!waiting && JSON.stringify([presentSlug(), entry]) === lastWritten) return;
  if (waiting?.how === "pushState" && waiting.over === here()) how = "pushState";
  const isStored = inTab.write(here(), entry);
  const delay = Math.max(isStored ? pause : 0, timeToWait());
  stopWaiting();
  if (!delay) return writeNow(how, presentSlug(), entry);
  waiting = { how, entry, over: here(), isStored, timer: setTimeout(writeWaiting, delay) };
  document.body.toggleAttribute("data-odds-unwritten", true);
}

function timeToWait() {
  return Math.max(0, rationSpentUntil - performance.now());
}

function stopWaiting() {
  clearTimeout(waiting?.timer);
  waiting = null;
  document.body.toggleAttribute("data-odds-unwritten", false);
}

function writeWaiting() {
  if (waiting?.over === here()) writeNow(waiting.how, presentSlug(), waiting.entry);
  stopWaiting();
}

/**
 * For a change of page, which cannot wait.
 * @param {How} how
 * @param {string} slug
 * @param {Entry} entry
 */
export function writeNow(how, slug, entry) {
  const { query, ...state } = entry;
  const over = here();
  if (how === "replaceState" && written()) noteRewritten(over, entry);
  else inTab.remove("rewritten");
  stopWaiting();
  const unspentSince = performance.now() - AT_ONCE * THEN_ONE_EVERY;
  rationSpentUntil = Math.max(rationSpentUntil, unspentSince) + THEN_ONE_EVERY;
  try {
    history[how](state, "", `${slug}?${query}`);
  } catch (error) {
    inTab.write(over, entry);
    return console.warn(error); // others have spent the browser's allowance
  }
  inTab.remove(over);
  inTab.remove(here());
  lastWritten = JSON.stringify([slug, entry]);
  tellHost(slug, query);
}

/** Goes to a game's page in one step of the history. @param {string} slug @param {Entry} entry */
export function goTo(slug, entry) {
  writeWaiting();
  writeNow("pushState", slug, entry);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit follows it, as it does Back
}

addEventListener("popstate", () => {
  stopWaiting();
  lastWritten = "";
  inTab.remove("rewritten");
});
addEventListener("beforeunload", () => {
  if (!waiting?.isStored) writeWaiting();
});
