// The screen on which a recording is read and checked. With none open, it says how to make one.

import { button, html, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { failureView } from "../shell/notices.js";
import { opened, openRecording, recordingPanel } from "../shell/pictures.js";
import { styled } from "./checking.js";
import { Recording } from "./recording.js";

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} signal */
export async function show(root, _, signal) {
  await styled;
  if (signal.aborted) return;
  root.className = "recording";

  /** @param {File} file */
  function open(file) {
    openRecording(file);
    draw();
  }

  function cancel() {
    opened.recording?.close();
    location.replace("#home");
  }

  /** @param {unknown} [error] */
  function draw(error) {
    if (!opened.file) {
      redraw(root, [html("h1.spoken", tr("Recording")), !!error && failureView(error), recordingPanel(open)]);
      return;
    }
    opened.recording ??= new Recording(opened.file, draw);
    opened.recording.onfailure = draw;
    const header = html("header.top", html("h1", opened.file.name), button("cancel", tr("Cancel"), cancel));
    redraw(root, html("section.panel", header, opened.recording.view));
  }

  /** The browser would leave the page to play the file. @param {DragEvent} event */
  function ondrop(event) {
    event.preventDefault();
    if (!opened.file && event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
  }

  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", ondrop, { signal });
  draw();
}
