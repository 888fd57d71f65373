// What can go wrong in the worker, in the player's words. The worker sends only the name.

import { tr } from "./common/language.js";

export const TROUBLES = {
  download: tr("Part of ginreplay could not be downloaded. Check the connection, and try again."),
  tooOld: tr(
    "This browser is too old to run ginreplay, or has too little memory. Update it, or open this page in a current Chrome, Edge, Firefox or Safari.",
  ),
  crashed: tr("ginreplay stopped, and your games are safe."),
  forbidden: tr(
    "This browser does not let the site store anything, so games cannot be saved. Allow this site's data, or leave private browsing. The board and the sample review still work.",
  ),
  lost: tr("The site has lost its connection to this browser's storage, where your games are. Reload the page."),
  full: tr("Not saved: this device's storage is full. Free some space on it, and try again. Export still works."),
  newer: tr("Your games were saved by a newer version of this site. Close its other tabs, and reload this one."),
};
