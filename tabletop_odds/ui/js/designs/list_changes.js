/** What a visitor does to My designs on Home. Each change is announced, with an Undo. */

import { newDesignsIn } from "./designs_file.js";
import { allKept, discard, keptAs, keptDesign, entryOf, newDesign, store } from "./kept.js";
import { nameOf, NO_STORAGE } from "./kept_words.js";
import { button, closeNotice, inform, warn } from "../common/notice.js";
import { titleIn, withTitle } from "../address/queries.js";

/** @typedef {import("./kept.js").Kept} Kept */

const LARGEST_LIST = 20e6; // bytes: more than any browser's storage makes
const NO_ROOM = `${NO_STORAGE}.`;

/** It fires "change" when there are other designs to show. */
export const list = new EventTarget();
/** `undo` is false if there is no room. @type {{words: string, undo: () => boolean}[]} */
const done = [];

/** @param {string} words @param {() => boolean} undo */
function record(words, undo) {
  done.push({ words, undo });
  offerUndo();
}

function offerUndo() {
  const last = done.at(-1);
  if (last) inform(last.words, button("Undo", undoLast));
  else closeNotice();
}

function undoLast() {
  if (done.at(-1)?.undo() === false) return warn(NO_ROOM, button("Undo", undoLast));
  done.pop();
  offerUndo();
  list.dispatchEvent(new Event("change"));
}

/** On leaving Home. */
export function forgetChanges() {
  done.length = 0;
  closeNotice();
}

/** @param {Kept} design @param {string} title */
export function retitle(design, title) {
  const isStored = store({ ...design, query: withTitle(design.query, title) });
  if (!isStored) warn(NO_ROOM);
  return isStored;
}

/** @param {Kept} before */
export function renamed(before) {
  record(`Renamed “${nameOf(before)}”.`, () => {
    const now = keptDesign(before.id);
    return !now || retitle(now, titleIn(before.query));
  });
}

/** @param {Kept} design */
export function remove(design) {
  discard(design.id);
  record(`Deleted “${nameOf(design)}”.`, () => store(design));
  list.dispatchEvent(new Event("change"));
}

/** @param {Kept} design @param {number} longestTitle */
export function copy(design, longestTitle) {
  const taken = new Set(allKept().map(nameOf));
  const stem = nameOf(design).replace(/ \(copy( \d+)?\)$/, "");
  const numbered = (/** @type {number} */ number) => {
    const ending = number > 1 ? ` (copy ${number})` : " (copy)";
    return stem.slice(0, longestTitle - ending.length) + ending;
  };
  let number = 1;
  while (taken.has(numbered(number))) number++;
  const query = withTitle(design.query, numbered(number));
  const made = { ...newDesign(design.game, { ...design, query }), sentence: design.sentence };
  add([made], `Copied “${nameOf(design)}”.`);
}

/** False if the file is no list of designs. @param {File} file */
export async function openList(file) {
  try {
    const designs = file.size < LARGEST_LIST && newDesignsIn(await file.arrayBuffer());
    if (!designs) return false;
    const count = designs.length === 1 ? "1 design" : `${designs.length} designs`;
    if (designs.length) add(designs, `Added ${count} from ${file.name}.`);
    else inform(`My designs already has all that is in ${file.name}.`);
  } catch (error) {
    warn(`${file.name}: ${/** @type {Error} */ (error).message}`);
  }
  return true;
}

/** All of them, or none. @param {Kept[]} designs @param {string} words */
function add(designs, words) {
  const takeBack = () => {
    for (const each of designs) if (keptAs(entryOf(each))) discard(each.id); // not if worked on since
    return true;
  };
  if (designs.every(store)) {
    record(words, takeBack);
  } else {
    takeBack();
    warn(`Nothing was added. ${NO_ROOM}`);
  }
  list.dispatchEvent(new Event("change"));
}
