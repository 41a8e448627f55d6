/** The little that the browser knows of a link's query. Only the server reads the rules in one. */

/** @param {string} query */
export function titleIn(query) {
  return new URLSearchParams(query).get("title") ?? "";
}

/**
 * Spelt as files/links.py spells it, or the address would change once the server has the title.
 * @param {string} query
 * @param {string} typed
 */
export function withTitle(query, typed) {
  const title = typed.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu, " ");
  const parameters = [...new URLSearchParams(query)].filter(([name]) => name !== "title");
  const tab = parameters.findIndex(([name]) => name === "tab");
  if (title) parameters.splice(tab < 0 ? parameters.length : tab, 0, ["title", title]);
  const spelt = String(new URLSearchParams(parameters));
  return spelt.replaceAll("%2F", "/").replaceAll("%7E", "~").replaceAll("*", "%2A");
}

/**
 * The same however the query is ordered and escaped.
 * @param {string} query
 * @param {string[]} leftOut
 */
export function sorted(query, ...leftOut) {
  const parameters = new URLSearchParams(query);
  for (const name of leftOut) parameters.delete(name);
  parameters.sort();
  return String(parameters);
}

/** 64-bit FNV-1a. Browsers store these, so it must never change. @param {string} text */
export function fingerprint(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/** A link's fingerprint, whichever tab it opens. @param {string} game @param {string} query */
export function linkOf(game, query) {
  return fingerprint(`${game}?${sorted(query, "tab")}`);
}
