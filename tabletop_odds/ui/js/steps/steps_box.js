/**
 * A box for lines of steps, with numbers, colours, indenting, menus and remarks.
 *
 * It is a plain textarea over a coloured copy, so that selecting, dictating and undoing are the
 * device's own.
 */
import { flush, isAhead, post } from "../common/channel.js";
import { element, mounting } from "../common/parts.js";
import { storage } from "../designs/storage.js";
import { painter } from "./colouring.js";
import { breakLine, goToLine, insertLines, insertWord, isInIndent, rewriteLine, shift } from "./indenting.js";

/** @typedef {import("./steps").Data} Data */
/** @typedef {import("./steps").Remark} Remark */

const PAUSE = 600; // milliseconds without a key, after which the text is read
const AS_TYPED = { autocomplete: "off", autocorrect: "off", autocapitalize: "none", spellcheck: "false" };
const KEYS = "Tab indents. To leave the box, press Escape and then Tab.";
const KEPT = "Until this is mended, the odds are for the last text that could be read.";

/** A refused text is not in the address, so this tab keeps it through a reload. */
const inTab = storage("sessionStorage", 2);

/** @param {string} text @param {() => void} press */
function button(text, press, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.onclick = press;
  made.onmousedown = (event) => event.preventDefault(); // the box keeps its caret, and a phone its keyboard
  return made;
}

/** @param {HTMLSelectElement} menu @param {[string, Record<string, Record<string, string>>]} entry */
function fill(menu, [label, groups]) {
  const options = Object.entries(groups).map(([group, all]) =>
    element("optgroup", { label: group }, ...Object.entries(all).map(([words, text]) => new Option(words, text))),
  );
  menu.ariaLabel = label;
  menu.replaceChildren(element("option", { value: "", hidden: "" }, label), ...options);
}

function build() {
  const box = element("textarea", { wrap: "off", "aria-describedby": "odds-steps-keys", ...AS_TYPED });
  const parts = {
    box,
    label: element("b"),
    menus: [element("select"), element("select")],
    numbers: element("div", { class: "odds-numbers", "aria-hidden": "true" }),
    copy: element("div", { class: "odds-copy", "aria-hidden": "true" }),
    remarks: element("div", { role: "status" }),
  };
  const shifts = [
    button("⇤", () => shift(box, false), { "aria-label": "Indent less", title: "Indent less" }),
    button("⇥", () => shift(box, true), { "aria-label": "Indent more", title: "Indent more" }),
  ];
  const menus = parts.menus.map((menu) => element("span", {}, menu));
  const lines = element("div", { class: "odds-lines" }, parts.numbers, element("div", {}, parts.copy, box));
  const whole = element(
    "div",
    { class: "odds-steps" },
    element("div", { class: "odds-tools" }, parts.label, ...menus, ...shifts),
    lines,
    element("span", { id: "odds-steps-keys", hidden: "" }, KEYS),
    parts.remarks,
  );
  return { whole, lines, ...parts };
}

