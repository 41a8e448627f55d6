/** Moves what a browser holds in version 1 of the storage to version 2. */

import { hasContent, hasWords, lastUntitled, newDesign, sameAs, store } from "./kept.js";
import { linkOf, titleIn } from "../address/queries.js";
import { inBrowser, inTab, storage } from "./storage.js";

const [local, session] = [storage("localStorage", 1), storage("sessionStorage", 1)];

/** False if some of it did not fit. That stays where it is, for the next time. */
export function moveFromVersion1() {
  const notesMoved = moveNotes();
  const lastMoved = [local, session].flatMap((area) =>
    area.names("last.").map((game) => moveLast(area, game)),
  );
  return notesMoved && lastMoved.every(Boolean);
}

/** The same notes may be on several designs, and on the many links of each. */
function moveNotes() {
  const stored = local.read("notes");
  if (!Array.isArray(stored)) return true;
  const now = Date.now();
  const unmoved = stored.filter((noted, place) => {
    if (typeof noted?.notes !== "string" || !Array.isArray(noted.links)) return false;
    return !designsOf(noted, now - place - 1).every(add);
  });
  if (unmoved.length) local.write("notes", unmoved);
  else local.remove("notes");
  return !unmoved.length;
}

/**
 * One for each game and title, as its latest link has it.
 * @param {{notes: string, links: unknown[]}} noted
 * @param {number} changed
 */
function designsOf({ notes, links }, changed) {
  /** @type {Map<string, import("./kept.js").Kept>} */
  const designs = new Map();
  for (const link of links) {
    const [, game, query] = /^([a-z0-9-]+)\?(.*)/.exec(String(link)) ?? [];
    if (!game) continue;
    const name = `${game} ${titleIn(query)}`;
    const design = designs.get(name) ?? { ...newDesign(game, { query, notes }), changed };
    design.links.push(linkOf(game, query));
    designs.set(name, design);
  }
  return [...designs.values()];
}

/** @param {typeof local} area @param {string} game */
function moveLast(area, game) {
  const last = area.read(`last.${game}`);
  if (hasContent(last)) {
    const [{ query, notes }, sentence] = [last, String(last.sentence ?? "")];
    if (area === session) inTab.write(`last.${game}`, { entry: { query, notes } });
    const isMoved = hasWords(last)
      ? add({ ...newDesign(game, last), sentence })
      : lastUntitled(game) || inBrowser.write(`untitled.${game}`, { query, sentence });
    if (!isMoved) return false;
  }
  area.remove(`last.${game}`);
  return true;
}

/**
 * A game's last design is among the notes too, without its sentence.
 * @param {import("./kept.js").Kept} design
 */
function add(design) {
  const twin = sameAs(design.game, design);
  if (!twin) return store(design);
  const links = [...new Set([...twin.links, ...design.links])];
  return store({ ...design, id: twin.id, links });
}
