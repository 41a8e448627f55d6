// The table of named rows. It shows the server's rows with the edits that the server has not yet
// heard, and sends all of those each time, so a redraw that is cut short loses none.

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"name" | "text" | "count" | "number" | "choice" | "switch"} kind
 * @property {string[]} options
 * @property {string} blank
 * @property {number} width the least, in pixels
 *
 * @typedef {Record<string, string>} Texts by column
 * @typedef {{key: string, texts: Texts, problems: Texts}} Row
 *
 * @typedef {object} Data
 * @property {string} session
 * @property {number} heard the number of the last edit that the rows include
 * @property {string} label
 * @property {string} noun
 * @property {number} most
 * @property {Column[]} columns
 * @property {Row[]} rows
 * @property {string[]} problems
 * @property {string[]} notes
 * @property {{name: string, text: string}} download
 * @property {{help: string, largest: number}} upload
 *
 * @typedef {{kind: "type", key: string, column: string, text: string, burst: string}
 *   | {kind: "place", key: string, place: number, texts: Texts}
 *   | {kind: "delete", key: string}
 *   | {kind: "paste", key: string, column: string, text: string}
 *   | {kind: "upload", name: string, content: string}} Edit
 *
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @typedef {(name: string, value: unknown) => void} Send
 */

const TYPING_PAUSE = 450; // milliseconds
const BUTTONS_WIDTH = 124;
const LONGEST_STEM = 56; // of a name that is given a number

/** @type {(parent: ParentNode, selector: string) => HTMLElement} */
const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @type {(tag: string, properties: object) => HTMLElement} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @type {(field: Field) => field is HTMLInputElement} */
const isSwitch = (field) => field.type === "checkbox";

/** @type {(field: Field) => string} */
const textOf = (field) => (isSwitch(field) ? (field.checked ? "yes" : "no") : field.value);

/** @type {(line: Element) => Field[]} */
const fieldsOf = (line) => /** @type {Field[]} */ ([...line.querySelectorAll("[name]")]);

/** @param {Column} column */
function makeField({ name, kind, options }) {
  if (kind === "switch") return make("input", { name, type: "checkbox" });
  if (kind === "choice") {
    const select = make("select", { name });
    select.append(...options.map((option) => new Option(option)));
    return select;
  }
  const plain = { name, autocomplete: "off", spellcheck: false };
  if (kind === "name") return make("textarea", { ...plain, rows: 1 });
  if (kind === "text") return make("textarea", { ...plain, rows: 1, autocapitalize: "off" });
  return make("input", { ...plain, inputMode: kind === "count" ? "numeric" : "text" });
}

/** @type {(field: Field, text: string) => void} */
function showText(field, text) {
  if (textOf(field) === text) return; // or the caret would jump
  if (isSwitch(field)) field.checked = text === "yes";
  else field.value = text;
  // What was pasted is none of the choices: it shows beside its problem until one is picked.
  if (field instanceof HTMLSelectElement && field.value !== text) {
    field.append(make("option", { text, hidden: true, selected: true }));
  }
}

/** @type {(list: HTMLElement, messages: string[]) => void} */
function showMessages(list, messages) {
  const shown = [...list.children].map((each) => each.textContent);
  if (shown.join("\n") === messages.join("\n")) return; // or a screen reader would repeat them
  list.replaceChildren(...messages.map((textContent) => make("p", { textContent })));
}

/** @type {(rows: Row[], edit: Edit) => Row[]} */
function withEdit(rows, edit) {
  if (edit.kind === "paste" || edit.kind === "upload") return rows; // only the server reads these
  const row = rows.find(({ key }) => key === edit.key);
  const others = rows.filter((each) => each !== row);
  if (edit.kind === "delete") return others;
  if (edit.kind === "place") {
    return others.toSpliced(edit.place, 0, row ?? { key: edit.key, texts: edit.texts, problems: {} });
  }
  const texts = { ...row?.texts, [edit.column]: edit.text };
  return rows.map((each) => (each === row ? { ...row, texts } : each));
}

class RowTable {
  /** @type {(Edit & {number: number})[]} */
  unheard = [];
  /** @type {Map<string, HTMLElement>} by the row's key */
  lines = new Map();
  lastNumber = 0;
  timer = 0;
  burst = "";
  textAtFocus = "";
  wantsDownload = false;

  /** @param {ShadowRoot} root @param {Data} data @param {Send} send */
  constructor(root, data, send) {
    this.root = root;
    this.data = data;
    this.send = send;
    this.box = find(root, ".table");
    this.body = find(root, ".rows");
    this.layOut();
    this.listen();
  }

  get rows() {
    return this.unheard.reduce(withEdit, this.data.rows);
  }

