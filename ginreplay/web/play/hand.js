// The hand in Play: melds, then loose cards in the order that the player has chosen. A row never wraps.

import { RANKS, SUITS } from "../common/cards.js";
import { html } from "../common/dom.js";
import { tr } from "../common/language.js";

/** @import { Cards } from "#python" */
/** @typedef {{cards: string[], kind: "meld" | "draw" | "odd", name?: string}} Group */

/** @type {Record<string, string>} */
export const ORDERS = { draws: tr("By draws"), suit: tr("By suit"), rank: tr("By rank") };

/** @param {Cards["hand"]} hand @param {string[][]} draws @param {string} order @returns {[Group[], Group[]]} */
export function rowsOf({ melds, loose }, draws, order) {
  const byRank = loose.toSorted((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
  /** @type {Group[]} */
  let groups = [{ cards: byRank, kind: "odd" }];
  if (order === "suit") {
    groups = Object.keys(SUITS).map((suit) => ({ cards: byRank.filter((code) => code[1] === suit), kind: "odd" }));
  } else if (order === "draws") {
    groups = draws.map((cards) => ({ cards, kind: "draw", name: tr("One card from a meld") }));
    groups.push({ cards: byRank.filter((code) => !draws.flat().includes(code)), kind: "odd" });
  }
  return [melds.map((meld) => ({ ...meld, kind: "meld" })), groups.filter(({ cards }) => cards.length)];
}

/** The styles space the cards by these counts. @param {Group[]} groups */
const countsOf = (groups, prefix = "-") => ({
  [`${prefix}-cards`]: groups.flatMap(({ cards }) => cards).length,
  [`${prefix}-groups`]: groups.length,
});

/** @param {[Group[], Group[]]} rows @param {(code: string) => Element} slot */
export function heldView(rows, slot) {
  /** @param {Group} group */
  const groupView = ({ cards, kind, name }) =>
    html("div.bunch", { class: kind, role: name && "group", "aria-label": name }, cards.map(slot));
  /** @type {(groups: Group[], empty: string) => HTMLElement} */
  const rowView = (groups, empty) =>
    html(
      "div.hand-row",
      { style: countsOf(groups, "--row") },
      groups.length ? groups.map(groupView) : html("p.vacant", empty),
    );
  const [melds, loose] = rows;
  return html(
    "div.holding",
    html(
      "div.hand",
      { style: countsOf(rows.flat()) },
      rowView(melds, tr("Your melds go here")),
      rowView(loose, tr("No loose cards")),
    ),
  );
}
