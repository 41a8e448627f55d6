/** A design's title and notes. Streamlit's own boxes keep what is typed until they are left. */

import { describe, shown } from "../address/address.js";
import { standingOf } from "./kept_words.js";
import { element } from "../common/parts.js";
import { titleIn } from "../address/queries.js";

/** @param {string} name @param {HTMLInputElement | HTMLTextAreaElement} box */
function atLimit(name, box) {
  if (box.value.length < box.maxLength) return "";
  return `${name} can hold ${box.maxLength.toLocaleString("en")} characters, and no more fit.`;
}

/** @param {import("../common/component").Component<{longestTitle: number, longestNotes: number}>} component */
export default function draw({ data, parentElement }) {
  const title = element("input", { maxlength: String(data.longestTitle), autocomplete: "off" });
  const notes = element("textarea", { maxlength: String(data.longestNotes), rows: "3" });
  const warning = element("p", { class: "odds-note", role: "status" });
  const standing = element("p", { class: "odds-text odds-soft" });
  const form = element(
    "div",
    { class: "odds-form" },
    element("label", {}, "Title", title),
    element("label", {}, "Notes (kept in the file, not in the link)", notes),
    warning,
    standing,
  );

  function refresh() {
    if (!form.isConnected) return shown.removeEventListener("change", refresh);
    const wanted = titleIn(shown.entry.query);
    if (title.value !== wanted) title.value = wanted;
    if (notes.value !== shown.entry.notes) notes.value = shown.entry.notes;
    warning.textContent = atLimit("The title", title) || atLimit("The notes", notes);
    standing.textContent = standingOf(shown.entry);
  }

  form.oninput = () => describe(title.value, notes.value.replace(/\p{Cs}/gu, "\ufffd"));
  if (parentElement.querySelector(".odds-form")) return;
  parentElement.append(form);
  shown.addEventListener("change", refresh);
  refresh();
}
