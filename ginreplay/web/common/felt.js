// A position on the card table: the piles, and the hand in its melds.

import { card, cardBack, jokerCard } from "./cards.js";
import { html } from "./dom.js";
import { tr, trn } from "./language.js";
import { cardSlot, handView, pile } from "./table.js";

/** @import { Child } from "./dom.js" */
/** @import { PositionJson } from "#python" */

/**
 * What a card on the felt does and says. Its key is its code, or "take" for the upcard, or "draw" for the stock.
 * @typedef {(key: string) => {onclick?: () => unknown, raised?: boolean, tags?: Child}} Slots
 */

/**
 * @typedef {object} Felt
 * @property {PositionJson} position
 * @property {string} eyebrow
 * @property {string} title
 * @property {(string | null | false)[]} [facts] Shown after the score and the jokers.
 * @property {string | null} [score] If not the position's own.
 * @property {string | null} [drawn] The card that has just come into the hand.
 * @property {boolean} [endedByJoker] A round's last position is the one before the joker that ended it.
 * @property {Slots} [slots]
 */

/** @param {Felt} felt */
export function feltView(felt) {
  const { position, eyebrow, title, facts = [], score = position.shown.score, drawn, endedByJoker, slots } = felt;
  const lastJoker = endedByJoker ? 1 : 0;
  /** @type {(key: string, drawing: Element) => HTMLElement} */
  const slot = (key, drawing) =>
    cardSlot(drawing, { key, fresh: key === drawn && (position.taken ? tr("Taken") : tr("Drawn")), ...slots?.(key) });
  const jokers = trn("{count} joker left", "{count} jokers left", position.shown.jokers_left - lastJoker);
  const line = [score && tr("Score {score}", { score }), jokers, ...facts]
    .filter(Boolean)
    .map((fact, index) => [index > 0 && " · ", html("span.fact", fact)]);
  const lastGone = position.discards.at(-1);
  const piles = html(
    "div.piles",
    position.jokers_drawn > 0 && pile(jokerCard(), tr("1st joker")),
    endedByJoker && pile(jokerCard(), tr("2nd joker")),
    position.shown.gone > 0 &&
      pile(lastGone ? card(lastGone) : cardBack(tr("forgotten")), tr("Gone {count}", { count: position.shown.gone })),
    position.upcard && pile(slot("take", card(position.upcard)), tr("Upcard")),
    pile(
      slot("draw", cardBack()),
      tr("Stock {count}", { count: position.stock === null ? "?" : position.stock - lastJoker }),
    ),
  );
  return html(
    "section.felt",
    html("header", html("div", html("p.eyebrow", eyebrow), html("h1", title), html("p.facts", line)), piles),
    handView(position.shown, (code) => slot(code, card(code))),
  );
}

/**
 * The moves that a card on the felt stands for.
 * @template {{action: string, card?: string | null}} Move
 * @param {Move[]} moves
 * @param {string} key
 */
export const movesAt = (moves, key) => moves.filter((move) => (move.card ?? move.action) === key);