export default mounting(({ parentElement }) => {
  const { whole, lines, box, label, menus, numbers, copy, remarks } = build();
  parentElement.append(whole);

  /** @type {Data} */
  let data;
  let [sent, burst, tabLeaves] = [0, "", false];
  const drawn = { menus: "", remarks: "" };

  const paintCopy = painter(copy, numbers);
  const isRead = () => box.value.trimEnd() === data.text.trimEnd();

  function paint() {
    paintCopy(box.value, data, isRead() ? data.remarks : []);
    remarks.classList.toggle("odds-stale", !isRead());
    box.ariaInvalid = String(isRead() && data.text !== data.valid);
    box.scrollTo(0, 0); // it has grown with the copy
  }

  function send() {
    sent = post(data.listener, { text: box.value, burst }, { pause: PAUSE, burst: `text ${burst}` });
    inTab.write(data.listener, { valid: data.valid, typed: box.value });
  }

  /** A step of Undo by itself, which is read at once. @param {() => void} edit */
  function atOnce(edit) {
    box.focus({ preventScroll: true });
    burst = String(Math.random());
    edit();
    flush();
    showLine(box.value.slice(0, box.selectionEnd).split("\n").length);
  }

  /** @param {number} number */
  function showLine(number) {
    const row = numbers.children[number - 1];
    if (!(row instanceof HTMLElement)) return;
    const [top, bottom] = [row.offsetTop - row.offsetHeight, row.offsetTop + 2 * row.offsetHeight];
    lines.scrollTop = Math.max(Math.min(lines.scrollTop, top), bottom - lines.clientHeight);
  }

  /** @param {import("./steps").Offer} offer @param {number | null} line */
  function offered({ label: words, name, mended, row }, line) {
    const take = () => {
      if (row) post(data.listener, row);
      else if (line && mended && isRead()) atOnce(() => rewriteLine(box, line, mended));
    };
    return button(name ?? words, take, name ? { title: words, "aria-label": words, "data-kind": "note" } : {});
  }

  /** @param {Remark} remark */
  function said({ isSlip, line, words, offers }) {
    const place = line ? [button(`Line ${line}`, () => atOnce(() => goToLine(box, line))), " "] : [];
    return element(
      "div",
      { class: "odds-remark", "data-remark": isSlip ? "slip" : "doubt" },
      element("p", {}, ...place, words),
      ...offers.map((offer) => offered(offer, line)),
      ...(isSlip ? [element("small", {}, KEPT)] : []),
    );
  }

  /** Whatever is unchanged is left alone, since it may be open or under the pointer. */
  function dress() {
    label.textContent = box.ariaLabel = data.label;
    const now = { menus: JSON.stringify(data.menus), remarks: JSON.stringify([data.remarks, data.legend]) };
    if (now.menus !== drawn.menus) Object.entries(data.menus).forEach((entry, index) => fill(menus[index], entry));
    if (now.remarks !== drawn.remarks) {
      const { legend } = data;
      remarks.replaceChildren(...data.remarks.map(said));
      const names = legend?.offers.map((offer) => offered(offer, null)) ?? [];
      if (legend) remarks.append(element("p", { class: "odds-legend-line" }, legend.words, ...names));
    }
    Object.assign(drawn, now);
  }

  /** @param {boolean} isNewSession */
  function follow(isNewSession) {
    const kept = inTab.read(data.listener);
    if (isNewSession && kept?.valid === data.text && typeof kept.typed === "string") {
      box.value = kept.typed;
      if (!isRead()) return send();
    }
    if (!isRead()) box.value = data.text;
    if (data.text === data.valid) inTab.remove(data.listener);
    else inTab.write(data.listener, { valid: data.valid, typed: data.text });
  }

  box.oninput = () => {
    paint();
    send();
  };
  box.onfocus = () => {
    [burst, tabLeaves] = [String(Math.random()), false];
  };
  box.onkeydown = (event) => {
    const isPlain = !(event.isComposing || event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === "Enter" && isPlain) {
      event.preventDefault();
      breakLine(box);
    }
    if (event.key === "Backspace" && isPlain && isInIndent(box)) {
      event.preventDefault();
      shift(box, false);
    }
    if (event.key === "Tab" && !tabLeaves) {
      event.preventDefault();
      shift(box, !event.shiftKey);
    }
    if (event.key !== "Shift") tabLeaves = event.key === "Escape";
  };
  menus.forEach((menu, index) => {
    menu.onchange = () => {
      const text = menu.value;
      menu.value = "";
      atOnce(() => (index ? insertWord : insertLines)(box, text));
    };
  });

  return {
    update(/** @type {Data} */ next) {
      const isNewSession = next.line !== data?.line;
      data = next;
      if (!isAhead(sent, data)) follow(isNewSession);
      dress();
      paint();
    },
    close: flush,
  };
});
