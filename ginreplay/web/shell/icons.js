// Line drawings on a square of 24.

import { svg } from "../common/dom.js";

const PATHS = {
  download: "M12 4V15M7 10.5 12 15.5 17 10.5M5 20H19",
  remove: "M4.5 7H19.5M9.5 7V4H14.5V7M6.5 7 7.5 20H16.5L17.5 7M10.5 11V16M13.5 11V16",
  next: "M5 12H19M13 6 19 12 13 18",
  undo: "M9 5 4 10 9 15M4 10H14.5A5 5 0 0 1 14.5 20H11",
  more: "M4 7H20M4 12H20M4 17H20",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
