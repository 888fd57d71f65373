// Asking for a move before the answer shows. Nothing here may depend on which move is best.

import { button, html, prose } from "./dom.js";
import { movesAt } from "./felt.js";
import { tr } from "./language.js";

/** @import { Child } from "./dom.js" */
/** @import { Slots } from "./felt.js" */

/** @typedef {{action: string, card?: string | null, label: string}} Choice */

/**
 * @template {Choice} Move
 * @typedef {object} Question
 * @property {Move[]} moves
 * @property {string | null} holding The card picked, while it is still open whether to knock on it.
 * @property {(code: string) => unknown} onhold
 * @property {(move: Move) => unknown} onpick
 */

/**
 * @template {Choice} Move
 * @param {Question<Move>} question
 * @returns {Slots}
 */
export const questionSlots =
  ({ moves, holding, onhold, onpick }) =>
  (key) => {
    const fitting = movesAt(moves, key);
    if (!fitting.length) return {};
    return { raised: key === holding, onclick: () => (fitting.length > 1 ? onhold(key) : onpick(fitting[0])) };
  };

/**
 * @template {Choice} Move
 * @param {Question<Move>} question
 * @param {Child} others More buttons.
 */
export function questionPanel({ moves, holding, onpick }, others) {
  // In an order of their own, because the moves may come best first.
  const offered = moves
    .filter((move) => !move.card || move.card === holding)
    .sort((one, other) => one.action.localeCompare(other.action));
  return html(
    "section.panel.question",
    { tabindex: -1, "data-key": "question" },
    html("h2", questionWords(offered)),
    html(
      "div.buttons",
      offered.map((move) => button(`pick-${move.action}`, prose(move.label), () => onpick(move))),
      others,
    ),
  );
}

/** @param {Choice[]} offered */
function questionWords(offered) {
  if (!offered.length) return tr("Tap the card that you would throw");
  return offered.some((move) => move.action === "take") ? tr("Take the upcard, or draw?") : tr("Knock, or play on?");
}
