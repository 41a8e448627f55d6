/** The browser's history. An entry has a design's link as its address, and its notes as its state. */

/** @typedef {import("./storage.js").Entry} Entry */

/** Null if this entry has not held a design yet. @returns {Entry | null} */
export function presentEntry() {
  const notes = history.state?.notes;
  return typeof notes === "string" ? { query: location.search.slice(1), notes } : null;
}

/** @param {"pushState" | "replaceState"} how @param {string} slug @param {Entry} entry */
export function writeEntry(how, slug, { query, notes }) {
  try {
    history[how]({ notes }, "", `${slug}?${query}`);
  } catch (error) {
    console.warn(error); // Safari allows only so many a second; the next one makes up for it
  }
}

/** Goes to a game's page in one step of the history. @param {string} slug @param {Entry} entry */
export function goTo(slug, entry) {
  writeEntry("pushState", slug, entry);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit follows it, as it does Back
}

export function presentSlug() {
  return location.pathname.split("/").at(-1) ?? "";
}

/** @param {string} query */
export function titleIn(query) {
  return new URLSearchParams(query).get("title") ?? "";
}

/**
 * Spelt as files/links.py spells it, or the address would change once the server has the title.
 * @param {string} query
 * @param {string} title
 */
export function withTitle(query, title) {
  const parameters = [...new URLSearchParams(query)].filter(([name]) => name !== "title");
  const tab = parameters.findIndex(([name]) => name === "tab");
  if (title) parameters.splice(tab < 0 ? parameters.length : tab, 0, ["title", title]);
  const spelt = String(new URLSearchParams(parameters));
  return spelt.replaceAll("%2F", "/").replaceAll("%7E", "~").replaceAll("*", "%2A");
}

/** However their queries are spelt. @param {Entry} one @param {Entry} other */
export function isSame(one, other) {
  const [first, second] = [one, other].map(({ query }) => new URLSearchParams(query));
  first.sort();
  second.sort();
  return one.notes === other.notes && String(first) === String(second);
}
