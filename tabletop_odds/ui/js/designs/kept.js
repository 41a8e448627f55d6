/**
 * My designs: every design that has had a title or notes.
 *
 * One rule protects them. A change takes the place of a kept design only if it was made to that
 * design as it is kept now. Any other change, as after Back or in a second tab, begins another.
 */

import { fingerprint, linkOf, sorted, titleIn } from "../address/queries.js";
import { inBrowser, inTab } from "./storage.js";

/** @typedef {{query: string, notes: string}} Content */
/**
 * @typedef {object} Entry A design on screen, or in the history.
 * @property {string} query
 * @property {string} notes
 * @property {string} [id] of the kept design that it came from
 * @property {string} [revision] of that design, at the time
 * @property {boolean} [unstored] the storage would not take it
 */
/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} game
 * @property {string} query
 * @property {string} notes
 * @property {string} sentence its rules in words
 * @property {number} changed in milliseconds since 1970
 * @property {string[]} links fingerprints of the links that it has had, the latest first
 */

const MOST_LINKS = 100;

/** @param {any} value @returns {boolean} */
export function hasContent(value) {
  return typeof value?.query === "string" && typeof value.notes === "string";
}

/** Whether it is a `Kept`, but for the id. @param {any} value @returns {boolean} */
export function isDesign(value) {
  return (
    hasContent(value) &&
    typeof value.game === "string" &&
    /^[a-z0-9-]+$/.test(value.game) &&
    typeof value.sentence === "string" &&
    Number.isFinite(value.changed) &&
    Array.isArray(value.links)
  );
}

/** @param {Content} content */
export function hasWords({ query, notes }) {
  return Boolean(titleIn(query) || notes);
}

/** @param {string} [id] @returns {Kept | null} */
export function keptDesign(id) {
  const stored = inBrowser.read(`design.${id}`);
  return isDesign(stored) ? { ...stored, id } : null;
}

/** The last changed first. */
export function allKept() {
  const all = inBrowser.names("design.").flatMap((id) => keptDesign(id) ?? []);
  return all.sort((one, other) => other.changed - one.changed || one.id.localeCompare(other.id));
}

/** Each has a key of its own, so that tabs cannot undo each other's work. @param {Kept} design */
export function store({ id, ...design }) {
  return inBrowser.write(`design.${id}`, design);
}

/** @param {string} id */
export function discard(id) {
  inBrowser.remove(`design.${id}`);
}

/** Not stored yet. @param {string} game @param {Content} content @returns {Kept} */
export function newDesign(game, { query, notes }) {
  // randomUUID is missing where the dashboard is served without HTTPS.
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { id, game, query, notes, sentence: "", changed: Date.now(), links: [] };
}

/** @param {string} game @param {Content} content */
export function revisionOf(game, { query, notes }) {
  return fingerprint(`${linkOf(game, query)} ${notes}`);
}

/** @param {Kept} design @returns {Entry} */
export function entryOf(design) {
  const { id, game, query, notes } = design;
  return { query, notes, id, revision: revisionOf(game, design) };
}

/** The entry's kept design, unless that has been changed or deleted since. @param {Entry} entry */
export function keptAs({ id, revision }) {
  const design = keptDesign(id);
  return design && revisionOf(design.game, design) === revision ? design : null;
}

/**
 * The kept design with just these rules, title and notes.
 * @param {string} game
 * @param {Content} content
 */
export function sameAs(game, { query, notes }) {
  const rules = sorted(query, "tab");
  return allKept().find(
    (each) => each.game === game && each.notes === notes && sorted(each.query, "tab") === rules,
  );
}

/**
 * For a design that is opened: from a link, a file, a preset or an Undo.
 * @param {string} game
 * @param {Content} content
 * @returns {Entry}
 */
export function keepOpened(game, { query, notes }) {
  if (!hasWords({ query, notes })) return { query, notes };
  const design = sameAs(game, { query, notes }) ?? newDesign(game, { query, notes });
  return store(design) ? { ...entryOf(design), query } : { query, notes, unstored: true };
}

/**
 * For what has become of the design on screen, which may be nothing but another tab.
 * @param {string} game
 * @param {Entry} before
 * @param {Content} content
 * @returns {Entry}
 */
export function keepChanged(game, before, { query, notes }) {
  const after = { query, notes };
  if (!before.unstored && revisionOf(game, before) === revisionOf(game, after)) {
    return before.id ? { ...before, query } : keepOpened(game, after);
  }
  const kept = keptAs(before);
  if (!kept && !hasWords(after)) {
    inBrowser.write(`untitled.${game}`, { query, sentence: "" });
    return after;
  }
  const design = kept ? { ...kept, ...after, changed: Date.now() } : newDesign(game, after);
  if (!store(design)) return { ...before, ...after, unstored: true };
  if (!before.id && isUntitled(game, before)) inBrowser.remove(`untitled.${game}`);
  return entryOf(design);
}

/**
 * Adds what the server has made of the design on screen. The stored query stays as it is.
 * @param {string} game
 * @param {Entry} entry
 * @param {string} sentence
 */
export function keepSentence(game, entry, sentence) {
  const design = !entry.unstored && keptAs(entry);
  if (design) {
    const links = new Set([linkOf(game, entry.query), ...design.links]);
    store({ ...design, sentence, links: [...links].slice(0, MOST_LINKS) });
  } else if (isUntitled(game, entry)) {
    inBrowser.write(`untitled.${game}`, { query: entry.query, sentence });
  }
}

/**
 * The last design of this game that was changed without a title or notes.
 * @param {string} game
 * @returns {{query: string, sentence: string} | null}
 */
export function lastUntitled(game) {
  const last = inBrowser.read(`untitled.${game}`);
  return typeof last?.query === "string" && typeof last.sentence === "string" ? last : null;
}

/** @param {string} game @param {Content} content */
function isUntitled(game, { query }) {
  const last = lastUntitled(game);
  return last !== null && linkOf(game, last.query) === linkOf(game, query);
}

/** @param {string} game @param {Entry} entry */
export function keepInTab(game, entry) {
  inTab.write(`last.${game}`, { entry, wasAsKept: keptAs(entry) !== null });
}

/**
 * A game's last design in this tab, with what Home or another tab has done to it since.
 * @param {string} game
 * @returns {Entry | null}
 */
export function lastInTab(game) {
  const last = inTab.read(`last.${game}`);
  if (!hasContent(last?.entry)) return null;
  const isBehind = last.wasAsKept && !last.entry.unstored && !keptAs(last.entry);
  const design = isBehind && keptDesign(last.entry.id);
  return design ? entryOf(design) : last.entry;
}

/**
 * A link, with the notes of the design that has it or once had it.
 * @param {string} game
 * @param {string} query
 * @returns {Entry}
 */
export function linked(game, query) {
  const [link, last, all] = [linkOf(game, query), lastInTab(game), allKept()];
  if (last?.id && linkOf(game, last.query) === link) return { ...last, query };
  const present = all.find((each) => linkOf(each.game, each.query) === link);
  if (present) return { ...entryOf(present), query };
  const past = all.find((each) => each.links.includes(link));
  return past ? { query, notes: past.notes, id: past.id } : { query, notes: "" };
}
