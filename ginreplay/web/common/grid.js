// All 52 cards, a row to a suit: to read, or to pick from.

import { cardName, colourOf, JOKER, jokerIcon, RANKS, rankText, SUITS, suitIcon } from "./cards.js";
import { html } from "./dom.js";
import { tr } from "./language.js";

/** @import { Child, Style } from "./dom.js" */

/**
 * @typedef {object} Cell
 * @property {string} state Its classes, such as "live" or "gone".
 * @property {string} [text] A figure to show in place of the suit.
 * @property {string} [label] What a screen reader says after the card's name, if the state is not among the usual ones.
 * @property {boolean} [disabled] Only its look. `onpick` still hears the tap, as the grid may be behind the game.
 * @property {Style} [style]
 */

/**
 * @typedef {object} Grid
 * @property {(code: string) => Cell} cell
 * @property {(code: string) => unknown} [onpick] Makes each card a button.
 * @property {boolean} [joker] Adds a row for the joker.
 * @property {Child} [beside] Fills the rest of the joker's row.
 * @property {string} [label]
 */

/** @type {Record<string, string>} */
const STATES = {
  live: tr("live"),
  held: tr("held"),
  gone: tr("gone"),
  upcard: tr("upcard"),
  "meld-out": tr("makes a meld"),
  "gin-out": tr("gives gin"),
};

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/** The grid is one stop for the Tab key, at the card that last had the focus. */
let tabStop = "As";

/** @param {Grid} grid */
export function cardGrid(grid) {
  const { onpick, joker, beside, label = tr("All the cards") } = grid;
  if (tabStop === JOKER && onpick && !joker) tabStop = "As";
  /** @param {string} suit */
  const row = (suit) => [!onpick && suitIcon(suit), RANKS.map((rank) => cellView(rank + suit, grid))];
  return html(
    "div.grid",
    { role: "group", "aria-label": label, class: onpick && "picker", onkeydown: onpick && moveFocus },
    Object.keys(SUITS).map(row),
    joker && cellView(JOKER, grid),
    beside && html("div.beside", beside),
  );
}

/**
 * @param {string} code
 * @param {Grid} grid
 */
function cellView(code, { cell, onpick }) {
  const { state, text, label, disabled, style } = cell(code);
  const name = tr("{card}: {state}", { card: cardName(code), state: label ?? STATES[state.split(" ")[0]] });
  const attributes = { class: state, "data-card": code, "aria-label": name, style };
  const figure = text && html("span.figure", text);
  const face =
    code === JOKER
      ? [jokerIcon(), html("span.rank", tr("Joker")), figure]
      : [html("span.rank", rankText(code[0])), figure || (onpick && suitIcon(code[1]))];
  if (!onpick) return html("span.cell", attributes, { role: "img", title: name }, face);
  const control = {
    type: "button",
    class: code !== JOKER && colourOf(code[1]),
    "data-key": `card-${code}`,
    // Not `disabled`, which would drop the focus and block the arrow keys.
    "aria-disabled": disabled || null,
    tabindex: code === tabStop ? 0 : -1,
    onclick: () => onpick(code),
    onfocus: takeTabStop,
  };
  return html("button.cell", attributes, control, face);
}

/** @param {{currentTarget: HTMLElement}} event */
function takeTabStop({ currentTarget: cell }) {
  cell.parentElement?.querySelector(".cell[tabindex='0']")?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  tabStop = cell.dataset.card ?? tabStop;
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement, target: HTMLButtonElement}} event */
function moveFocus(event) {
  const cells = [...event.currentTarget.querySelectorAll("button")].filter((cell) => cell.dataset.card);
  const from = cells.indexOf(event.target);
  if (from < 0 || !(event.key in ARROWS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const to = from + ARROWS[event.key];
  const joker = cells.find((cell) => cell.dataset.card === JOKER);
  (to < cells.length ? cells[to] : joker)?.focus();
}
