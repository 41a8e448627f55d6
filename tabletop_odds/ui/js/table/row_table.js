/** One of a game's tables: the server's rows, with the edits that it has not yet drawn. */

import { flush } from "../common/channel.js";
import { pressOneButtonAtATime } from "../common/gestures.js";
import { element, mounting } from "../common/parts.js";
import { Edits, newName } from "./table_edits.js";
import { capitalised, find, showMessages, TableRow } from "./table_row.js";
import { sendFile } from "../files/upload.js";

/** @import {Edit, Field, Table, Texts} from "./table" */

const BUTTONS_WIDTH = 124;
const NUMBERS_WIDTH = 104;
const SHARES = { name: 2, text: 6, choice: 0, switch: 0, button: 0, count: 1, number: 1 }; // of spare width
const LONGEST_STEM = 56; // of a name that is given a number

/** @type {(table: Table) => string} */
const shapeOf = ({ columns }) => JSON.stringify(columns.map(({ name, label }) => [name, label]));

export class RowTable {
  /** @type {Map<string, TableRow>} by key */
  shown = new Map();
  wantsDownload = false;

  /** @param {ShadowRoot} root @param {Table} data */
  constructor(root, data) {
    this.root = root;
    this.data = data;
    this.edits = new Edits(data);
    this.build();
  }

  build() {
    this.root.innerHTML = this.data.skeleton;
    this.shown.clear();
    this.layOut();
    this.listen();
  }

  get rows() {
    return this.edits.editedRows;
  }

  layOut() {
    const { columns, label, noun, isNamed, upload } = this.data;
    const box = find(this.root, ".table");
    const tracks = columns.map(({ kind, width }) => `minmax(${width}px, ${SHARES[kind]}fr)`);
    if (!isNamed) {
      tracks.unshift(`${NUMBERS_WIDTH}px`);
      find(box, ".headings").append(element("span"));
    }
    box.style.setProperty("--columns", `${tracks.join(" ")} ${BUTTONS_WIDTH}px`);
    box.ariaLabel = label;
    for (const { label, help, kind } of columns) {
      find(box, ".headings").append(element("span", { title: help, class: kind }, label));
    }
    find(box, "#add").textContent = `Add ${noun}`;
    find(box, "#upload").title = upload.help;
    const beside = BUTTONS_WIDTH + 2 + (isNamed ? 0 : NUMBERS_WIDTH);
    const needed = columns.reduce((sum, { width }) => sum + width, beside);
    const fit = () => box.classList.toggle("cards", box.clientWidth < needed);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(box);
    fit();
  }

  listen() {
    const file = /** @type {HTMLInputElement} */ (find(this.root, "[type=file]"));
    file.onchange = () =>
      sendFile(file, this.data.upload.largest, (sent) => this.edit({ kind: "upload", ...sent }));
    find(this.root, "#upload").onclick = () => file.click();
    find(this.root, "#add").onclick = () => this.add();
    find(this.root, "#download").onclick = () => {
      this.wantsDownload = true;
      flush();
      this.draw();
    };
    find(this.root, ".rows").addEventListener("focusout", flush);
    pressOneButtonAtATime(find(this.root, ".table"));
  }

  /** @param {Table} data */
  update(data) {
    const hasOtherColumns = shapeOf(data) !== shapeOf(this.data);
    const focused = /** @type {Field | null} */ (this.root.activeElement);
    const row = [...this.shown.values()].find(({ line }) => line.contains(focused));
    this.data = data;
    this.edits.confirm(data);
    if (hasOtherColumns) this.build();
    this.draw();
    if (hasOtherColumns && row && focused) this.shown.get(row.key)?.focus(focused.name);
  }

  /** @param {Edit} edit */
  edit(edit, pause = 0) {
    this.edits.add(edit, pause);
    this.draw();
  }

