/**
 * Keeps the address, the browser's storage and the server's editor (ui/session.py) on one design.
 *
 * The browser knows first of Back, Forward and typed words, and tells the server in a numbered
 * message. Until the server has heard that, what it sends is out of date and is passed over.
 */

import { isSame, presentEntry, presentSlug, withTitle, writeEntry } from "./entries.js";
import { keepLast, keepNotes, lastInTab, notesOf } from "./storage.js";

/** @typedef {import("./storage.js").Entry} Entry */
/**
 * @typedef {object} Editor What the server has.
 * @property {string} slug
 * @property {string} token another one means that the server has started afresh
 * @property {number} heard the number of the last message
 * @property {string} query
 * @property {string} notes
 * @property {string} sentence
 * @property {boolean} untouched
 * @property {boolean} undoable
 */
/** @typedef {{query?: string, title?: string, notes?: string}} News */

const TYPING_PAUSE = 600;

/** The design on screen. It fires "change". */
export const shown = Object.assign(new EventTarget(), {
  entry: { query: "", notes: "" },
  stored: true,
});

/** By slug. @type {Map<string, Editor>} */
const editors = new Map();
/** By slug. @type {Map<string, News & {number: number}>} */
const unheard = new Map();
/** @type {{slug: string, carry: (message: object) => void} | null} */
let page = null;
/** @type {{slug: string, resolve: (token: string) => void}[]} */
let waiting = [];
let [numbered, sent, typing] = [Date.now(), 0, 0];

/** @param {News} news */
function queue(news) {
  const slug = presentSlug();
  const earlier = news.query === undefined ? unheard.get(slug) : {};
  unheard.set(slug, { ...earlier, ...news, number: ++numbered });
  markUnheard();
}

export function send() {
  clearTimeout(typing);
  typing = 0;
  const slug = presentSlug();
  const message = unheard.get(slug);
  const token = editors.get(slug)?.token;
  if (page?.slug !== slug || !token || !message || message.number === sent) return;
  sent = message.number;
  page.carry({ ...message, token });
}

/** @param {string} slug @param {(message: object) => void} carry */
export function connect(slug, carry) {
  const connected = { slug, carry };
  page = connected;
  sent = 0; // a change of page may have overtaken the last message
  send();
  return () => {
    if (page === connected) page = null;
    markUnheard();
  };
}

function markUnheard() {
  const isUnheard = page?.slug === presentSlug() && unheard.has(page.slug);
  document.body.toggleAttribute("data-odds-unheard", isUnheard);
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {Entry} entry
 * @param {Entry} [replaced]
 */
function show(how, entry, replaced) {
  const slug = presentSlug();
  const editor = editors.get(slug);
  writeEntry(how, slug, entry);
  shown.entry = entry;
  // A look at a game's defaults must not take the place of its last design.
  if (editor && (replaced || !editor.untouched)) {
    const last = keepLast(slug, { ...entry, sentence: editor.sentence });
    shown.stored = keepNotes(slug, entry, replaced) && last;
  }
  shown.dispatchEvent(new Event("change"));
}

/** At every key, so that nothing typed can be lost. @param {string} title @param {string} notes */
export function describe(title, notes) {
  show("replaceState", { query: withTitle(shown.entry.query, title), notes }, shown.entry);
  queue({ title, notes });
  clearTimeout(typing);
  typing = setTimeout(send, TYPING_PAUSE);
}

/** Gives the editor's token once it has all that is on screen. @returns {Promise<string>} */
export function caughtUp() {
  queue({});
  send();
  return new Promise((resolve) => waiting.push({ slug: presentSlug(), resolve }));
}

addEventListener("popstate", () => {
  const query = location.search.slice(1);
  if (!query) return; // Home, or a page that was left before it had its design
  const isSkipLink = location.hash && query === shown.entry.query;
  const notes = isSkipLink ? shown.entry.notes : notesOf(presentSlug(), query);
  shown.entry = presentEntry() ?? { query, notes };
  queue(shown.entry);
  send();
});

/**
 * What an entry that is new to the history should hold.
 * @param {Editor} editor
 * @param {boolean} isNewEditor
 * @returns {Entry}
 */
function arrival({ slug, query, notes }, isNewEditor) {
  if (location.search) {
    unheard.delete(slug);
    return { query, notes: notes || notesOf(slug, query) };
  }
  const [load] = performance.getEntriesByType("navigation");
  const cameFromAnotherPage = editors.size > 0 || load?.name !== location.href;
  return (cameFromAnotherPage && isNewEditor && lastInTab(slug)) || { query, notes };
}

/** @param {import("./component").Component<Editor>} component */
export default function follow({ data: editor }) {
  const { slug } = editor;
  if (slug !== presentSlug()) return; // the visitor has gone on
  document.body.toggleAttribute("data-odds-no-undo", !editor.undoable);
  const isNewEditor = editors.get(slug)?.token !== editor.token;
  const present = presentEntry();

  if (isNewEditor || !present) {
    shown.entry = present ?? arrival(editor, isNewEditor);
    writeEntry("replaceState", slug, shown.entry);
    if (isNewEditor) unheard.delete(slug);
    if (!isSame(shown.entry, editor)) queue(shown.entry);
  }
  editors.set(slug, editor);

  const message = unheard.get(slug);
  if (message && message.number !== editor.heard) {
    shown.dispatchEvent(new Event("change"));
    if (!typing) send();
  } else {
    unheard.delete(slug);
    const entry = { query: editor.query, notes: editor.notes };
    const isRestored = !present || message?.query !== undefined;
    show(isRestored || isSame(entry, shown.entry) ? "replaceState" : "pushState", entry);
    for (const each of waiting) if (each.slug === slug) each.resolve(editor.token);
    waiting = waiting.filter((each) => each.slug !== slug);
  }
  markUnheard();
}
