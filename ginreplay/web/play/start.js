// Before a match: its rules, its deal number and the tutor.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { rewriteHistory } from "../common/scrolling.js";
import { labelled } from "../shell/dialog.js";
import { failureView } from "../shell/notices.js";
import { dayAddress, today } from "./addresses.js";

/**
 * @param {import("#python").RulesOffered[]} presets
 * @param {URLSearchParams} link What a friend's link asks for.
 * @param {(rules: string, seed: string | null, tutor: boolean) => Promise<unknown>} start
 */
export function startView(presets, link, start) {
  const linked = presets.find(({ name }) => name === link.get("rules")) ?? presets[0];
  /** @type {Record<string, string>} What was filled in is kept with this entry of the history, for Back and reloads. */
  const filled = history.state?.filled ?? { rules: linked.name, seed: link.get("deal") };
  /** @param {{currentTarget: HTMLFormElement}} event */
  const oninput = ({ currentTarget }) => rewriteHistory({ filled: Object.fromEntries(new FormData(currentTarget)) });
  const trouble = html("div");
  const deal = /** @type {HTMLButtonElement} */ (html("button.button.primary", tr("Deal")));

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
  const rules = presets.map(({ name, label, words }) =>
    option(html("input", { type: "radio", name: "rules", value: name, checked: name === filled.rules }), label, words),
  );
  const seed = html("input.field", {
    name: "seed",
    value: filled.seed,
    inputmode: "numeric",
    pattern: "[0-9]{1,19}",
    title: tr("A whole number"),
    placeholder: tr("Any"),
    autocomplete: "off",
  });
  return html(
    "section.panel.form.new-match",
    html(
      "form",
      { onsubmit, oninput },
      html("h1", tr("Play a match")),
      html("p", tr("You score against the Joker, and the engine plays the same cards. Can you beat its total?")),
      html("fieldset", html("legend", tr("Rules"), " ", html("a.link", { href: "#rules" }, tr("(read them)"))), rules),
      option(
        html("input", { type: "checkbox", name: "tutor", checked: "tutor" in filled }),
        tr("Tutor"),
        tr("Holds back a costly move. Turns with a tutor or a hint are left out of your skill figures."),
      ),
      labelled(tr("Deal number: the same one gives a friend the same cards"), seed),
      trouble,
      deal,
      html("a.button", { href: dayAddress(today()) }, tr("Or play today's deal")),
    ),
  );
}
