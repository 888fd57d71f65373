// The ways in for recordings and screenshots. All that reads them is in video/, which is fetched at its first use.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { toast } from "./notices.js";

/** @import { LastSeen } from "#python" */
/** @import { Recording } from "../video/recording.js" */

/** @param {File} file */
export const isVideo = ({ type, name }) => type.startsWith("video/") || /\.(mp4|m4v|mov|webm)$/i.test(name);

/** @param {File} file */
export const isImage = ({ type, name }) => type.startsWith("image/") || /\.(png|jpe?g|webp|heic)$/i.test(name);

/**
 * The recording that is open. It outlasts its screen, so that Back loses nothing.
 * @type {{file?: File, recording?: Recording}}
 */
export const opened = {};

/** @param {File} file */
export function openRecording(file) {
  opened.recording?.close();
  opened.file = file;
  location.hash = "#video";
}

// It stays in the page, since iOS tells nothing to an input that is not there.
const chooser = /** @type {HTMLInputElement} */ (html("input", { type: "file", hidden: true }));

/** @param {string} accept @param {(file: File) => unknown} take */
function choose(accept, take) {
  chooser.accept = accept;
  chooser.value = "";
  chooser.onchange = () => chooser.files?.[0] && take(chooser.files[0]);
  document.body.append(chooser);
  chooser.click();
}

/**
 * @typedef {object} Use
 * @property {(seen: LastSeen) => unknown} fill
 * @property {() => boolean} [midRound] Whether the picture is known not to show a deal.
 */

/** @param {File} file @param {Use} use @param {AbortSignal} signal */
export function readScreenshot(file, use, signal) {
  import("../video/screenshot.js").then(
    ({ openScreenshot }) => openScreenshot(file, use, signal),
    () => toast(tr("The reader of screenshots could not be loaded. Check the connection, and reload the page.")),
  );
}

/**
 * Take a screenshot that is pasted or dropped. Returns what a button calls to pick one.
 * @param {Use} use @param {AbortSignal} signal
 */
export function acceptScreenshots(use, signal) {
  /** @param {Event} event @param {DataTransfer | null} data */
  function take(event, data) {
    const file = [...(data?.files ?? [])].find(isImage);
    if (file || (event.type === "drop" && data?.files.length)) event.preventDefault(); // Or the browser opens the file.
    if (file && !document.querySelector("dialog")) readScreenshot(file, use, signal);
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  return () => choose("image/*", (file) => readScreenshot(file, use, signal));
}

/** @param {(file: File) => unknown} take */
export function recordingPanel(take) {
  /** @type {(device: string, steps: string) => HTMLElement} */
  const line = (device, steps) => html("li", html("strong", device), " ", steps);
  const open = { type: "button", onclick: () => choose("video/*,.mp4,.mov,.webm", take) };
  return html(
    "section.panel.advice-panel.how-to-record",
    html("h2", tr("Record a game that you play elsewhere")),
    html(
      "ul",
      line(tr("iPhone:"), tr("tap Screen Recording in Control Centre.")),
      line(tr("Android:"), tr("tap Screen record in Quick Settings.")),
      line(tr("Laptop:"), tr("press Shift+⌘+5 on a Mac, or Win+Shift+R on Windows.")),
    ),
    html(
      "div.buttons",
      opened.file && html("a.button.primary", { href: "#video" }, tr("Go on with the recording")),
      html("button.button", open, tr("Open a recording")),
    ),
    html("p.note", tr("MP4, MOV or WebM, up to 3 hours. It never leaves this device.")),
  );
}
