// What the Follow screen's modes share.

import { colourOf, JOKER, jokerIcon, rankText, suitIcon } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { tr, trn } from "../common/language.js";
import { mainButton } from "../game/parts.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Follow, Step } from "./screen.js" */

export const HAND_SIZE = 10;
export const FORGOTTEN = "?";
export const THROWN_BACK = "-";

/** @param {string[]} cards */
export const looseHand = (cards) => ({ melds: [], loose: cards, deadwood: null });

/** @param {string[]} cards @param {string} code */
export const toggled = (cards, code) =>
  cards.includes(code) ? cards.filter((each) => each !== code) : [...cards, code];

/** What to do about a hand that is not ten cards, if it is not. @param {string[]} hand */
export function handPrompt({ length }) {
  if (length > HAND_SIZE) return tr("That is {count} cards. Leave the ten held before a draw.", { count: length });
  const toGo = HAND_SIZE - length;
  return toGo ? trn("Tap {count} more card of your hand.", "Tap {count} more cards of your hand.", toGo) : "";
}

/** A card as its rank and its suit. @param {string | null} code */
export function shortCard(code) {
  if (code === JOKER) return html("span.short", { role: "img", "aria-label": tr("joker") }, jokerIcon());
  if (code?.length !== 2) return html("span.short", code ?? "–");
  return html("span.short", { class: colourOf(code[1]) }, rankText(code[0]), suitIcon(code[1]));
}

/**
 * One of the things that a tap on a card can change.
 * @param {string} key @param {Child} label @param {boolean} chosen @param {() => unknown} onclick
 */
export const partButton = (key, label, chosen, onclick) =>
  html("button.button.part-of", { "data-key": `part-${key}`, "aria-pressed": chosen, onclick }, label);

/** @param {Follow} follow */
export const forgotButton = (follow) => button("forgotten", tr("Forgot it"), () => follow.pick(FORGOTTEN));

/** @param {Follow} follow */
export const cancelButton = (follow) => button("cancel", tr("Cancel"), () => follow.cancel());

/** @param {Follow} follow @param {() => Step} step @param {() => boolean} [isReady] */
export const saveButtons = (follow, step, isReady = () => true) => [
  cancelButton(follow),
  mainButton("save", tr("Save"), () => follow.save(() => (isReady() ? step() : undefined)), isReady()),
];

/** @param {Follow} follow @param {number[]} counts */
export function countsView(follow, counts) {
  const choices = counts.map((count) => button(`count-${count}`, `${count}`, () => follow.count(count)));
  return html("div.counts", { role: "group", "aria-label": tr("The Joker's deadwood") }, choices);
}
