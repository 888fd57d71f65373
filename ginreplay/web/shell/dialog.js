import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { isComposing } from "../common/typing.js";

/** @import { Child } from "../common/dom.js" */

/**
 * Show a form over the screen. It closes on Cancel, on Escape, on leaving the screen, and once `submit` has succeeded.
 * @param {object} dialog
 * @param {string} dialog.title
 * @param {Child} dialog.content
 * @param {string} dialog.action The submit button's label.
 * @param {(fields: FormData) => unknown} dialog.submit Returns false to keep the form open.
 * @param {AbortSignal} dialog.signal
 */
export function openDialog({ title, content, action, submit, signal }) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (dialog.ariaBusy === "true") return;
    dialog.ariaBusy = "true";
    try {
      if ((await submit(new FormData(event.currentTarget))) !== false) dialog.close();
    } finally {
      dialog.ariaBusy = "false";
    }
  }
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && isComposing(event) && event.preventDefault();
  const buttons = html(
    "div.buttons",
    html("button.button", { type: "button", onclick: () => dialog.close() }, tr("Cancel")),
    html("button.button.primary", action),
  );
  const form = html("form", { onsubmit }, html("h2", title), content, buttons);
  const dialog = /** @type {HTMLDialogElement} */ (html("dialog.panel.form", { "aria-label": title, onkeydown }, form));
  dialog.onclose = () => dialog.remove();
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} label @param {Child} control */
export const labelled = (label, control) => html("label.labelled", html("span", label), control);
