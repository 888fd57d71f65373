// The board: a position being set up, or one with every move's value. The address says which.

import { html } from "../common/dom.js";
import { keepScroll } from "../common/scrolling.js";
import { acceptScreenshots } from "../shell/pictures.js";
import { positionIn, setUpAsSeen, setupIn } from "./addresses.js";
import { showAnalysis } from "./analysis.js";
import { Board } from "./board.js";
import { showEditor } from "./editor.js";

/**
 * @param {HTMLElement} root
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export function show(root, argument, signal) {
  const board = new Board(keepScroll(signal), acceptScreenshots({ fill: setUpAsSeen }, signal));
  const view = html("div.board");
  let leave = new AbortController();

  /** @param {string} newer */
  function follow(newer) {
    leave.abort();
    leave = new AbortController();
    const position = location.hash.startsWith("#position=") ? positionIn(newer).trim() : "";
    if (position) showAnalysis(view, position, board, leave.signal);
    else showEditor(view, setupIn(newer), board, leave.signal);
  }

  signal.addEventListener("abort", () => leave.abort());
  root.append(view);
  follow(argument);
  return follow;
}