  layOut() {
    const { columns, label, noun, upload } = this.data;
    const shares = { name: 2, text: 6, choice: 0, switch: 0, count: 1, number: 1 };
    const tracks = columns.map(({ kind, width }) => `minmax(${width}px, ${shares[kind]}fr)`);
    this.box.style.setProperty("--columns", `${tracks.join(" ")} ${BUTTONS_WIDTH}px`);
    this.box.ariaLabel = label;
    find(this.root, ".headings").append(
      ...columns.map(({ label, help, kind }) =>
        make("span", { textContent: label, title: help, className: kind }),
      ),
    );
    find(this.root, "#add").textContent = `Add ${noun}`;
    find(this.root, "#upload").title = upload.help;
    const needed = columns.reduce((sum, { width }) => sum + width, BUTTONS_WIDTH + 2);
    const fit = () => this.box.classList.toggle("cards", this.box.clientWidth < needed);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(this.box);
    fit();
  }

  listen() {
    const file = /** @type {HTMLInputElement} */ (find(this.root, "[type=file]"));
    file.onchange = () => this.upload(file);
    find(this.root, "#upload").onclick = () => file.click();
    find(this.root, "#add").onclick = () => this.add();
    find(this.root, "#download").onclick = () => {
      this.wantsDownload = true;
      this.flush();
      this.draw();
    };
    this.body.addEventListener("focusout", () => this.flush());
  }

  /** @param {Data} data @param {Send} send */
  update(data, send) {
    const sentFile = this.unheard.some(({ kind }) => kind === "upload");
    const restarted = data.session !== this.data.session;
    this.unheard = restarted ? [] : this.unheard.filter(({ number }) => number > data.heard);
    this.data = data;
    this.send = send;
    if (sentFile && !this.unheard.length) this.report(); // or every redraw would carry the file
    this.draw();
  }

  nextNumber() {
    // By the clock, so that a table that is drawn afresh goes on from the last one's numbers.
    this.lastNumber = Math.max(this.lastNumber + 1, this.data.heard + 1, Date.now());
    return this.lastNumber;
  }

  /** @param {Edit} edit */
  edit(edit, pause = 0) {
    const last = this.unheard.at(-1);
    if (edit.kind === "type" && last?.kind === "type" && last.burst === edit.burst) {
      this.unheard.pop();
    }
    this.unheard.push({ ...edit, number: this.nextNumber() });
    clearTimeout(this.timer);
    if (pause) this.timer = setTimeout(() => this.report(), pause);
    else this.report();
    this.draw();
  }

  flush() {
    if (this.timer) this.report();
  }

