// The small forms of a game in progress.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { labelled, openDialog } from "../shell/dialog.js";

/**
 * @param {string} title @param {[number, number] | null} score
 * @param {(score: {player: number, joker: number}) => void} save @param {AbortSignal} signal
 */
export function askForScore(title, score, save, signal) {
  /** @type {(label: string, name: string, value: number | undefined) => HTMLElement} */
  const field = (label, name, value) =>
    labelled(
      label,
      html(
        "input.field",
        { name, value, type: "number", min: 0, max: 9999, required: true, inputmode: "numeric" },
        { onfocus: (event) => event.target.select() },
      ),
    );
  openDialog({
    title,
    content: html("div.pair", field(tr("You"), "player", score?.[0]), field(tr("The Joker"), "joker", score?.[1])),
    action: tr("Set the score"),
    submit: (fields) => save({ player: Number(fields.get("player")), joker: Number(fields.get("joker")) }),
    signal,
  });
}

/** @param {string} title @param {string} note @param {(text: string) => void} save @param {AbortSignal} signal */
export function askForNote(title, note, save, signal) {
  openDialog({
    title,
    content: labelled(tr("Your note"), html("input.field", { name: "note", value: note, autocomplete: "off" })),
    action: tr("Save the note"),
    submit: (fields) => save(`${fields.get("note")}`),
    signal,
  });
}

/** @param {({label: string, run: () => unknown} | false | null)[]} choices @param {AbortSignal} signal */
export function openMenu(choices, signal) {
  /** @param {{label: string, run: () => unknown}} choice */
  const item = ({ label, run }) =>
    html(
      "button.button",
      {
        onclick: () => {
          menu.close();
          run();
        },
      },
      label,
    );
  const items = [...choices.filter((choice) => !!choice), { label: tr("Close"), run: () => {} }].map(item);
  const menu = /** @type {HTMLDialogElement} */ (html("dialog.panel.form.menu", { "aria-label": tr("More") }, items));
  menu.onclose = () => menu.remove();
  signal.addEventListener("abort", () => menu.close());
  document.body.append(menu);
  menu.showModal();
}
