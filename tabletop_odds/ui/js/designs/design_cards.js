/** How Home shows a kept design, and a game's last untitled one. */

import { goTo } from "../address/entries.js";
import { entryOf, keptDesign } from "./kept.js";
import { nameOf } from "./kept_words.js";
import { element } from "../common/parts.js";
import { titleIn } from "../address/queries.js";

/** @typedef {import("./kept.js").Kept} Kept */
/**
 * @typedef {object} Actions
 * @property {(design: Kept, title: string) => void} retitle at every key
 * @property {(before: Kept) => void} renamed once the typing is over
 * @property {(design: Kept) => void} copy
 * @property {(design: Kept) => void} remove
 * @property {number} longestTitle
 */

const NOTES_SHOWN = 300;

/** Such as "today", "3 days ago" or "on 2 Mar 2026". @param {number} time */
export function when(time) {
  const [then, today] = [new Date(time), new Date()].map((each) => each.setHours(0, 0, 0, 0));
  const days = Math.round((then - today) / 86_400_000);
  if (days > -30) return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
  return `on ${new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" })}`;
}

/**
 * @param {string} game
 * @param {() => import("./kept.js").Entry} entry as it is at the click
 * @param {(Node | string)[]} children
 */
function linkTo(game, entry, ...children) {
  const link = element("a", { href: `${game}?${entry().query}` }, ...children);
  link.onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    goTo(game, entry());
  };
  return link;
}

/** @param {string} game @param {string} gameTitle @param {{query: string, sentence: string}} last */
export function untitledLink(game, gameTitle, { query, sentence }) {
  const link = linkTo(game, () => ({ query, notes: "" }), element("b", {}, gameTitle), " ", sentence);
  link.title = sentence;
  return link;
}

/** @param {Kept} design @param {string} gameTitle @param {Actions} actions */
export function designCard(design, gameTitle, actions) {
  const latest = () => keptDesign(design.id) ?? design;
  const name = element("b", { id: `odds-name-${design.id}` }, nameOf(design));
  const game = element("small", {}, gameTitle);
  const link = linkTo(design.game, () => entryOf(latest()), name, " ", game);
  const changed = element("time", { title: new Date(design.changed).toLocaleString() });
  changed.append(when(design.changed).replace(/^on /, ""));

  /** @param {string} label @param {() => void} press */
  function action(label, press) {
    const button = element("button", { "aria-describedby": name.id }, label);
    button.onclick = press;
    return button;
  }

  /** The card stays where it is, so that the click that ends the typing finds its button. */
  function rename() {
    const before = latest();
    const box = titleBox(titleIn(before.query), actions.longestTitle);
    box.oninput = () => actions.retitle(latest(), box.value);
    box.onblur = () => {
      box.onblur = null;
      name.textContent = nameOf(latest());
      box.remove();
      if (titleIn(latest().query) !== titleIn(before.query)) actions.renamed(before);
    };
    link.after(box);
    box.focus();
    box.select();
  }

  const buttons = [
    action("Rename", rename),
    action("Copy", () => actions.copy(latest())),
    action("Delete", () => actions.remove(latest())),
  ];
  return element(
    "li",
    {},
    link,
    element("p", {}, design.sentence),
    element("p", { class: "odds-own-words" }, design.notes.slice(0, NOTES_SHOWN)),
    element("footer", {}, changed, ...buttons),
  );
}

/**
 * Enter leaves it, and so does Escape, with the title as it was.
 * @param {string} title
 * @param {number} longest
 */
function titleBox(title, longest) {
  const box = element("input", { "aria-label": "Title", maxlength: String(longest), value: title });
  box.onkeydown = (press) => {
    if (press.isComposing || !["Enter", "Escape"].includes(press.key)) return;
    press.preventDefault();
    if (press.key === "Escape") {
      box.value = title;
      box.dispatchEvent(new Event("input"));
    }
    box.closest("li")?.querySelector("button")?.focus();
  };
  return box;
}
