/** Which changes update a kept design, the file of all designs, and version 1 of the storage. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import * as file from "../../tabletop_odds/ui/js/designs/designs_file.js";
import * as kept from "../../tabletop_odds/ui/js/designs/kept.js";
import { fingerprint, titleIn } from "../../tabletop_odds/ui/js/address/queries.js";
import { moveFromVersion1 } from "../../tabletop_odds/ui/js/designs/storage_1.js";

const RELEASED = JSON.parse(
  readFileSync(new URL("../files/format_1/browser-storage.json", import.meta.url), "utf8"),
);

let room = Infinity; // for keys that are new

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    if (!(key in this) && room-- <= 0) throw new Error("QuotaExceededError");
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

function newBrowser({ localStorage, sessionStorage } = {}) {
  room = Infinity;
  globalThis.window = {
    localStorage: Object.assign(new Storage(), localStorage),
    sessionStorage: Object.assign(new Storage(), sessionStorage),
  };
}

beforeEach(() => newBrowser());

const read = (text) => file.newDesignsIn(Buffer.from(text));
const siege = (attackers, notes = "") => ({ query: `v=1&attackers=${attackers}&title=Siege`, notes });
const contents = () =>
  kept
    .allKept()
    .map(({ query, notes }) => ({ query, notes }))
    .sort((one, other) => one.query.localeCompare(other.query));

test("fingerprints are FNV-1a's published ones", () => {
  assert.equal(fingerprint("foobar"), 0x85944171f73967e8n.toString(36));
});

test("changes update one design, even while its title is rubbed out", () => {
  let entry = kept.keepOpened("risk", siege(1));
  for (const next of [siege(2), { query: "v=1&attackers=2", notes: "" }, siege(3, "Tight")]) {
    entry = kept.keepChanged("risk", entry, next);
    assert.deepEqual(contents(), [next]);
  }
});

test("a change to what has been changed since, by Back or another tab, begins another", () => {
  const first = kept.keepOpened("risk", siege(1));
  kept.keepChanged("risk", first, siege(2, "Later"));
  const looked = kept.keepChanged("risk", first, { ...first, query: `${first.query}&tab=check` });
  assert.deepEqual(contents(), [siege(2, "Later")]);
  kept.keepChanged("risk", kept.keepChanged("risk", looked, siege(3)), siege(4));
  assert.deepEqual(contents(), [siege(2, "Later"), siege(4)]);
});

test("the same file opened twice is one design, and a deleted one is not back at a look", () => {
  const entry = kept.keepOpened("risk", siege(1));
  assert.equal(kept.keepOpened("risk", siege(1)).id, entry.id);
  kept.discard(entry.id);
  kept.keepChanged("risk", entry, entry);
  assert.deepEqual(contents(), []);
});

test("a design stays itself when the server spells its query otherwise", () => {
  const entry = { ...kept.keepOpened("risk", siege(1, "Mine")), query: "v=2&army=1&title=Siege" };
  kept.keepSentence("risk", kept.keepChanged("risk", entry, entry), "1 attacker");
  assert.deepEqual(contents(), [siege(1, "Mine")]);
  assert.equal(kept.linked("risk", entry.query).notes, "Mine");
  const next = { query: "v=2&army=2&title=Siege", notes: "Mine" };
  kept.keepChanged("risk", entry, next);
  assert.deepEqual(contents(), [next]);
});

test("an old link has its design's notes, and cannot overwrite it", () => {
  const first = kept.keepOpened("risk", siege(1, "Mine"));
  kept.keepSentence("risk", first, "");
  kept.keepChanged("risk", first, siege(2, "Mine"));
  const old = kept.linked("risk", `tab=check&${first.query}`);
  kept.keepChanged("risk", old, siege(3, old.notes));
  assert.deepEqual(contents(), [siege(2, "Mine"), siege(3, "Mine")]);
});

test("an untitled design is its game's last until it has words", () => {
  const draft = kept.keepChanged("risk", { query: "a=1", notes: "" }, { query: "a=2", notes: "" });
  kept.keepOpened("risk", { query: "a=3", notes: "" });
  assert.deepEqual([kept.lastUntitled("risk").query, contents()], ["a=2", []]);
  kept.keepChanged("risk", draft, { query: "a=2", notes: "!" });
  assert.deepEqual([kept.lastUntitled("risk"), contents().length], [null, 1]);
});

test("full storage drops nothing, and takes the design once there is room", () => {
  room = 300;
  const entries = Array.from({ length: 301 }, (_, each) => kept.keepOpened("risk", siege(each)));
  assert.deepEqual([entries.findIndex((each) => each.unstored), contents().length], [300, 300]);
  room = 1;
  assert.equal(kept.keepChanged("risk", entries[300], entries[300]).unstored, undefined);
  assert.equal(contents().length, 301);
});

test("the file carries all designs to another browser, and says what it lacks", () => {
  const entry = kept.keepOpened("risk", siege(1, "Two\nlines 🎲"));
  kept.keepOpened("a-later-game", siege(2));
  assert.equal(file.lastSaved(), null);
  const [text, before] = [file.designsFile(), contents()];
  file.noteSaved();
  assert.equal(file.lastSaved().behind, 0);
  kept.keepChanged("risk", entry, siege(3));
  assert.equal(file.lastSaved().behind, 1);

  newBrowser();
  read(text).forEach(kept.store);
  assert.deepEqual([contents(), read(text)], [before, []]);
});

test("a file that is no list is left to the server, and a bad list is refused whole", () => {
  for (const text of ['{"game": "risk"}', "{", "null"]) assert.equal(read(text), null);
  const misread = '{"format": 1, "designs": [{"game": "risk", "query": "", "notes": "é"}]}';
  assert.equal(file.newDesignsIn(Buffer.from(misread, "latin1")), null);
  assert.throws(() => read('{"format": 2, "designs": []}'), /format 2/);
  for (const bad of [null, { game: "risk" }, { game: "https://x", query: "" }]) {
    const designs = [{ game: "risk", query: "" }, bad];
    assert.throws(() => read(JSON.stringify({ format: 1, designs })), /Design 2 /);
  }
});

function assertMoved() {
  const size = (query) => /\b(target|attackers|need)=\d+/.exec(query)[0];
  const all = kept.allKept().map((each) => [titleIn(each.query), each.game, size(each.query), each.notes]);
  assert.deepEqual(all.sort(), [
    ["", "risk", "attackers=7", "No title, only notes"],
    ["Marathon", "dice-race", "target=40", "Too long"],
    ["Pool", "dice-pool", "need=11", "Too long"],
    ["Siege & <b>storm</b>", "risk", "attackers=4", ""],
    ["Sprint", "dice-race", "target=15", "Too swingy.\nTry d8 — “fast” 🎲"],
  ]);
  assert.match(kept.lastUntitled("retry-cost").query, /wound_cost=2/);
  for (const { notes, links } of JSON.parse(RELEASED.localStorage["tabletop-odds.1.notes"])) {
    for (const link of links) assert.equal(kept.linked(...link.split("?")).notes, notes);
  }
  assert.doesNotMatch(JSON.stringify(window), /tabletop-odds\.1\./);
}

test("all that the first release stored moves into the list, however often room runs out", () => {
  for (const keys of [0, 1, 3, 5, Infinity]) {
    newBrowser(RELEASED);
    room = keys;
    assert.equal(moveFromVersion1(), keys === Infinity);
    room = Infinity;
    assert.ok(moveFromVersion1());
    assertMoved();
    assert.equal(titleIn(kept.lastInTab("dice-race").query), "Marathon");
  }
});
