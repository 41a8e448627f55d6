/**
 * Keeps the address, the browser's storage and the server's editor (ui/session.py) on one design.
 *
 * The browser knows first of Back, Forward and typed words, and tells the server. Until the server
 * has heard that, what it sends is out of date and is passed over.
 */

import { acknowledge, hasEnded, hooks, isConnected, post } from "../common/channel.js";
import { presentEntry, writeEntry, writeNow } from "./entries.js";
import { loadedSlug, presentSlug } from "./host.js";
import { keepChanged, keepInTab, keepOpened, keepSentence, lastInTab, linked } from "../designs/kept.js";
import { announceChange, announceOpening } from "../designs/kept_words.js";
import { sorted, titleIn, withTitle } from "./queries.js";
import { moveFromVersion1 } from "../designs/storage_1.js";

/** @typedef {import("../designs/kept.js").Entry} Entry */
/**
 * @typedef {object} Editor What the server has.
 * @property {string} slug
 * @property {string} line with `heard`, the channel's receipt
 * @property {number} heard
 * @property {string} token for its downloads
 * @property {string} opening the same for all changes to one design, from when it was opened
 * @property {string} query
 * @property {string} notes
 * @property {string} sentence
 * @property {string} understood the last query that it was told to open, as it read that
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
/**
 * By slug: the last message, and whether it or one just before it opened a design.
 * @type {Map<string, {number: number, isRestored: boolean}>}
 */
const awaited = new Map();
/** @type {{slug: string, resolve: (token: string) => void}[]} */
let waiting = [];

/** @param {News} news @param {import("../common/channel.js").Manner} [manner] */
function tell(news, manner) {
  const game = presentSlug();
  const isRestored = news.query !== undefined || Boolean(awaited.get(game)?.isRestored);
  awaited.set(game, { number: post("address", { game, ...news }, manner), isRestored });
}

// What was entered while the server was down belongs to the design on screen, so that goes first.
hooks.newLine = (line, number) => {
  const [game, entry] = [presentSlug(), presentEntry()];
  const editor = editors.get(game);
  awaited.clear();
  if (!editor || !entry) return null;
  editors.set(game, { ...editor, line });
  awaited.set(game, { number, isRestored: true });
  showOpened(entry);
  return { to: "address", body: { game, query: entry.query, notes: entry.notes } };
};

/** Whether a game's page is open, and has its design. */
export function isOnDesign() {
  return isConnected() && editors.has(presentSlug());
}

/** @param {Entry} entry */
function show(entry) {
  shown.entry = entry;
  keepInTab(presentSlug(), entry);
  shown.dispatchEvent(new Event("change"));
}

/** @param {Entry} entry */
function showOpened(entry) {
  show(entry.id ? entry : keepOpened(presentSlug(), entry));
}

/** Has the server open it. @param {Entry} entry */
function restore(entry) {
  showOpened(entry);
  tell({ query: entry.query, notes: entry.notes });
}

/** At every key, so that nothing typed can be lost. @param {string} title @param {string} notes */
export function describe(title, notes) {
  const [slug, before] = [presentSlug(), shown.entry];
  const entry = keepChanged(slug, before, { query: withTitle(before.query, title), notes });
  const editor = editors.get(slug);
  if (editor && !awaited.get(slug)?.isRestored) lastOf.set(editor.opening, entry);
  announceChange(before, entry);
  show(entry);
  writeEntry("replaceState", entry, TYPING_PAUSE);
  tell({ title: titleIn(entry.query), notes }, { pause: TYPING_PAUSE, burst: slug });
}

/** Gives the editor's token once it has all that is on screen. @returns {Promise<string>} */
export function caughtUp() {
  tell({});
  return new Promise((resolve) => waiting.push({ slug: presentSlug(), resolve }));
}

addEventListener("popstate", () => {
  const query = location.search.slice(1);
  if (!query) return; // Home, or a page that was left before it had its design
  const isSkipLink = location.hash && query === shown.entry.query;
  restore(presentEntry() ?? (isSkipLink ? shown.entry : linked(presentSlug(), query)));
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
  acknowledge(editor);
  if (slug !== presentSlug() || hasEnded(editor)) return; // the visitor has gone on
  document.body.toggleAttribute("data-odds-no-undo", !editor.undoable);
  const isNewEditor = editors.get(slug)?.line !== editor.line;
  const present = presentEntry(isLoading());

  if (isNewEditor || !present) {
    const wanted = present ?? arrival(editor, isNewEditor);
    const asEdited = { query: editor.query, notes: editor.notes };
    if (wanted && !isSame(wanted, editor)) {
      restore(wanted);
    } else if (wanted) {
      if (editor.heard >= (awaited.get(slug)?.number ?? 0)) awaited.delete(slug);
      lastOf.set(editor.opening, (shown.entry = wanted));
    } else {
      shown.entry = awaited.has(slug) ? (lastInTab(slug) ?? asEdited) : asEdited;
    }
    writeNow("replaceState", slug, shown.entry);
  }
  editors.set(slug, editor);

  const last = awaited.get(slug);
  if (last && last.number > editor.heard) {
    shown.dispatchEvent(new Event("change"));
  } else {
    awaited.delete(slug);
    accept(editor, Boolean(last?.isRestored));
    for (const each of waiting) if (each.slug === slug) each.resolve(editor.token);
    waiting = waiting.filter((each) => each.slug !== slug);
  }
}
