// Files on their way between the player's device and Python, which carries their bytes in base64.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { openDialog } from "../shell/dialog.js";
import { toast } from "../shell/notices.js";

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

/**
 * Give the player a file: by the share sheet where there is one, since a download often fails in an installed app.
 * @param {{name: string, data: string}} sent
 * @param {AbortSignal} signal
 * @param {() => unknown} [ondelivered] Not called if the player cancels.
 */
export async function deliver({ name, data }, signal, ondelivered) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], name, { type: name.endsWith(".zip") ? "application/zip" : "text/plain" });

  function download() {
    const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
    return ondelivered?.();
  }

  /**
   * @param {boolean} justTapped A browser opens the sheet only soon after a tap, and an export can take longer.
   * @returns {Promise<unknown>}
   */
  async function share(justTapped) {
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") {
        return toast(tr("The file was not saved."), { label: tr("Download it"), run: download });
      }
      if (justTapped) return download(); // Some browsers share only certain types of file.
      const content = html("p", tr("Choose where to keep it."));
      return openDialog({
        title: tr("Your file is ready"),
        content,
        action: tr("Save"),
        submit: () => share(true),
        signal,
      });
    }
    return ondelivered?.();
  }

  return navigator.canShare?.({ files: [file] }) ? share(Boolean(navigator.userActivation?.isActive)) : download();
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
