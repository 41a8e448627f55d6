/** The sentence, the verdict with its offers, and the headline figures. */
import { follow, stopFollowing } from "./frames.js";
import { isCurrent, isDragging, isMoving, release, startFrom } from "./moves.js";
import { element, keepHeight, mounting } from "../common/parts.js";

/**
 * @typedef {import("./live").Receipt & {
 *   design: {game: string},
 *   problems: string,
 *   summary: import("./live").Summary,
 *   offers: {label: string, rule: string, value: unknown}[],
 * }} Data
 */

/** A place for the server's HTML. It is left alone if that is unchanged, for screen readers. */
function slot(attributes = {}) {
  const place = element("div", attributes);
  let shown = "";
  /** @param {string} html */
  function fill(html) {
    if (html !== shown) place.innerHTML = shown = html;
  }
  return { place, fill };
}

export default mounting(({ parentElement }) => {
  const [problems, sentence] = [slot({ class: "odds-problems" }), slot({ class: "odds-sentence" })];
  const [verdict, figures] = [slot({ role: "status" }), slot({ class: "odds-figures" })];
  const offers = element("div", { class: "odds-offers" });
  const pinned = element("div", { class: "odds-pinned" }, verdict.place, figures.place);
  const odds = element("div", { class: "odds-summary" }, sentence.place, pinned, offers);
  parentElement.append(problems.place, odds);
  document.dispatchEvent(new Event("odds-summary"));
  let offered = "";

  function steady() {
    verdict.place.ariaBusy = String(isDragging());
    for (const { place } of [sentence, verdict]) keepHeight(place, isDragging());
  }

  /** @param {Pick<import("./live").Frame, "problems" | "summary">} frame */
  function show(frame) {
    if (!frame.summary) return;
    odds.classList.remove("odds-behind");
    steady();
    problems.fill(frame.problems);
    sentence.fill(frame.summary.sentence);
    verdict.fill(frame.summary.verdict);
    figures.fill(frame.summary.figures);
  }

  /** @param {Data} data */
  function offer({ design: { game }, offers: all }) {
    if (offered === JSON.stringify(all)) return;
    offered = JSON.stringify(all);
    const buttons = all.map(({ label, rule, value }) => {
      const button = element("button", { type: "button" }, label);
      button.onclick = () => {
        if (isMoving()) return;
        release({ game, kind: "rule", name: rule, value, alone: false });
      };
      return button;
    });
    offers.replaceChildren(...buttons);
  }

  const dim = () => odds.classList.add("odds-behind");
  const follower = { inView: () => true, show, dim, rest: steady };
  follow(follower);
  return {
    update(/** @type {Data} */ data) {
      if (isCurrent(data) || !figures.place.hasChildNodes()) {
        show(data);
        offer(data);
      }
      startFrom(data.design);
    },
    close: () => stopFollowing(follower),
  };
});
