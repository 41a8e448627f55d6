/** Buttons that each fetch a file from ui/downloads.py, or say why there is none. */

import { caughtUp } from "../address/address.js";
import { problem, warn } from "../common/notice.js";
import { element } from "../common/parts.js";
import { saveFile } from "./save_file.js";

const EXPLAINED = [404, 422, 503];

/** @param {string} label @returns {Promise<string>} what went wrong, if anything */
async function download(label) {
  const path = `download/${await caughtUp()}/${encodeURIComponent(label)}`;
  try {
    const answer = await fetch(new URL(path, document.baseURI));
    if (!answer.ok) return await reason(answer);
    const name = answer.headers.get("Content-Disposition")?.split("''")[1];
    if (!name) return "This host does not pass downloads on to the dashboard.";
    saveFile(decodeURIComponent(name), await answer.blob());
    return "";
  } catch {
    return "The server could not be reached. Try again in a moment.";
  }
}

/** A proxy answers with a page of HTML. @param {Response} answer */
async function reason(answer) {
  const isText = answer.headers.get("Content-Type")?.startsWith("text/plain");
  if (isText && EXPLAINED.includes(answer.status)) return answer.text();
  if (answer.status === 500) return "Something went wrong on our side, so there is no file.";
  return "The server is busy, try again in a moment.";
}

/** Under the buttons or, if their menu has closed, over the page. @param {Element} row @param {string} text */
function complain(row, text) {
  if (row.isConnected) row.append(problem(text));
  else warn(text);
}

/** @param {Element} row @param {{label: string, disabled: boolean}} file */
function buttonFor(row, { label, disabled }) {
  const button = element("button", { class: "odds-button" }, label);
  button.disabled = disabled;
  button.onclick = async () => {
    if (button.ariaBusy) return;
    row.querySelector(".odds-problem")?.remove();
    button.ariaBusy = "true";
    const failure = await download(label);
    button.ariaBusy = null;
    if (failure) complain(row, failure);
  };
  return button;
}

/** @param {import("../common/component").Component<{label: string, disabled: boolean}[]>} component */
export default function draw({ data, parentElement }) {
  const row = element("div", { class: "odds-downloads" });
  row.append(...data.map((file) => buttonFor(row, file)));
  parentElement.querySelector(".odds-downloads")?.remove();
  parentElement.append(row);
}
