// The rules on one screen.

import { html, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { progressView } from "../shell/notices.js";
import { ask } from "../shell/requests.js";

/** @import { PresetLessons } from "#python" */

/** @param {HTMLElement} root */
export async function show(root) {
  root.append(progressView(tr("Loading the rules…")));
  const { presets } = await ask("home/rules");

  /** @param {PresetLessons} chosen */
  function draw(chosen) {
    /** @param {PresetLessons} preset */
    const choice = (preset) =>
      html(
        "button.button",
        { "data-key": preset.label, "aria-pressed": preset === chosen, onclick: () => draw(preset) },
        preset.label,
      );
    const lessons = Object.entries(chosen.lessons).map(([title, text]) => [html("dt", title), html("dd", text)]);
    const view = html(
      "section.panel.lessons",
      html("header", html("h1", tr("The rules")), html("div.buttons", presets.map(choice))),
      html("dl", lessons),
      html("p.note", tr("Neither set of rules has been checked against Board Game Arena itself.")),
      html("a.button.primary", { href: "#play=new" }, tr("Play a match")),
    );
    redraw(root, view);
  }
  draw(presets[0]);
}
