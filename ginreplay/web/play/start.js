// Before a match: its rules, its seed and the tutor.

import { html } from "../common/dom.js";
import { labelled } from "../shell/dialog.js";
import { failureView } from "../shell/notices.js";

/**
 * @param {Record<string, string>} presets
 * @param {(rules: string, seed: string | null, tutor: boolean) => Promise<unknown>} start
 */
export function startView(presets, start) {
  const trouble = html("div");
  const deal = /** @type {HTMLButtonElement} */ (html("button.button.primary", "Deal"));

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    deal.disabled = true;
    try {
      await start(`${fields.get("rules")}`, `${fields.get("seed")}` || null, fields.has("tutor"));
    } catch (error) {
      trouble.replaceChildren(failureView(error));
      deal.disabled = false;
    }
  }

  /** @type {(input: HTMLElement, title: string, text: string) => HTMLElement} */
  const option = (input, title, text) => html("label.choice", input, html("strong", title), html("span.note", text));
  const rules = Object.entries(presets).map(([name, words], index) =>
    option(html("input", { type: "radio", name: "rules", value: name, checked: index === 0 }), name, words),
  );
  const seed = html("input.field", {
    name: "seed",
    inputmode: "numeric",
    pattern: "[0-9]{1,19}",
    title: "A whole number",
    placeholder: "Any",
    autocomplete: "off",
  });
  return html(
    "section.panel.form.new-match",
    html(
      "form",
      { onsubmit },
      html("h1", "Play a match"),
      html("fieldset", html("legend", "Rules ", html("a.link", { href: "#rules" }, "(read them)")), rules),
      option(
        html("input", { type: "checkbox", name: "tutor" }),
        "Tutor",
        "Holds back a costly move. Turns with a tutor or a hint are left out of your skill figures.",
      ),
      labelled("Seed: the same one gives the same deals", seed),
      trouble,
      deal,
    ),
  );
}
