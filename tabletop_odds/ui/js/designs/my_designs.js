/** Home's list of kept designs, and each game's last untitled one. */

import { designCard, untitledLink, when } from "./design_cards.js";
import { designsFile, lastSaved, noteSaved } from "./designs_file.js";
import { post } from "../common/channel.js";
import { pressOneButtonAtATime } from "../common/gestures.js";
import { isFramed } from "../address/host.js";
import { allKept, lastUntitled } from "./kept.js";
import { nameOf, NO_STORAGE } from "./kept_words.js";
import { copy, forgetChanges, list, openList, remove, renamed, retitle } from "./list_changes.js";
import { button, problem } from "../common/notice.js";
import { element } from "../common/parts.js";
import { saveFile } from "../files/save_file.js";
import { hasRoom, isBlocked } from "./storage.js";
import { moveFromVersion1 } from "./storage_1.js";
import { sendFile } from "../files/upload.js";

/** @typedef {{games: Record<string, string>, longestTitle: number, largest: number, listener: string}} Data */

const FEW = matchMedia("(max-width: 640px)").matches ? 3 : 6;

let redraw = () => {};

/** Why designs cannot be kept just now, and what to do. */
function obstacle() {
  if (isBlocked()) {
    const ownTab = element("a", { href: ".", target: "_blank" }, "Open it in a tab of its own");
    const blocked = problem(`${NO_STORAGE}, so no design can be kept. `);
    if (isFramed) blocked.append("The dashboard is inside another site’s page. ", ownTab, ".");
    return blocked;
  }
  const isMoved = moveFromVersion1();
  if (isMoved && hasRoom()) return "";
  const unlisted = isMoved ? "" : " Some earlier ones will be listed then.";
  return problem(`${NO_STORAGE}. Save all as a file, and delete some designs.${unlisted}`);
}

/** @param {number} count of the designs */
function safety(count) {
  if (!count) return "Give a design a title or notes, and it is kept here.";
  const saved = lastSaved();
  if (!saved) return "Only in this browser, which may clear them. Never saved as a file.";
  const since = saved.behind ? `${saved.behind} changed or added since` : "no changes since";
  return `Last saved as a file ${when(saved.at)}; ${since}.`;
}

/** @param {import("../common/component").Component<Data>} component */
function build({ data }) {
  let showsAll = false;

  const heading = element("h2", { tabindex: "-1" }, "My designs");
  const status = element("p", { class: "odds-text odds-soft" });
  const find = element("input", { type: "search", placeholder: "Find", "aria-label": "Find a design" });
  const saveAll = button("Save all as a file", () => {
    const name = `my-designs-${new Date().toLocaleDateString("sv")}.json`; // as 2026-03-02
    saveFile(name, new Blob([designsFile()], { type: "application/json" }));
    noteSaved();
    drawHead();
  });
  const picker = element("input", { type: "file", hidden: "" });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (file && (await openList(file))) picker.value = "";
    else sendFile(picker, data.largest, (sent) => post(data.listener, sent));
  };
  const open = button("Open a file", () => picker.click());
  const warning = element("div");
  const cards = element("ul");
  const more = button("", () => {
    showsAll = !showsAll;
    draw();
  });
  const untitled = element("nav", { "aria-label": "Untitled designs" });
  const head = element("header", {}, element("div", {}, heading, status), find, saveAll, open, picker);
  const section = element("section", { class: "odds-designs" }, head, warning, cards, more, untitled);

  /** @param {import("./kept.js").Kept} design */
  const gameOf = ({ game }) => data.games[game] ?? game;

  function drawHead() {
    const count = allKept().length;
    status.textContent = safety(count);
    saveAll.hidden = !count;
    find.hidden = count <= FEW && !find.value;
  }

  function drawCards() {
    const words = find.value.toLowerCase().split(/\s+/);
    const found = allKept().filter((design) => {
      const text = [nameOf(design), gameOf(design), design.sentence, design.notes].join(" ");
      return words.every((word) => text.toLowerCase().includes(word));
    });
    const { longestTitle } = data;
    /** @type {import("./design_cards.js").Actions} */
    const actions = {
      longestTitle,
      remove,
      renamed,
      retitle: (design, title) => retitle(design, title) && drawHead(),
      copy: (design) => copy(design, longestTitle),
    };
    const onShow = showsAll ? found : found.slice(0, FEW);
    const hadFocus = cards.contains(document.activeElement);
    cards.replaceChildren(...onShow.map((design) => designCard(design, gameOf(design), actions)));
    if (find.value && !found.length) cards.append(element("li", {}, "No design has those words."));
    if (hadFocus) heading.focus({ preventScroll: true });
    more.hidden = found.length <= FEW;
    more.textContent = showsAll ? "Show fewer" : `Show all ${found.length}`;
  }

  function drawUntitled() {
    const links = Object.entries(data.games).flatMap(([game, title]) => {
      const last = lastUntitled(game);
      return last ? [untitledLink(game, title, last)] : [];
    });
    untitled.replaceChildren("Carry on, untitled:", ...links);
    untitled.hidden = !links.length;
  }

  function draw() {
    warning.replaceChildren(obstacle());
    drawHead();
    drawCards();
    drawUntitled();
  }

  find.oninput = drawCards;
  pressOneButtonAtATime(section);
  redraw = () => section.isConnected && draw();
  draw();
  return section;
}

/** @param {import("../common/component").Component<Data>} component */
export default function mount(component) {
  const { parentElement } = component;
  if (!parentElement.querySelector(".odds-designs")) parentElement.append(build(component));
  return () => parentElement.isConnected || forgetChanges();
}

list.addEventListener("change", () => redraw());
// From another tab. Two Homes would take turns at asking for room.
addEventListener("storage", ({ key }) => key?.endsWith(".room") || redraw());
