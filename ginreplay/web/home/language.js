// The switch between languages.

import { html } from "../common/dom.js";
import { language, tr, wanted } from "../common/language.js";
import { LANGUAGES } from "../common/languages.js";
import { remember } from "../common/memory.js";

/** Labels are translated as their modules load, so a change needs a reload. @param {string} code */
function choose(code) {
  remember("language", code);
  location.reload();
}

export function languageView() {
  const buttons = Object.entries(LANGUAGES).map(([code, { name }]) =>
    html(
      "button",
      { type: "button", lang: code, "aria-pressed": code === language, onclick: () => choose(code) },
      name,
    ),
  );
  const credit = tr("This translation is by NAME.", { context: "who translated this, and who has checked it" });
  const missing = tr("{language} could not be downloaded. Check the connection, and try again.", {
    language: LANGUAGES[wanted].name,
  });
  return html(
    "div.panel.languages",
    html("div.tabs", { role: "group", "aria-label": tr("Language") }, buttons),
    language !== "en" && html("p.note", credit),
    language !== wanted && html("p.note", missing),
  );
}
