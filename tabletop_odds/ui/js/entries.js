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

/** @param {string} query @param {string} title */
export function withTitle(query, title) {
  const parameters = new URLSearchParams(query);
  if (title) parameters.set("title", title);
  else parameters.delete("title");
  return String(parameters).replaceAll("%2F", "/");
}

/** However their queries are spelt. @param {Entry} one @param {Entry} other */
export function isSame(one, other) {
  const [first, second] = [one, other].map(({ query }) => new URLSearchParams(query));
  first.sort();
  second.sort();
  return one.notes === other.notes && String(first) === String(second);
}
