// The player's own notes on a turn, and the form that writes one.

import { button, html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { isComposing } from "../common/typing.js";

/** @import { Reader } from "./reader.js" */
/** @import { Step } from "./steps.js" */

/** A note belongs to a turn, so the choice of the upcard and the discard after it share one. @param {Step} step */
const notesOn = ({ chapter, decision }) =>
  chapter.round.notes.filter(({ turn }) => turn === decision?.turn).map(({ text }) => text);

/**
 * @param {Step} step
 * @param {Reader} reader
 */
export function noteButton(step, { settings, drafts, controls }) {
  const { id, decision } = step;
  if (!settings.onnote || !decision || drafts.has(id)) return null;
  const text = notesOn(step).join("; ");
  return button("note", text ? tr("Edit the note") : tr("Add a note"), () => {
    drafts.set(id, { text });
    controls.draw("note-text");
  });
}

/**
 * @param {Step} step
 * @param {Reader} reader
 */
export function notesPanel(step, { settings, drafts, controls }) {
  const draft = drafts.get(step.id);
  const notes = notesOn(step);
  if (!draft) {
    const quoted = notes.map((note) => html("p", html("q", note)));
    return notes.length > 0 && html("section.panel.own-note", html("h2.note", tr("Your note")), quoted);
  }
  const close = () => {
    drafts.delete(step.id);
    controls.draw("note");
  };
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (draft.saving) return;
    Object.assign(draft, { saving: true, failure: "" });
    controls.draw();
    try {
      await settings.onnote?.(step, draft.text.trim());
      close();
    } catch (error) {
      Object.assign(draft, { saving: false, failure: error instanceof Error ? error.message : `${error}` });
      controls.draw("note-text");
    }
  };
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    draft.text = target.value;
  };
  return html(
    "form.panel.own-note",
    {
      onsubmit,
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && !isComposing(event) && close(),
    },
    html(
      "label",
      html("span.note", tr("Your note on this turn. It is saved with the game.")),
      html("input.field", { "data-key": "note-text", value: draft.text, autocomplete: "off", oninput }),
    ),
    draft.failure &&
      html("p.refusal", { role: "alert" }, tr("The note was not saved: {cause}", { cause: draft.failure })),
    html(
      "div.buttons",
      html("button.button.primary", { "data-key": "note-save" }, draft.saving ? tr("Saving…") : tr("Save")),
      button("note-cancel", tr("Cancel"), close),
    ),
  );
}
