/** The dock's strip: a button for each control, with its label and value. */
import { element, write } from "../common/parts.js";

/** @param {(name: string) => void} choose */
export function makeStrip(choose) {
  const place = element("div", { class: "odds-strip", role: "group", "aria-label": "Rule to change" });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  let [listed, centred] = ["", ""];

  /** @param {import("./dockable.js").Dockable} control */
  function buttonOf({ name, label, text }) {
    const button = buttons.get(name) ?? element("button", {}, element("span"), " ", element("b"));
    buttons.set(name, button);
    button.onclick = () => choose(name);
    write(button.children[0], label);
    write(button.children[1], text);
    return button;
  }

  return {
    place,
    /**
     * @param {import("./dockable.js").Dockable[]} controls
     * @param {string} [chosen] a name
     */
    fill(controls, chosen = "") {
      const [shown, names] = [controls.map(buttonOf), String(controls.map(({ name }) => name))];
      for (const [name, button] of buttons) button.ariaPressed = String(name === chosen);
      if (names === listed && chosen === centred) return;
      if (names !== listed) place.replaceChildren(...shown);
      [listed, centred] = [names, chosen];
      const button = buttons.get(chosen);
      if (button) place.scrollLeft = button.offsetLeft - (place.clientWidth - button.offsetWidth) / 2;
    },
  };
}
