/** The link to the design on screen, and a button that copies it. */

import { shown } from "../address/address.js";
import { selectOnFocus } from "../common/gestures.js";
import { element } from "../common/parts.js";

/** @param {import("../common/component").Component<{page: string}>} component */
export default function draw({ data, parentElement }) {
  if (parentElement.querySelector(".odds-link")) return;
  const link = element("input", { readonly: "", "aria-label": "Link to this design" });
  const button = element("button", { class: "odds-button", "aria-live": "polite" });
  const row = element("div", { class: "odds-form odds-link" }, link, button);

  function refresh() {
    if (!row.isConnected) return shown.removeEventListener("change", refresh);
    const wanted = `${data.page}?${shown.entry.query}`;
    if (link.value === wanted) return;
    link.value = wanted;
    button.textContent = "Copy link";
  }

  selectOnFocus(link);
  button.onclick = () => {
    link.focus();
    link.setSelectionRange(0, link.value.length);
    // navigator.clipboard is missing where the dashboard is served without HTTPS.
    if (!document.execCommand("copy")) return;
    button.textContent = "Copied";
    button.focus();
  };
  parentElement.append(row);
  shown.addEventListener("change", refresh);
  refresh();
}
