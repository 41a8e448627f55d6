/** All of My designs as one file. The browser writes and reads it, so no upload limit applies. */

import { allKept, isDesign, newDesign, revisionOf, sameAs } from "./kept.js";
import { inBrowser } from "./storage.js";

/** @typedef {import("./kept.js").Kept} Kept */

const FORMAT = 1;

export function designsFile() {
  const designs = allKept().map(({ game, query, notes, sentence, changed }) => {
    return { game, query, notes, sentence, changed: new Date(changed).toISOString() };
  });
  return `${JSON.stringify({ format: FORMAT, designs }, null, 2)}\n`;
}

/**
 * Those that are not kept yet. Null if the file is no list of designs; it may be a single one.
 * @param {ArrayBuffer} content
 * @returns {Kept[] | null}
 */
export function newDesignsIn(content) {
  const file = parsed(content);
  if (!Array.isArray(file?.designs)) return null;
  if (file.format !== FORMAT) {
    throw new Error(`This list has format ${file.format}, and this release reads ${FORMAT}.`);
  }
  return file.designs.map(readDesign).filter((/** @type {Kept} */ each) => !sameAs(each.game, each));
}

/** @param {ArrayBuffer} content */
function parsed(content) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(content));
  } catch {
    return null; // the server says where it is broken
  }
}

/** @param {any} written @param {number} place @returns {Kept} */
function readDesign(written, place) {
  const { game, query, notes = "", sentence = "", changed } = written ?? {};
  const design = newDesign(game, { query, notes });
  Object.assign(design, { sentence, changed: Date.parse(changed) || design.changed });
  if (isDesign(design)) return design;
  throw new Error(`Design ${place + 1} must have a game and a query, and its notes must be text.`);
}

function revisions() {
  return allKept().map((design) => revisionOf(design.game, design));
}

export function noteSaved() {
  inBrowser.write("saved", { at: Date.now(), revisions: revisions() });
}

/** When the file was last saved, and how many designs it lacks or has an older version of. */
export function lastSaved() {
  const saved = inBrowser.read("saved");
  if (!Number.isFinite(saved?.at) || !Array.isArray(saved.revisions)) return null;
  const behind = revisions().filter((each) => !saved.revisions.includes(each));
  return { at: /** @type {number} */ (saved.at), behind: behind.length };
}
