/** What a game's page says about My designs. */

import { keptAs, keptDesign } from "./kept.js";
import { inform, warn } from "../common/notice.js";
import { titleIn } from "../address/queries.js";
import { isBlocked } from "./storage.js";

/** @typedef {import("./kept.js").Entry} Entry */

export const NO_STORAGE = isBlocked()
  ? "This browser blocks storage here"
  : "This browser’s storage is full";
const UNSTORED = `${NO_STORAGE}, so this design is not kept. Save it as a file, and see Home.`;

/** @param {{query: string}} design */
export function nameOf({ query }) {
  return titleIn(query).trim() || "Untitled";
}

/** @param {Entry} entry */
export function standingOf(entry) {
  if (entry.unstored) return UNSTORED;
  if (keptAs(entry)) return "Kept in My designs, on Home, with each change.";
  if (keptDesign(entry.id)) return "My designs has a later version. Change this one to keep both.";
  if (entry.id) return "Deleted from My designs. Change it to keep it again.";
  return "With a title or notes, it is kept in My designs.";
}

/** @param {Entry} before @param {Entry} after */
export function announceChange(before, after) {
  if (after.unstored && !before.unstored) warn(UNSTORED);
  const other = after.id && after.id !== before.id && keptDesign(before.id);
  if (other) inform(`My designs had a later version of “${nameOf(other)}”, and now has both.`);
}

/** A preset, Reset or Undo takes the title off the screen. @param {Entry} before @param {Entry} after */
export function announceOpening(before, after) {
  const left = !after.id && keptDesign(before.id);
  if (after.unstored) warn(UNSTORED);
  else if (left) inform(`“${nameOf(left)}” is kept in My designs, on Home. This is a new design.`);
}
