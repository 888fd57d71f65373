// What lies on the felt: a hand in its melds, and piles.

import { card } from "./cards.js";
import { html } from "./dom.js";
import { tr } from "./language.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Hand
 * @property {{cards: string[], name: string}[]} melds
 * @property {string[]} loose
 * @property {number | null} deadwood Null while the hand is not whole.
 */

/** @param {Hand} hand */
export const cardsIn = ({ melds, loose }) => [...melds.flatMap((meld) => meld.cards), ...loose];

/**
 * @param {Hand} hand
 * @param {(code: string) => Element} [slot]
 */
export function handView({ melds, loose, deadwood }, slot = (code) => cardSlot(card(code))) {
  /** @type {(codes: string[], name: string) => HTMLElement} */
  const group = (codes, name) =>
    html(
      "div.group",
      html("div.fan", { style: { "--count": codes.length } }, codes.map(slot)),
      html("span.caption", name),
    );
  return html(
    "div.hand",
    melds.map((meld) => group(meld.cards, meld.name)),
    loose.length > 0 && group(loose, deadwood === null ? tr("Your hand") : tr("Deadwood {count}", { count: deadwood })),
  );
}

/**
 * A card's place on the felt, with `tags` above it and a word such as "Drawn" at its foot. `onclick` makes it a button.
 * @param {Element} drawing
 * @param {{key?: string, onclick?: () => unknown, raised?: boolean, tags?: Child, fresh?: string | false}} [extras]
 */
export function cardSlot(drawing, { key, onclick, raised, tags, fresh } = {}) {
  return html(
    onclick ? "button.slot" : "span.slot",
    { type: onclick && "button", "data-key": key, class: raised && "raised", onclick },
    drawing,
    tags && html("span.tags", tags),
    fresh && html("span.tag.drawn", fresh),
  );
}

/**
 * @param {Child} content
 * @param {string} name
 */
export const pile = (content, name) => html("div.pile", content, html("span.caption", name));
