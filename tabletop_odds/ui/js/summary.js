/** The sentence, the verdict with its offers, and the headline figures. */
import { follow, stopFollowing } from "./frames.js";
import { isCurrent, isDragging, isMoving, release, startFrom } from "./moves.js";
import { element, keepHeight, mounting } from "./parts.js";

/**
 * @typedef {import("./live").Receipt & {
 *   design: {game: string},
 *   problems: string,
 *   summary: import("./live").Summary,
 *   offers: {label: string, rule: string, value: unknown}[],
 * }} Data
 */

const ON_A_PHONE = "To change the rules, open the sidebar with » at the top left.";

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
  const [problems, words, figures] = [slot(), slot({ role: "status" }), slot()];
  const offers = element("div", { class: "odds-offers" });
  const hint = element("p", { class: "odds-phone odds-soft odds-small" }, ON_A_PHONE);
  const odds = element("div", { class: "odds-summary" }, words.place, offers, figures.place);
  parentElement.append(problems.place, odds, hint);
  let offered = "";

  function steady() {
    words.place.ariaBusy = String(isDragging());
    keepHeight(words.place, isDragging());
  }

  /** @param {Pick<import("./live").Frame, "problems" | "summary">} frame */
  function show(frame) {
    if (!frame.summary) return;
    odds.classList.remove("odds-behind");
    steady();
    problems.fill(frame.problems);
    words.fill(frame.summary.words);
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
