/** A design's title and notes. Streamlit's own boxes keep what is typed until they are left. */

import { describe, send, shown } from "./address.js";
import { element } from "./parts.js";
import { titleIn } from "./entries.js";

const NOT_IN_A_TITLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;
const NOT_STORED = "This browser’s storage is full or blocked. Save a file to keep this design.";

/** @param {string} name @param {HTMLInputElement | HTMLTextAreaElement} box */
function atLimit(name, box) {
  if (box.value.length < box.maxLength) return "";
  return `${name} can hold ${box.maxLength.toLocaleString("en")} characters, and no more fit.`;
}

/** @param {import("./component").Component<{longestTitle: number, longestNotes: number}>} component */
export default function draw({ data, parentElement }) {
  const title = element("input", { maxlength: String(data.longestTitle), autocomplete: "off" });
  const notes = element("textarea", { maxlength: String(data.longestNotes), rows: "3" });
  const warning = element("p", { class: "odds-note", role: "status" });
  const form = element(
    "div",
    { class: "odds-form" },
    element("label", {}, "Title", title),
    element("label", {}, "Notes (kept in the file, not in the link)", notes),
    warning,
  );

  function refresh() {
    if (!form.isConnected) return shown.removeEventListener("change", refresh);
    const wanted = titleIn(shown.entry.query);
    if (title.value !== wanted) title.value = wanted;
    if (notes.value !== shown.entry.notes) notes.value = shown.entry.notes;
    const full = atLimit("The title", title) || atLimit("The notes", notes);
    warning.textContent = shown.stored ? full : NOT_STORED;
  }

  form.oninput = () =>
    describe(title.value.replace(NOT_IN_A_TITLE, " "), notes.value.replace(/\p{Cs}/gu, "\ufffd"));
  title.onchange = notes.onchange = send;
  if (parentElement.querySelector(".odds-form")) return;
  parentElement.append(form);
  shown.addEventListener("change", refresh);
  refresh();
}
