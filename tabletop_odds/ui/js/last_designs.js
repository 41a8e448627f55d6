/** A card for each game's last design in this browser. */

import { element } from "./parts.js";
import { goTo, titleIn } from "./entries.js";
import { lastDesign } from "./storage.js";

/** @param {string} slug @param {string} game @param {import("./storage.js").LastDesign} design */
function card(slug, game, design) {
  const title = titleIn(design.query);
  const link = element(
    "a",
    { href: `${slug}?${design.query}` },
    element("b", {}, title || game, " ", element("small", {}, title ? game : "")),
    element("span", {}, design.sentence),
    element("i", {}, design.notes.slice(0, 300)),
  );
  link.onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    goTo(slug, design);
  };
  return link;
}

/** @param {import("./component").Component<Record<string, string>>} component titles by slug */
export default function draw({ data, parentElement }) {
  const cards = Object.entries(data).flatMap(([slug, game]) => {
    const design = lastDesign(slug);
    return design ? [card(slug, game, design)] : [];
  });
  parentElement.querySelector(".odds-last")?.remove();
  if (!cards.length) return;
  const heading = element("h2", {}, "Carry on where you left off");
  parentElement.append(
    element("section", { class: "odds-last" }, heading, element("div", {}, ...cards)),
  );
}
