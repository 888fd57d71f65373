// The rules on one screen.

import { html, redraw } from "../common/dom.js";
import { progressView } from "../shell/notices.js";
import { ask } from "../shell/requests.js";

/** @param {HTMLElement} root */
export async function show(root) {
  root.append(progressView("Loading the rules…"));
  /** @type {{presets: Record<string, Record<string, string>>}} */
  const { presets } = await ask("home/rules");

  /** @param {string} chosen */
  function draw(chosen) {
    /** @param {string} name */
    const choice = (name) =>
      html("button.button", { "data-key": name, "aria-pressed": name === chosen, onclick: () => draw(name) }, name);
    const lessons = Object.entries(presets[chosen]).map(([title, text]) => [html("dt", title), html("dd", text)]);
    const view = html(
      "section.panel.lessons",
      html("header", html("h1", "The rules"), html("div.buttons", Object.keys(presets).map(choice))),
      html("dl", lessons),
      html("p.note", "Neither set of rules has been checked against Board Game Arena itself."),
      html("a.button.primary", { href: "#play=new" }, "Play a match"),
    );
    redraw(root, view);
  }
  draw(Object.keys(presets)[0]);
}
