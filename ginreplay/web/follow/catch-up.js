// Joining a round late, or catching up with turns that were not tapped: the hand as it is now, and what is gone.

import { JOKER } from "../common/cards.js";
import { html } from "../common/dom.js";
import { cardsIn } from "../game/parts.js";
import { partButton, saveButtons } from "./correct.js";
import { HAND_SIZE, looseHand, toggled } from "./deal.js";
import { FORGOTTEN } from "./live.js";

/** @import { Follow } from "./screen.js" */
/** @import { Mode } from "./view.js" */

/** @param {Follow} follow @param {boolean} newRound @returns {() => Mode} */
export function catchUpEditor(follow, newRound) {
  const { table } = follow.sitting;
  const known = newRound ? null : table.cards;
  let hand = known ? cardsIn(known.hand) : follow.draft.cardsAt(table.version);
  /** @type {string[]} */
  let gone = [];
  let jokerOut = Boolean(known?.jokers_drawn);
  let onGone = false;
  let stock = "";

  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    stock = target.value;
  }
  const stockField = () =>
    html(
      "input.field",
      { type: "number", min: 1, step: 1, inputmode: "numeric", "data-key": "stock" },
      { value: stock, oninput },
    );

  /** @param {string} code */
  function pick(code) {
    if (code === FORGOTTEN) return;
    if (code === JOKER) {
      jokerOut = !jokerOut;
    } else if (onGone) {
      gone = toggled(gone, code);
      hand = hand.filter((each) => each !== code);
    } else {
      hand = toggled(hand, code);
      gone = gone.filter((each) => each !== code);
    }
  }

  /** @param {string} code */
  function cell(code) {
    if (code === JOKER) return jokerOut ? { state: "chosen", label: "drawn" } : { state: "live" };
    if (hand.includes(code)) return { state: "held" };
    return { state: gone.includes(code) || known?.gone.includes(code) ? "gone" : "live" };
  }

  /** @param {boolean} on */
  const choose = (on) => () =>
    follow.change(() => {
      onGone = on;
    });

  const step = () => ({
    do: "restate",
    hand,
    gone,
    stock: stock === "" ? null : Math.round(Number(stock)),
    jokers_drawn: jokerOut ? 1 : 0,
    new_round: newRound,
    ...follow.start,
  });

  return () => ({
    prompt: onGone ? "Tap the cards that are gone." : "Tap the ten cards that you hold now.",
    buttons: saveButtons(follow, step, () => hand.length === HAND_SIZE),
    round: newRound ? table.next_round : table.round,
    hand: looseHand(hand),
    panel: html(
      "div.told",
      html(
        "div.buttons",
        partButton("Hand", `(${hand.length})`, !onGone, choose(false)),
        partButton("Gone", `(${gone.length})`, onGone, choose(true)),
        html("label.stock-field", "Stock", stockField()),
      ),
      html("p.note", "Only the hand is needed. Tap the joker if one has come. The rest makes the advice better."),
    ),
    cell,
    pick,
  });
}
