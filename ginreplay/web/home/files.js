// Files on their way between the player's device and Python, which carries their bytes in base64.

import { html } from "../common/dom.js";

/** @param {Blob} blob @returns {Promise<string>} */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

const DOWNLOAD_TIME = 60_000; // Milliseconds that the browser is given to start reading a download.

/** @param {{name: string, data: string}} file */
export function download({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/**
 * A button that asks for files.
 * @param {string} label @param {(files: File[]) => unknown} onfiles @param {string} [accept]
 */
export function fileButton(label, onfiles, accept) {
  const input = /** @type {HTMLInputElement} */ (html("input", { type: "file", multiple: true, hidden: true, accept }));
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // So that the same file can be chosen again.
    onfiles(files);
  };
  return [html("button.button", { type: "button", onclick: () => input.click() }, label), input];
}
