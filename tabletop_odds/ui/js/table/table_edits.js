/** The edits to a table that the server's rows do not show yet. */

import { isAhead, post } from "../common/channel.js";

/** @import {Edit, Row, Table} from "./table" */

let named = 0;

/** A word that no other row or burst of typing on this page has. */
export const newName = () => String(++named);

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
  /** @type {{edit: Edit, number: number}[]} */
  undrawn = [];

  /** @param {Table} table as the server last drew it */
  constructor(table) {
    this.table = table;
  }

  get editedRows() {
    return this.undrawn.map(({ edit }) => edit).reduce(withEdit, this.table.rows);
  }

  /** @param {Edit} edit @param {number} pause milliseconds to wait for more */
  add(edit, pause) {
    const added = { edit, number: 0 };
    const burst = edit.kind === "type" ? edit.burst : "";
    const anew = () => (added.edit = this.withFreshKey(added.edit));
    added.number = post(this.table.listener, edit, { pause, burst, anew });
    this.undrawn.push(added);
  }

  /** @param {Table} table */
  confirm(table) {
    this.table = table;
    this.undrawn = this.undrawn.filter(({ number }) => isAhead(number, table));
  }

  /** For a server that has started afresh, and numbers the rows anew. @type {(edit: Edit) => Edit} */
  withFreshKey(edit) {
    if (!("key" in edit)) return edit;
    return { ...edit, key: this.table.rows.find(({ key }) => key === edit.key)?.freshKey ?? edit.key };
  }
}
