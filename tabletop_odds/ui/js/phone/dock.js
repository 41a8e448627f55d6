/**
 * A phone's dock: one control at the foot of the screen, a strip of the others to choose from, and
 * the button that opens the sheet of all rules. It holds the control's own inputs, not a copy.
 */
import { dockable, inOrder } from "./dockable.js";
import { isHeld } from "../live/moves.js";
import { element, mounting, write } from "../common/parts.js";
import { glide, setRoom, showChartFor } from "./room.js";
import { makeStrip } from "./strip.js";

/** @typedef {import("./dockable.js").Dockable} Dockable */

const sheet = () => /** @type {HTMLElement | null} */ (document.querySelector(".st-key-odds-sheet"));
const pinned = () => document.querySelector(".odds-pinned");

/** The place of the docked control, with a button on each side of a slider for a single step. */
function makeSlot() {
  /** @type {Dockable | undefined} */
  let held;

  /** @param {string} label @param {string} sign @param {number} steps */
  function stepButton(label, sign, steps) {
    const made = element("button", { type: "button", class: "odds-step", "aria-label": label }, sign);
    made.onclick = () => {
      held?.slider.stepUp(steps);
      held?.slider.dispatchEvent(new Event("input"));
    };
    return made;
  }

  const [less, more] = [stepButton("One step down", "−", -1), stepButton("One step up", "+", 1)];
  const problem = element("p", { class: "odds-refused" });
  const form = { class: "odds-control odds-docked", method: "dialog", role: "group" };
  const place = element("form", form, less, more, problem);
  return {
    place,
    held: () => held,
    /** @param {Dockable | undefined} control */
    hold(control) {
      if (control?.home !== held?.home) {
        // Safari's buttons leave the focus in a box, which takes what was typed on losing it.
        held?.inputs.querySelectorAll("*").forEach((each) => each instanceof HTMLElement && each.blur());
        held?.home.append(held.inputs);
        if (control) more.before(control.inputs);
      }
      held = control;
      place.hidden = !control;
      if (!control) return;
      place.ariaLabel = control.label;
      write(problem, control.problem);
      less.hidden = more.hidden = control.slider.hidden;
      less.disabled = more.disabled = control.slider.disabled;
    },
  };
}

export default mounting(({ parentElement }) => {
  const [slot, strip] = [makeSlot(), makeStrip(choose)];
  const opener = element("button", { type: "button", class: "odds-opener" });
  const lower = element("div", {}, opener, strip.place);
  const dock = element("div", { class: "odds-dock" }, slot.place, lower);
  parentElement.append(dock);

  let [wanted, wantedPlace] = ["", 0];
  let isOpen = false;
  let drawing = 0;

  function draw() {
    drawing = 0;
    const all = inOrder(sheet());
    const place = all.findIndex(({ name }) => name === wanted);
    // If it has gone, as on picking another row, its successor stands in the same place.
    if (place >= 0) wantedPlace = place;
    slot.hold(isOpen ? undefined : (all[wantedPlace] ?? all[0]));
    strip.fill(all, slot.held()?.name);
  }

  /** @param {string} name */
  function choose(name) {
    wanted = name;
    open(false);
    showChart();
  }

  function showChart() {
    const control = slot.held();
    if (control && !control.slider.hidden) showChartFor(control.home);
  }

  /** @param {boolean} wish */
  function open(wish) {
    isOpen = wish;
    opener.ariaExpanded = String(isOpen);
    write(opener, isOpen ? "Done" : "Rules");
    document.body.toggleAttribute("data-odds-sheet", isOpen);
    draw();
    measure();
  }

  function measure() {
    const top = pinned()?.clientHeight ?? 0;
    const isUpright = dock.offsetWidth === document.body.offsetWidth;
    sheet()?.style.setProperty("--pinned", `${top}px`);
    if (!isUpright) setRoom(0, innerHeight);
    else if (!isOpen) setRoom(top, dock.getBoundingClientRect().top);
  }

  opener.onclick = () => {
    open(!isOpen);
    // The sheet reaches up to where the verdict is when it is pinned.
    if (isOpen) glide(pinned()?.getBoundingClientRect().top ?? 0);
  };
  /** Comes before the control hears of the step, so the slider is not yet held at its first. */
  function onInput(/** @type {Event} */ { target }) {
    const control = slot.held();
    if (target === control?.slider && !isHeld()) choose(control.name);
  }
  function onAsk(/** @type {Event} */ event) {
    choose(/** @type {CustomEvent<string>} */ (event).detail);
    slot.held()?.slider.focus({ preventScroll: true });
  }
  const sizes = new ResizeObserver(measure);
  const watch = () => [dock, pinned()].forEach((each) => each && sizes.observe(each));
  const closing = new AbortController();
  const { signal } = closing;
  slot.place.addEventListener("input", onInput, true);
  dockable.addEventListener("ask", onAsk, { signal });
  dockable.addEventListener("change", () => (drawing ||= requestAnimationFrame(draw)), { signal });
  document.addEventListener("odds-summary", watch, { signal });
  addEventListener("resize", measure, { signal });
  watch();

  return {
    update(/** @type {{first: string}} */ { first }) {
      wanted ||= `rule ${first}`;
      open(isOpen);
    },
    close() {
      closing.abort();
      sizes.disconnect();
      cancelAnimationFrame(drawing);
      slot.hold(undefined);
      document.body.toggleAttribute("data-odds-sheet", false);
      setRoom(0, Infinity);
    },
  };
});
