/** A place to choose or drop a file, which is sent to ui/uploads.py. */

import { post } from "../common/channel.js";
import { element } from "../common/parts.js";

/**
 * Hands on the file in `input`, as base64. One byte past `largest` lets the server refuse it.
 * @param {HTMLInputElement} input
 * @param {number} largest
 * @param {(file: {name: string, content: string}) => void} send
 */
export function sendFile(input, largest, send) {
  const file = input.files?.[0];
  if (!file) return;
  const reader = new FileReader();
  reader.onloadend = () => {
    send({ name: file.name, content: String(reader.result).split(",")[1] ?? "" });
    input.value = ""; // so that the same file can be picked again
  };
  reader.readAsDataURL(file.slice(0, largest + 1));
}

/** @param {import("../common/component").Component<{label: string, largest: number, listener: string}>} component */
export default function draw({ data, parentElement }) {
  // The browser's own input lies unseen over the whole zone, and takes both clicks and drops.
  const input =
    parentElement.querySelector("input") ?? element("input", { type: "file", title: "" });
  input.onchange = () => sendFile(input, data.largest, (file) => post(data.listener, file));
  if (input.isConnected) return;
  const button = element("span", { class: "odds-button" }, "Choose a file");
  const limit = element("small", {}, `Up to ${data.largest / 1e6} MB`);
  const zone = element("span", { class: "odds-drop" }, button, limit, input);
  parentElement.append(element("label", { class: "odds-upload" }, data.label, zone));
}
