/** Designs in the browser's own storage. docs/formats.md has the form. */

/** @typedef {{query: string, notes: string}} Entry A design: its link's query, and its notes. */
/** @typedef {Entry & {sentence: string}} LastDesign */
/** @typedef {{notes: string, links: string[]}} Noted Notes, and the designs that had them. */

const PREFIX = "tabletop-odds.1.";
const MOST_NOTES = 40;
const MOST_LINKS = 20;

/**
 * Null where the storage is blocked, or holds no JSON.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @returns {any}
 */
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * False where the storage is blocked or full.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {unknown} value
 */
function write(area, key, value) {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {any} value @returns {value is Entry} */
function isEntry(value) {
  return typeof value?.query === "string" && typeof value.notes === "string";
}

/** A game's last design in any tab. @param {string} slug @returns {LastDesign | null} */
export function lastDesign(slug) {
  const last = read("localStorage", `last.${slug}`);
  return typeof last?.sentence === "string" && isEntry(last) ? /** @type {any} */ (last) : null;
}

/** A game's last design in this tab. @param {string} slug @returns {Entry | null} */
export function lastInTab(slug) {
  const last = read("sessionStorage", `last.${slug}`);
  return isEntry(last) ? { query: last.query, notes: last.notes } : null;
}

/** @param {string} slug @param {LastDesign} design */
export function keepLast(slug, design) {
  write("sessionStorage", `last.${slug}`, design);
  return write("localStorage", `last.${slug}`, design);
}

/** The latest first. @returns {Noted[]} */
function allNotes() {
  const all = read("localStorage", "notes");
  if (!Array.isArray(all)) return [];
  return all.filter((each) => typeof each?.notes === "string" && Array.isArray(each.links));
}

/** The same for a design whichever tab is open. @param {string} slug @param {string} query */
function linkOf(slug, query) {
  const parameters = new URLSearchParams(query);
  parameters.delete("tab");
  parameters.sort();
  return `${slug}?${parameters}`;
}

/** @param {string} slug @param {string} query */
export function notesOf(slug, query) {
  const link = linkOf(slug, query);
  return allNotes().find((each) => each.links.includes(link))?.notes ?? "";
}

/**
 * @param {string} slug
 * @param {Entry} entry
 * @param {Entry} [replaced] what it was before its title or notes were typed in
 */
export function keepNotes(slug, entry, replaced) {
  if (!entry.notes && !replaced?.notes) return true;
  let all = allNotes();
  /** @param {Entry} design Takes it off the list. @returns {string[]} the others with its notes */
  const takeOut = ({ query, notes }) => {
    const links = all.find((each) => each.notes === notes)?.links ?? [];
    all = all.filter((each) => each.notes !== notes);
    return links.filter((link) => link !== linkOf(slug, query));
  };
  if (replaced) {
    const links = takeOut(replaced);
    all.unshift({ notes: replaced.notes, links });
  }
  const links = [linkOf(slug, entry.query), ...takeOut(entry)].slice(0, MOST_LINKS);
  all.unshift({ notes: entry.notes, links });
  const kept = all.filter((each) => each.notes && each.links.length);
  return write("localStorage", "notes", kept.slice(0, MOST_NOTES));
}
