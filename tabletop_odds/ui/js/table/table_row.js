/** One row of the table: its fields and buttons, and what keys and pasting do in them. */

import { selectOnFocus } from "../common/gestures.js";
import { element } from "../common/parts.js";
import { newName } from "./table_edits.js";

/** @import {RowTable} from "./row_table.js" */
/** @import {Column, Field, Message, Row} from "./table" */

const TYPING_PAUSE = 450; // milliseconds

/** @type {(parent: ParentNode, selector: string) => HTMLElement} */
export const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @type {(text: string) => string} */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(list: HTMLElement, messages: Message[], table: RowTable) => void} */
export function showMessages(list, messages, table) {
  const written = JSON.stringify(messages);
  if (list.dataset.shown === written) return; // or a screen reader would repeat them
  list.dataset.shown = written;
  const paragraphs = messages.filter(({ text }) => text).map(({ text, buttons = [] }) => {
    const readings = buttons.map(({ label, edit }) => {
      const button = element("button", {}, label);
      button.onclick = () => table.edit(edit);
      return button;
    });
    return element("p", {}, text, element("span", { class: "readings" }, ...readings));
  });
  list.replaceChildren(...paragraphs);
}

/** @type {(column: Column) => Field} */
function makeField({ name, label, kind, options }) {
  if (kind === "button") return element("input", { name, type: "button", value: label });
  if (kind === "switch") return element("input", { name, type: "checkbox" });
  if (kind === "choice") return element("select", { name }, ...options.map((each) => new Option(each)));
  const plain = { name, autocomplete: "off", spellcheck: "false" };
  if (kind === "name") return element("textarea", { ...plain, rows: "1" });
  if (kind === "text") return element("textarea", { ...plain, rows: "1", autocapitalize: "off" });
  const number = element("input", { ...plain, inputmode: kind === "count" ? "numeric" : "text" });
  selectOnFocus(number);
  return number;
}

/** @type {(field: Field) => field is HTMLInputElement} */
const isSwitch = (field) => field.type === "checkbox";

/** @param {Field} field */
function textOf(field) {
  if (isSwitch(field)) return field.checked ? "yes" : "no";
  return field.value;
}

/** @type {(field: Field, text: string) => void} */
function showText(field, text) {
  field.closest(".growing")?.setAttribute("data-text", text);
  if (textOf(field) === text) return; // or the caret would jump
  if (isSwitch(field)) field.checked = text === "yes";
  else field.value = text;
  // What was pasted is none of the choices: it shows beside its problem until one is picked.
  if (field instanceof HTMLSelectElement && field.value !== text) {
    field.append(element("option", { hidden: "" }, text));
    field.selectedIndex = field.length - 1;
  }
}

export class TableRow {
  /** @param {RowTable} table @param {string} key */
  constructor(table, key) {
    this.table = table;
    this.key = key;
    const template = /** @type {HTMLTemplateElement} */ (find(table.root, "template"));
    this.line = /** @type {HTMLElement} */ (find(template.content, ".row").cloneNode(true));
    if (!table.data.isNamed) this.line.prepend(element("div", { class: "cell name numbered" }));
    this.fields = table.data.columns.map((column) => this.addField(column));
    find(this.line, ".up").onclick = () => table.move(key, -1);
    find(this.line, ".down").onclick = () => table.move(key, 1);
    find(this.line, ".copy").onclick = () => table.copy(key);
    find(this.line, ".delete").onclick = () => table.delete(key);
  }

  /** @param {Column} column */
  addField(column) {
    const field = makeField(column);
    const label = element("span", {}, column.label);
    const box = field instanceof HTMLTextAreaElement ? element("div", { class: "growing" }, field) : field;
    find(this.line, ".buttons").before(element("label", { class: `cell ${column.kind}` }, label, box));
    if (column.kind === "button") field.onclick = () => this.table.edit({ kind: "press", key: this.key });
    else this.listenTo(field, !["switch", "choice"].includes(column.kind));
    return field;
  }

  /** @param {Field} field @param {boolean} isTyped */
  listenTo(field, isTyped) {
    const { table, key } = this;
    const column = field.name;
    let burst = ""; // all that is typed in one visit is one step of Undo
    let textAtFocus = "";
    const changed = () => {
      if (!isTyped || !burst) burst = newName();
      const text = textOf(field).replace(/[\r\n]+/g, " ");
      table.edit({ kind: "type", key, column, text, burst }, isTyped ? TYPING_PAUSE : 0);
    };
    field.oninput = changed;
    field.onfocus = () => {
      burst = "";
      textAtFocus = textOf(field);
    };
    field.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (isTyped && !/[\t\r\n]/.test(text)) return;
      event.preventDefault();
      burst = "";
      table.edit({ kind: "paste", key, column, text: text.slice(0, table.data.upload.largest + 1) });
    };
    field.onkeydown = (event) => {
      if (event.isComposing) return;
      const arrow = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (arrow && event.altKey && isTyped) table.move(key, arrow);
      else if (arrow && field instanceof HTMLInputElement) table.goTo(key, arrow, column);
      else if (event.key === "Enter" && isTyped) table.goTo(key, event.shiftKey ? -1 : 1, column);
      else if (event.key === "Escape" && isTyped && field.value !== textAtFocus) {
        field.value = textAtFocus;
        changed();
      } else return;
      event.preventDefault();
    };
  }

  /** @param {string} column */
  focus(column) {
    const field = this.fields.find(({ name }) => name === column);
    field?.focus();
    if (field instanceof HTMLTextAreaElement) field.select();
  }

  /** @param {Row} row @param {number} place @param {number} count of rows */
  show(row, place, count) {
    const { columns, isNamed, noun, fewest, most } = this.table.data;
    const numbered = `${isNamed ? "row" : noun} ${place + 1}`;
    const name = (isNamed && row.texts[columns[0].name].trim()) || numbered;
    if (!isNamed) find(this.line, ".numbered").textContent = capitalised(numbered);
    this.fields.forEach((field, index) => {
      const { kind, hint } = columns[index];
      if (kind !== "button") showText(field, row.texts[field.name] ?? "");
      if (hint !== undefined) field.setAttribute("placeholder", hint);
      field.ariaLabel = `${columns[index].label}, ${index ? name : numbered}`;
      field.ariaInvalid = String(field.name in row.problems);
      field.title = row.problems[field.name]?.text ?? "";
    });
    this.showButton(".up", `Move ${name} up`, place === 0);
    this.showButton(".down", `Move ${name} down`, place === count - 1);
    this.showButton(".copy", `Copy ${name}`, count >= most);
    this.showButton(".delete", `Delete ${name}`, count <= fewest);
    showMessages(find(this.line, ".problems"), Object.values(row.problems), this.table);
  }

  /** @param {string} selector @param {string} label @param {boolean} off */
  showButton(selector, label, off) {
    const button = find(this.line, selector);
    button.ariaLabel = button.title = label;
    button.ariaDisabled = String(off); // `disabled` would drop the focus as a row reaches the top
  }
}
