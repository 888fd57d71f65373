// Keeping the games safe. On the site the browser has the only copy, and Safari clears it after a week away.

import { button, html } from "../common/dom.js";
import { tr, trn } from "../common/language.js";
import { recall, remember } from "../common/memory.js";
import { where } from "../transport.js";

/** @import { Child } from "../common/dom.js" */

const ADVICE_HIDDEN = "install-advice-hidden";
// An iPad's browser says that it is a Mac's, but no Mac has a touch screen.
const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
const isInstalled = Reflect.get(navigator, "standalone") === true;

/** @param {number} count Games that no export holds as they now are. @param {() => unknown} backUp */
export function backupView(count, backUp) {
  const words = trn("{count} game is in no backup yet.", "{count} games are in no backup yet.", count);
  return (
    count > 0 &&
    html("div.backup", { class: where.site && "panel" }, html("p", words), button("back-up", tr("Back up"), backUp))
  );
}

/**
 * On iOS, an app on the home screen keeps its storage, but does not share Safari's. So it starts with no games.
 * @param {boolean} hasGames
 * @param {{backUp: () => unknown, importButton: (label: string) => Child, redraw: () => void}} actions
 */
export function installView(hasGames, { backUp, importButton, redraw }) {
  if (!where.site || !isIos || recall(ADVICE_HIDDEN) || (isInstalled && hasGames)) return null;
  const hide = button("hide-advice", tr("Hide this"), () => {
    remember(ADVICE_HIDDEN, "yes");
    redraw();
  });
  /** @type {(title: string, why: string, steps: string[], action: Child) => HTMLElement} */
  const advice = (title, why, steps, action) =>
    html(
      "section.panel.advice-panel",
      html("h2", title),
      html("p", why),
      html(
        "ol",
        steps.map((step) => html("li", step)),
      ),
      html("div.buttons", action, hide),
    );
  const bringIn = tr("Bring in my games");
  if (isInstalled) {
    const steps = [
      tr("Open this site in your browser, and tap “Export everything”."),
      tr("Come back here, tap “{button}” and choose that file.", { button: bringIn }),
    ];
    const why = tr("This app has its own storage, so games that you played in the browser are not here yet.");
    return advice(tr("Played here before?"), why, steps, importButton(bringIn));
  }
  const why = tr("After a week away, your browser may clear your games. On the Home Screen they are kept.");
  const install = tr("Tap the browser's Share button, then “Add to Home Screen”.");
  if (!hasGames) return advice(tr("Install this first"), why, [install, tr("Open it from there, and play.")], null);
  const save = tr("Save my games");
  const steps = [
    tr("Tap “{button}”, and save the file.", { button: save }),
    install,
    tr("Open it from there, tap “{button}” and choose that file.", { button: bringIn }),
  ];
  return advice(tr("Move your games to the Home Screen"), why, steps, button("carry-over", save, backUp));
}
