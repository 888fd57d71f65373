// Whether the static site works offline yet, and whether a new version of it is waiting.

import { button, html, redraw } from "../common/dom.js";
import { tr } from "../common/language.js";
import { onOffline } from "../transport.js";

const WORDS = {
  whole: tr("This site now works offline."),
  storing: tr("Getting ready to work offline…"),
  cut: tr("This site does not work offline yet. It will finish downloading when the connection allows."),
  full: tr("This site does not work offline, because this device's storage is full."),
  forbidden: tr("This site cannot work offline in this browser."),
};

/** It stays empty in the installed app. @param {AbortSignal} signal */
export function offlineView(signal) {
  const view = html("div.offline", { role: "status" });
  const updateView = () =>
    html(
      "div.buttons",
      html("strong", tr("A new version is ready.")),
      button("update", tr("Update"), () => location.reload()),
    );
  onOffline(({ copy, update }) => redraw(view, update ? updateView() : html("p.note", WORDS[copy])), signal);
  return view;
}
