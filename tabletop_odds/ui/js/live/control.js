/** The control for one value: a slider, a box to type in, or both. */
import { askToDock, list, unlist } from "../phone/dockable.js";
import { isAhead } from "../common/channel.js";
import { hold, release } from "./moves.js";
import { decoded, element, mounting } from "../common/parts.js";

/**
 * @typedef {object} Slider
 * @property {number} low
 * @property {number} high
 * @property {number} step
 * @property {number} at
 * @property {string[]} [stops] the value at each position, if that is not the number itself
 * @property {boolean} [disabled]
 *
 * @typedef {object} Look
 * @property {string} key
 * @property {Omit<import("./live").Move, "value">} move
 * @property {string} label
 * @property {string} text the value
 * @property {Slider} [slider]
 * @property {boolean} [box]
 * @property {boolean} [lines] the box takes several
 * @property {string[]} [common] values to choose from, beside the box
 * @property {string} [help]
 * @property {string} [note]
 * @property {boolean} [disabled]
 * @property {{label: string, problem: string}} [dock] on a phone, what the dock says of it
 */

const KEY_PAUSE = 250; // milliseconds within which a further key belongs to the same move
const AS_TYPED = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };
const byTouch = matchMedia("(pointer: coarse)");

/**
 * Each control's last move. A release does not draw the sidebar again, so its data may be older.
 * @type {Map<string, {number: number, text: string, at: number}>}
 */
const lastMoves = new Map();
let made = 0;

/** @param {Look} look */
function build({ lines }) {
  const id = `odds-control-${++made}`;
  const parts = {
    label: element("label", { id: `${id}-label`, for: id }),
    value: element("output", { "aria-hidden": "true" }),
    toDock: element("button", { type: "button", class: "odds-to-dock" }),
    ask: element("button", { type: "button", class: "odds-ask", "aria-describedby": `${id}-help` }, "?"),
    help: element("span", { id: `${id}-help`, role: "tooltip" }),
    slider: element("input", { type: "range" }),
    box: lines
      ? element("textarea", { rows: "1", enterkeyhint: "done", ...AS_TYPED })
      : element("input", { type: "text", ...AS_TYPED }),
    common: element("select"),
    note: element("p", { id: `${id}-note` }),
  };
  const { label, value, toDock, ask, help, slider, box, common, note } = parts;
  box.setAttribute("aria-describedby", note.id);
  box.autocapitalize = "none";
  const inputs = element("div", { class: "odds-inputs" }, element("div", {}, slider, box, common), note);
  // A form, or at each step of a slider Chrome's autofill would read every field on the page.
  const whole = element(
    "form",
    { class: "odds-control", method: "dialog", role: "group", "aria-labelledby": label.id },
    element("div", {}, label, value, toDock, ask, help),
    inputs,
  );
  return { id, whole, inputs, ...parts };
}

/**
 * All but the value.
 * @param {ReturnType<build>} parts
 * @param {Look} look
 */
function dress({ id, whole, label, value, toDock, ask, help, slider, box, common, note }, look) {
  label.textContent = look.label;
  help.textContent = look.help ?? "";
  note.textContent = look.note ?? "";
  ask.ariaLabel = `Help for ${look.label}`;
  box.ariaLabel = look.slider ? `${look.label}, typed` : look.label;
  common.ariaLabel = `${look.label}, common ones`;
  (look.slider ? slider : box).id = id;
  ask.hidden = !look.help;
  slider.hidden = !look.slider;
  box.hidden = !look.box;
  toDock.hidden = !(look.dock && look.slider);
  whole.classList.toggle("odds-away", !toDock.hidden);
  value.hidden = Boolean(look.box) || !toDock.hidden;
  common.hidden = !look.common;
  box.disabled = common.disabled = toDock.disabled = Boolean(look.disabled);
  slider.disabled = Boolean(look.disabled || look.slider?.disabled);
  if (!common.length) common.append(...(look.common ?? []).map((each) => new Option(each)));
}

export default mounting(({ parentElement, data: first }) => {
  const parts = build(decoded(first));
  const { whole, inputs, slider, box, common, value, toDock } = parts;
  parentElement.append(whole);

  /** @type {Look & import("./live").Receipt} */
  let look;
  let text = "";
  let isPressed = false;
  let isHeld = false;
  let timer = 0;

  /** @param {string} shown */
  function showText(shown) {
    text = box.value = value.value = common.value = slider.ariaValueText = shown;
    fitBox();
    const [low, high] = [Number(slider.min), Number(slider.max)];
    const share = (slider.valueAsNumber - low) / (high - low || 1);
    slider.style.setProperty("--filled", `${100 * share}%`);
    if (!look.dock) return unlist(whole);
    toDock.textContent = text;
    toDock.ariaLabel = `${look.label}: ${text}. Change it`;
    toDock.style.setProperty("--filled", `${100 * share}%`);
    const isIdle = Boolean(look.disabled);
    list({ ...look.dock, name: `${look.move.kind} ${look.move.name}`, text, isIdle, home: whole, inputs, slider });
  }

  function fitBox() {
    if (!isHeld) box.style.setProperty("--letters", String(box.value.length));
    if (look.lines) box.parentElement?.setAttribute("data-lines", box.value);
  }

  /** @param {boolean} alone */
  function send(alone) {
    const number = release({ ...look.move, value: text, alone });
    lastMoves.set(look.key, { number, text, at: slider.valueAsNumber });
  }

  function letGo() {
    clearTimeout(timer);
    isPressed = false;
    if (!isHeld) return;
    isHeld = false;
    fitBox();
    send(look.move.alone);
  }

  function letGoSoon() {
    clearTimeout(timer);
    timer = setTimeout(letGo, KEY_PAUSE);
  }

  /** @param {string} entered */
  function enter(entered) {
    if (entered === text) return;
    letGo(); // a step just before it may still be waiting for more
    showText(entered);
    send(false);
  }

  slider.oninput = () => {
    isHeld = true;
    showText(look.slider?.stops?.[slider.valueAsNumber] ?? slider.value);
    hold({ ...look.move, value: text });
    if (!isPressed) letGoSoon(); // a screen reader presses nothing
  };
  slider.onpointerdown = slider.onkeydown = () => {
    clearTimeout(timer);
    isPressed = true;
  };
  slider.onkeyup = () => {
    isPressed = false;
    letGoSoon();
  };
  slider.onmouseup = slider.ontouchend = slider.ontouchcancel = slider.onblur = letGo;
  box.oninput = fitBox;
  box.onblur = () => enter(box.value);
  box.onkeydown = (event) => {
    const { key, shiftKey, isComposing } = event;
    if (key === "Enter" && !isComposing && !(shiftKey && look.lines)) {
      event.preventDefault();
      enter(box.value);
      if (byTouch.matches) box.blur(); // the keyboard hides the odds
    }
    if (key === "Escape") showText(text);
  };
  common.onchange = () => enter(common.value);
  toDock.onclick = () => askToDock(whole);

  return {
    update(/** @type {typeof look} */ data) {
      if (isHeld && look.line === data.line) return;
      const typed = box.value === text ? null : box.value;
      const last = lastMoves.get(data.key);
      const newer = last && isAhead(last.number, data) ? last : null;
      look = data;
      dress(parts, look);
      if (look.slider) {
        const { low, high, step, at } = look.slider;
        Object.assign(slider, { min: low, max: high, step, value: newer?.at ?? at });
      }
      if (typed === null) showText(newer?.text ?? look.text);
    },
    close() {
      letGo();
      unlist(whole);
    },
  };
});
