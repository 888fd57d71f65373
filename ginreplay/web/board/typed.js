// A position in words, to copy or to type.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { positionAddress } from "./addresses.js";

const EXAMPLE = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd";

/**
 * Made once for each address, so that what is being typed outlasts a redraw.
 * @param {string} position
 */
export function typedPanel(position) {
  const attributes = { "data-key": "typed", value: position, placeholder: EXAMPLE, required: true };
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const field = /** @type {HTMLInputElement} */ (html("input.field", { id: "typed" }, attributes, plain));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    // A phone's keyboard turns two hyphens into a dash.
    location.hash = positionAddress(field.value.trim().replace(/(^|\s)[—–](?=[a-z])/g, "$1--"));
  };
  const form = html(
    "form",
    { onsubmit },
    html("label.note", { for: "typed" }, tr("The hand, then --discards and the cards gone")),
    field,
    html("button.button", { "data-key": "open" }, tr("Open")),
  );
  return html("details.panel.typed", html("summary", tr("Type or paste a position")), form);
}
