// A log as text, pasted or being mended. It is saved only once it has no error.

import { html, prose } from "../common/dom.js";
import { tr } from "../common/language.js";
import { addressOf } from "../shell/addresses.js";
import { labelled, openDialog } from "../shell/dialog.js";
import { asSentence, failureView, toast } from "../shell/notices.js";
import { ask } from "../shell/requests.js";

/** @import { Typo } from "#python" */

const EXAMPLE = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\ntake 9h discard 8s\n…";

/** What was typed and not saved, so that Cancel or Back does not lose it. */
let unsaved = "";

/** @param {AbortSignal} signal */
export function pasteLog(signal, text = unsaved) {
  const field = openEditor(tr("Paste a log"), { text, typos: [] }, {}, signal);
  unsaved = text;
  field.oninput = () => {
    unsaved = field.value;
  };
}

/** @param {string} game @param {AbortSignal} signal */
export async function editLog(game, signal) {
  const log = await ask("games/text", { game });
  if (!signal.aborted) openEditor(tr("Edit the log"), log, { game, version: log.version }, signal);
}

/**
 * @param {string} title
 * @param {{text: string, typos: Typo[]}} log
 * @param {{game?: string, version?: string}} replaces
 * @param {AbortSignal} signal
 */
function openEditor(title, { text, typos }, replaces, signal) {
  const trouble = html("div");
  const field = /** @type {HTMLTextAreaElement} */ (
    html("textarea.field.log", { rows: 9, required: true, placeholder: EXAMPLE, autocapitalize: "none" }, text)
  );
  field.spellcheck = false;

  /** @param {Typo[]} typos */
  function showTypos(typos) {
    trouble.replaceChildren(html("div.typos", { role: "alert" }, typos.map(typoView)));
    if (typos[0].line) selectLine(field, typos[0].line);
  }

  async function submit() {
    try {
      const reply = await ask("games/paste", { text: field.value, ...replaces });
      if ("typos" in reply) {
        showTypos(reply.typos);
        return false;
      }
      if (!replaces.game) unsaved = "";
      if (reply.message) toast(reply.message);
      if (!signal.aborted) location.hash = addressOf("review", reply.game);
      return true;
    } catch (error) {
      trouble.replaceChildren(failureView(error));
      return false;
    }
  }

  const content = [trouble, labelled(tr("A game as text, CSV or JSON"), field)];
  openDialog({ title, content, action: tr("Save and review"), submit, signal });
  if (typos.length) showTypos(typos);
  return field;
}

/** @param {Typo} typo */
function typoView({ line, message, mend }) {
  const place = line && [html("strong", tr("Line {line}:", { line })), " "];
  return html("p", place, prose(asSentence(message)), " ", prose(asSentence(mend)));
}

/** @param {HTMLTextAreaElement} field @param {number} line Counted from 1. */
function selectLine(field, line) {
  const whole = field.value;
  const lines = whole.split("\n");
  const above = lines.slice(0, line).join("\n");
  // A selection does not scroll into view, so find its height from the text down to it.
  field.value = above;
  const bottom = field.scrollHeight;
  field.value = whole;
  field.focus();
  field.setSelectionRange(above.length - (lines[line - 1]?.length ?? 0), above.length);
  field.scrollTop = bottom - field.clientHeight;
}
