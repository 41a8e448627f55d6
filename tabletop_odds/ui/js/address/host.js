/**
 * Keeps the outer address on the design, where a host shows the dashboard in a frame.
 *
 * Streamlit Community Cloud follows the page by itself, and the query by a message. A Hugging Face
 * Space follows only the query, and always starts its frame on Home, so there `page` names the game.
 */

export const isFramed = parent !== window;

/** Whoever frames us gets the link from Streamlit too. @param {string} slug @param {string} query */
export function tellHost(slug, query) {
  if (!isFramed) return;
  const queryParams = query && `?${query}`;
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*");
  parent.postMessage({ queryString: `?page=${slug}${query && `&${query}`}` }, "*");
}

/** The page that the address names. */
export function presentSlug() {
  return location.pathname.split("/").at(-1) ?? "";
}

/** The page that the browser was asked to load, which is "" for Home. */
export function loadedSlug() {
  const loaded = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href);
  return loaded.searchParams.get("page") ?? loaded.pathname.split("/").at(-1);
}

/**
 * Home mounts this with the game that `page` names, if there is one.
 * @param {import("../common/component").Component<{slug: string}>} component
 */
export default function forward({ data: { slug } }) {
  if (!slug) return tellHost("home", "");
  const parameters = [...new URLSearchParams(location.search)];
  if (!parameters.some(([name]) => name === "page")) return; // it has gone already
  const own = parameters.filter(([name]) => name !== "page" && !name.startsWith("_"));
  history.replaceState(null, "", `${slug}?${new URLSearchParams(own)}`);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit follows it, as it does Back
}