  report() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.send("edits", { session: this.data.session, unheard: [...this.unheard] });
  }

  draw() {
    const { rows, data } = this;
    const focused = /** @type {HTMLElement | null} */ (this.root.activeElement);
    for (const [key, line] of this.lines) {
      if (!rows.some((row) => row.key === key)) {
        this.lines.delete(key);
        line.remove();
      }
    }
    rows.forEach((row, place) => {
      const line = this.lines.get(row.key) ?? this.makeLine(row.key);
      const there = this.body.children[place] ?? null;
      if (line !== there) this.body.insertBefore(line, there);
      this.fill(line, row, place, rows.length);
    });
    if (focused !== this.root.activeElement) focused?.focus();
    const add = find(this.root, "#add");
    add.ariaDisabled = String(rows.length >= data.most);
    add.title = rows.length >= data.most ? `The limit is ${data.most} rows.` : "";
    showMessages(find(this.root, "#cells"), rows.flatMap((row) => Object.values(row.problems)));
    showMessages(find(this.root, "#problems"), data.problems);
    showMessages(find(this.root, "#notes"), data.notes);
    if (this.wantsDownload && !this.unheard.length) this.download();
  }

  /** @param {HTMLElement} line @param {Row} row @param {number} place @param {number} count */
  fill(line, row, place, count) {
    const { columns, most } = this.data;
    const name = row.texts[columns[0].name].trim() || `row ${place + 1}`;
    fieldsOf(line).forEach((field, index) => {
      showText(field, row.texts[field.name]);
      field.ariaLabel = `${columns[index].label}, ${index ? name : `row ${place + 1}`}`;
      field.ariaInvalid = String(field.name in row.problems);
      field.title = row.problems[field.name] ?? "";
    });
    /** @type {[string, string, boolean][]} */
    const buttons = [
      [".up", `Move ${name} up`, place === 0],
      [".down", `Move ${name} down`, place === count - 1],
      [".copy", `Copy ${name}`, count >= most],
      [".delete", `Delete ${name}`, count === 1],
    ];
    for (const [selector, label, off] of buttons) {
      // Not `disabled`, which would drop the focus when a row reaches the top.
      Object.assign(find(line, selector), { ariaLabel: label, title: label, ariaDisabled: off });
    }
    showMessages(find(line, ".problems"), Object.values(row.problems));
  }

  /** @param {string} key */
  makeLine(key) {
    const template = /** @type {HTMLTemplateElement} */ (find(this.root, "template"));
    const line = /** @type {HTMLElement} */ (find(template.content, ".row").cloneNode(true));
    for (const column of this.data.columns) {
      const cell = make("label", { className: `cell ${column.kind}` });
      const field = /** @type {Field} */ (makeField(column));
      cell.append(make("span", { textContent: column.label }), field);
      find(line, ".buttons").before(cell);
      this.listenTo(field, key);
    }
    find(line, ".up").onclick = () => this.move(key, -1);
    find(line, ".down").onclick = () => this.move(key, 1);
    find(line, ".copy").onclick = () => this.copy(key);
    find(line, ".delete").onclick = () => this.delete(key);
    this.lines.set(key, line);
    return line;
  }

  /** @param {Field} field @param {string} key */
  listenTo(field, key) {
    const column = field.name;
    const isTyped = !isSwitch(field) && !(field instanceof HTMLSelectElement);
    const changed = () => {
      const burst = isTyped ? this.burst : String(this.nextNumber());
      const text = textOf(field).replace(/[\r\n]+/g, " ");
      this.edit({ kind: "type", key, column, text, burst }, isTyped ? TYPING_PAUSE : 0);
    };
    field.oninput = changed;
    field.onfocus = () => {
      this.burst = String(this.nextNumber());
      this.textAtFocus = textOf(field);
      if (field instanceof HTMLInputElement) field.select();
    };
    field.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (isTyped && !/[\t\r\n]/.test(text)) return;
      event.preventDefault();
      this.burst = String(this.nextNumber());
      this.edit({ kind: "paste", key, column, text: text.slice(0, this.data.upload.largest + 1) });
    };
    field.onkeydown = (event) => {
      if (event.isComposing) return;
      const arrow = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (arrow && event.altKey && isTyped) this.move(key, arrow);
      else if (arrow && field instanceof HTMLInputElement) this.goTo(key, arrow, column);
      else if (event.key === "Enter" && isTyped) this.goTo(key, event.shiftKey ? -1 : 1, column);
      else if (event.key === "Escape" && isTyped && field.value !== this.textAtFocus) {
        field.value = this.textAtFocus;
        changed();
      } else return;
      event.preventDefault();
    };
  }

  /** @param {string} key */
  placeOf(key) {
    return this.rows.findIndex((row) => row.key === key);
  }

  /** @param {string} key @param {number} step @param {string} column */
  goTo(key, step, column) {
    this.flush();
    const line = this.body.children[this.placeOf(key) + step];
    const field = line && fieldsOf(line).find(({ name }) => name === column);
    field?.focus();
    if (field instanceof HTMLTextAreaElement) field.select();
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
    this.insert(count, blanks, noun[0].toUpperCase() + noun.slice(1), count + 1);
  }

  /** @param {string} key */
  copy(key) {
    const place = this.placeOf(key);
    const { texts } = this.rows[place];
    this.insert(place + 1, texts, texts[this.data.columns[0].name].replace(/ \d+$/, ""), 2);
  }

  /**
   * A row whose name is the stem and the first free number, selected so that typing replaces it.
   * @param {number} place @param {Texts} texts @param {string} stem @param {number} number
   */
  insert(place, texts, stem, number) {
    if (this.rows.length >= this.data.most) return;
    const column = this.data.columns[0].name;
    const name = () => `${[...stem].slice(0, LONGEST_STEM).join("")} ${number}`;
    while (this.rows.some((row) => row.texts[column] === name())) number += 1;
    const key = `added ${this.nextNumber()}`;
    this.edit({ kind: "place", key, place, texts: { ...texts, [column]: name() } });
    this.goTo(key, 0, column);
  }

  /** @param {string} key */
  delete(key) {
    if (this.rows.length === 1) return;
    const place = Math.min(this.placeOf(key), this.rows.length - 2);
    this.edit({ kind: "delete", key });
    find(this.body.children[place], ".delete").focus();
  }

  /** @param {HTMLInputElement} input */
  upload(input) {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => {
      const content = String(reader.result).split(",")[1] ?? "";
      this.edit({ kind: "upload", name: file.name, content });
      input.value = ""; // so that the same file can be picked again
    };
    reader.readAsDataURL(file.slice(0, this.data.upload.largest + 1));
  }

  download() {
    this.wantsDownload = false;
    const { name, text } = this.data.download;
    make("a", { href: `data:text/csv,${encodeURIComponent(text)}`, download: name }).click();
  }
}

/** @type {WeakMap<ShadowRoot, RowTable>} */
const tables = new WeakMap();

/** @param {{parentElement: ShadowRoot, data: Data, setStateValue: Send}} component */
export default function ({ parentElement, data, setStateValue }) {
  const table = tables.get(parentElement) ?? new RowTable(parentElement, data, setStateValue);
  tables.set(parentElement, table);
  table.update(data, setStateValue);
}
