/**
 * Keeps the address, the browser's storage and the server's editor (ui/session.py) on one design.
 *
 * The browser knows first of Back, Forward and typed words, and tells the server in a numbered
 * message. Until the server has heard that, what it sends is out of date and is passed over.
 */

import { presentEntry, presentSlug, writeEntry, writeNow } from "./entries.js";
import { loadedSlug } from "./host.js";
import { keepChanged, keepInTab, keepOpened, keepSentence, lastInTab, linked } from "../designs/kept.js";
import { announceChange, announceOpening } from "../designs/kept_words.js";
import { sorted, titleIn, withTitle } from "./queries.js";
import { moveFromVersion1 } from "../designs/storage_1.js";

/** @typedef {import("../designs/kept.js").Entry} Entry */
/**
 * @typedef {object} Editor What the server has.
 * @property {string} slug
 * @property {string} token another one means that the server has started afresh
 * @property {number} heard the number of the last message
 * @property {string} opening the same for all changes to one design, from when it was opened
 * @property {string} query
 * @property {string} notes
 * @property {string} sentence
 * @property {string} understood its query just after the last message
 * @property {boolean} whole nothing was left out of the last query that it read
 * @property {boolean} undoable
 */
/** @typedef {{query?: string, title?: string, notes?: string}} News */

const TYPING_PAUSE = 600;

moveFromVersion1();

/** The design on screen. It fires "change". @type {EventTarget & {entry: Entry}} */
export const shown = Object.assign(new EventTarget(), { entry: { query: "", notes: "" } });

/** By opening: what it last was, since Undo can return to one. @type {Map<string, Entry>} */
const lastOf = new Map();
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

/** Whether a game's page is open, and can carry a message. */
export function isConnected() {
  return page?.slug === presentSlug();
}

function markUnheard() {
  const isUnheard = isConnected() && unheard.has(presentSlug());
  document.body.toggleAttribute("data-odds-unheard", isUnheard);
}

/** @param {Entry} entry */
function show(entry) {
  shown.entry = entry;
  keepInTab(presentSlug(), entry);
  shown.dispatchEvent(new Event("change"));
}

/** Has the server open it. @param {Entry} entry */
function restore(entry) {
  show(entry.id ? entry : keepOpened(presentSlug(), entry));
  queue({ query: entry.query, notes: entry.notes });
}

/** At every key, so that nothing typed can be lost. @param {string} title @param {string} notes */
export function describe(title, notes) {
  const [slug, before] = [presentSlug(), shown.entry];
  const entry = keepChanged(slug, before, { query: withTitle(before.query, title), notes });
  const editor = editors.get(slug);
  if (editor && unheard.get(slug)?.query === undefined) lastOf.set(editor.opening, entry);
  announceChange(before, entry);
  show(entry);
  writeEntry("replaceState", entry, TYPING_PAUSE);
  queue({ title: titleIn(entry.query), notes });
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
  restore(presentEntry() ?? (isSkipLink ? shown.entry : linked(presentSlug(), query)));
  send();
});

/** @param {Entry} one @param {Entry} other */
function isSame(one, other) {
  return one.notes === other.notes && sorted(one.query) === sorted(other.query);
}

/** Whether the browser was asked for this page, as by a link, and did not come from another. */
function isLoading() {
  return editors.size === 0 && loadedSlug() === presentSlug();
}

/**
 * What an entry that is new to the history should hold. Null leaves it to the server.
 * @param {Editor} editor
 * @param {boolean} isNewEditor
 * @returns {Entry | null}
 */
function arrival({ slug, query }, isNewEditor) {
  if (location.search) {
    if (!isLoading()) return { query, notes: "" }; // a worked question
    const found = [location.search.slice(1), query].map((each) => linked(slug, each));
    return found.find((each) => each.id) ?? { query, notes: "" };
  }
  const last = isLoading() ? null : lastInTab(slug);
  const known = lastOf.get(editors.get(slug)?.opening ?? "");
  return isNewEditor || !known || last?.revision !== known.revision ? last : null;
}

/**
 * The server has heard all that there is, so what it has is the design.
 * @param {Editor} editor
 * @param {boolean} isRestored the last message had a query
 */
function accept(editor, isRestored) {
  const { slug, opening, sentence } = editor;
  const onScreen = shown.entry;
  if (isRestored) {
    // What was read in part must not take the place of the whole.
    const revision = editor.whole ? onScreen.revision : undefined;
    lastOf.set(opening, { ...onScreen, query: editor.understood, revision });
  }
  const before = lastOf.get(opening);
  // Only Undo changes the words from the server's side, and it must not erase the kept ones.
  const goesOn = before?.notes === editor.notes && titleIn(before.query) === titleIn(editor.query);
  const entry = goesOn ? keepChanged(slug, before, editor) : keepOpened(slug, editor);
  keepSentence(slug, entry, sentence);
  lastOf.set(opening, entry);
  if (goesOn) announceChange(before, entry);
  else announceOpening(onScreen, entry);
  show(entry);
  writeEntry(isRestored || isSame(entry, onScreen) ? "replaceState" : "pushState", entry);
}

/** @param {import("../common/component").Component<Editor>} component */
export default function follow({ data: editor }) {
  const { slug } = editor;
  if (slug !== presentSlug()) return; // the visitor has gone on
  document.body.toggleAttribute("data-odds-no-undo", !editor.undoable);
  const isNewEditor = editors.get(slug)?.token !== editor.token;
  const present = presentEntry(isLoading());

  if (isNewEditor || !present) {
    const wanted = present ?? arrival(editor, isNewEditor);
    const asEdited = { query: editor.query, notes: editor.notes };
    if (wanted && !isSame(wanted, editor)) {
      restore(wanted);
    } else if (wanted) {
      unheard.delete(slug);
      lastOf.set(editor.opening, (shown.entry = wanted));
    } else {
      shown.entry = unheard.has(slug) ? (lastInTab(slug) ?? asEdited) : asEdited;
    }
    writeNow("replaceState", slug, shown.entry);
  }
  editors.set(slug, editor);

  const message = unheard.get(slug);
  if (message && message.number !== editor.heard) {
    shown.dispatchEvent(new Event("change"));
    if (!typing) send();
  } else {
    unheard.delete(slug);
    accept(editor, message?.query !== undefined);
    for (const each of waiting) if (each.slug === slug) each.resolve(editor.token);
    waiting = waiting.filter((each) => each.slug !== slug);
  }
  markUnheard();
}
