// A screenshot is a recording of one frame. It is read in a dialog, over the screen that it fills in.

import { button, html, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { failureView, progressView } from "../shell/notices.js";
import { Failure } from "../shell/requests.js";
import { check, styled } from "./checking.js";
import { frameSize, watch } from "./watching.js";

/** @import { Query } from "#python" */
/** @import { Use } from "../shell/pictures.js" */

/** @param {File} file @param {Use} use @param {AbortSignal} leaving */
export async function openScreenshot(file, { fill, midRound }, leaving) {
  await styled;
  if (leaving.aborted || document.querySelector("dialog")) return;
  const closing = new AbortController();
  const stage = html("div.stage", progressView(tr("Reading the screenshot…")));
  const cancel = button("cancel", tr("Cancel"), () => dialog.close());
  const header = html("header.top", html("h2", tr("Screenshot")), cancel);
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog.panel.form.recording", { "aria-label": tr("Screenshot") }, header, stage)
  );
  dialog.onclose = () => {
    closing.abort();
    dialog.remove();
  };
  leaving.addEventListener("abort", () => dialog.close(), { signal: closing.signal });
  document.body.append(dialog);
  dialog.showModal();

  /** @param {Query} query */
  const known = ({ kind, choices }) => (kind === "start" && (choices.length < 2 || midRound?.()) ? "late" : undefined);
  try {
    const image = await createImageBitmap(file).catch(() => {
      const message = tr("This browser cannot open {name} as a picture.", { name: file.name });
      throw new Failure({ kind: "refused", message });
    });
    const size = { ...frameSize(image.width, image.height), seconds: 0 };
    const recording = await watch(image, size, () => [0], closing.signal);
    const seen = await check(stage, recording, { ...size, at: async () => image }, closing.signal, known);
    dialog.close();
    fill(seen);
  } catch (error) {
    redraw(stage, failureView(error));
  }
}
