/**
 * The edits to a table that the server has not yet heard. All of them are sent each time, so a
 * redraw that is cut short loses none.
 */

import { caughtUp } from "../address/address.js";

/** @import {Edit, Row, Table} from "./table" */

let lastNumber = 0;

/** By the clock, so that it is above every number that the server has heard from this page. */
export function nextNumber() {
  lastNumber = Math.max(lastNumber + 1, Date.now());
  return lastNumber;
}

/** @type {(rows: Row[], edit: Edit) => Row[]} */
function withEdit(rows, edit) {
  // Only the server can apply the other kinds.
  if (edit.kind !== "type" && edit.kind !== "place" && edit.kind !== "delete") return rows;
  const row = rows.find(({ key }) => key === edit.key);
  const others = rows.filter((each) => each !== row);
  if (edit.kind === "delete") return others;
  if (edit.kind === "place") {
    return others.toSpliced(edit.place, 0, row ?? { key: edit.key, texts: edit.texts, problems: {} });
  }
  const texts = { ...row?.texts, [edit.column]: edit.text };
  return rows.map((each) => (each === row ? { ...row, texts } : each));
}

export class Edits {
  /** @type {(Edit & {number: number})[]} */
  unheard = [];
  session = "";
  /** @type {Row[]} the server's */
  rows = [];
  isWaiting = false;
  timer = 0;

  /** @param {(report: object) => void} send */
  constructor(send) {
    this.send = send;
  }

  get editedRows() {
    return this.unheard.reduce(withEdit, this.rows);
  }

  /** @param {Edit} edit @param {number} pause milliseconds to wait for more */
  add(edit, pause) {
    const last = this.unheard.at(-1);
    if (edit.kind === "type" && last?.kind === "type" && last.burst === edit.burst) {
      this.unheard.pop();
    }
    this.unheard.push({ ...edit, number: nextNumber() });
    clearTimeout(this.timer);
    if (pause) this.timer = setTimeout(() => this.report(), pause);
    else this.report();
  }

  /** @param {Table} table */
  confirm({ session, heard, rows }) {
    const sentFile = this.unheard.some(({ kind }) => kind === "upload");
    if (session !== this.session && this.unheard.length) this.carryOver();
    this.unheard = this.unheard.filter(({ number }) => number > heard);
    [this.session, this.rows] = [session, rows];
    if (sentFile && !this.unheard.length) this.report(); // or every redraw would carry the file
  }

  /** To a server that has started afresh, once it has the design that the edits were made to. */
  async carryOver() {
    const keys = new Map(this.rows.map(({ key, freshKey }) => [key, freshKey]));
    this.unheard = this.unheard.map((edit) =>
      "key" in edit ? { ...edit, key: keys.get(edit.key) ?? edit.key } : edit,
    );
    this.isWaiting = true;
    await caughtUp();
    this.isWaiting = false;
    this.report();
  }

  flush() {
    if (this.timer) this.report();
  }

  report() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.isWaiting) this.send({ session: this.session, unheard: [...this.unheard] });
  }
}