  draw() {
    const { rows, data, root } = this;
    this.drawRows();
    const isFull = rows.length >= data.most;
    find(root, "#add").ariaDisabled = String(isFull);
    find(root, "#add").title = isFull ? `The limit is ${data.most} rows.` : "";
    showMessages(find(root, "#cells"), rows.flatMap((row) => Object.values(row.problems)), this);
    showMessages(find(root, "#problems"), data.problems, this);
    showMessages(find(root, "#notes"), [{ text: data.notes.join(" ") }], this);
    if (this.wantsDownload && !this.edits.undrawn.length) this.download();
  }

  drawRows() {
    const { rows, root } = this;
    const body = find(root, ".rows");
    const focused = /** @type {HTMLElement | null} */ (root.activeElement);
    for (const [key, { line }] of this.shown) {
      if (!rows.some((row) => row.key === key)) {
        this.shown.delete(key);
        line.remove();
      }
    }
    rows.forEach((row, place) => {
      const shown = this.shown.get(row.key) ?? new TableRow(this, row.key);
      this.shown.set(row.key, shown);
      const there = body.children[place] ?? null;
      if (shown.line !== there) body.insertBefore(shown.line, there);
      shown.show(row, place, rows.length);
    });
    if (focused !== root.activeElement) focused?.focus(); // a row loses it when it is moved
  }

  /** @param {string} key */
  placeOf(key) {
    return this.rows.findIndex((row) => row.key === key);
  }

  /** @param {string} key @param {number} step rows down @param {string} column */
  goTo(key, step, column) {
    flush();
    this.shown.get(this.rows[this.placeOf(key) + step]?.key)?.focus(column);
  }

  /** @param {string} key @param {number} step */
  move(key, step) {
    const place = this.placeOf(key) + step;
    if (place >= 0 && place < this.rows.length) this.edit({ kind: "place", key, place, texts: {} });
  }

  add() {
    const { columns, noun } = this.data;
    const blanks = Object.fromEntries(columns.map(({ name, blank }) => [name, blank]));
    const count = this.rows.length;
    this.insert(count, blanks, capitalised(noun), count + 1);
  }

  /** @param {string} key */
  copy(key) {
    const place = this.placeOf(key);
    const { texts } = this.rows[place];
    this.insert(place + 1, texts, texts[this.data.columns[0].name].replace(/ \d+$/, ""), 2);
  }

  /**
   * A row whose first cell is selected, so that typing replaces it. Its name, if rows have names,
   * is the stem and the first free number.
   * @param {number} place @param {Texts} texts @param {string} stem @param {number} number
   */
  insert(place, texts, stem, number) {
    if (this.rows.length >= this.data.most) return;
    const column = this.data.columns[0].name;
    const name = () => `${[...stem].slice(0, LONGEST_STEM).join("")} ${number}`;
    while (this.rows.some((row) => row.texts[column] === name())) number += 1;
    const key = `added ${newName()}`;
    const named = this.data.isNamed ? { [column]: name() } : {};
    this.edit({ kind: "place", key, place, texts: { ...texts, ...named } });
    this.goTo(key, 0, column);
  }

  /** @param {string} key */
  delete(key) {
    if (this.rows.length <= this.data.fewest) return;
    const place = Math.min(this.placeOf(key), this.rows.length - 2);
    this.edit({ kind: "delete", key });
    const next = find(this.root, ".rows").children[place];
    (next ? find(next, ".delete") : find(this.root, "#add")).focus();
  }

  download() {
    this.wantsDownload = false;
    const { name, text } = this.data.download;
    element("a", { href: `data:text/csv,${encodeURIComponent(text)}`, download: name }).click();
  }
}

export default mounting(({ parentElement }) => {
  const root = parentElement.appendChild(element("div")).attachShadow({ mode: "open" });
  /** @type {RowTable | undefined} */
  let table;
  return {
    update: (/** @type {Table} */ data) => (table ??= new RowTable(root, data)).update(data),
    close: flush,
  };
});
