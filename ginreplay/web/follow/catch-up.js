// Joining a round late, or catching up with turns that were not tapped: the hand, the stock, and what is gone.

import { JOKER } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { cardsIn } from "../common/table.js";
import { FORGOTTEN, HAND_SIZE, handPrompt, looseHand, partButton, saveButtons, toggled } from "./parts.js";

/** @import { WrittenCatchUp, WrittenRound } from "#python" */
/** @import { Child } from "../common/dom.js" */
/** @import { Follow, Step } from "./screen.js" */
/** @import { Mode } from "./view.js" */
/** @typedef {Pick<WrittenCatchUp, "hand" | "gone" | "stock" | "jokers_drawn">} Standing Where a round stands. */

/**
 * At a deal it joins a round, starting from the cards tapped so far.
 * @param {Follow} follow @param {Partial<Standing>} [known] Fills the form in.
 */
export function newCatchUp(follow, known = {}) {
  const { table, draft } = follow.sitting.state;
  const cards = draft ? null : table.cards;
  const hand = cards ? cardsIn(cards.hand) : (draft ?? []);
  return standingForm(follow, {
    start: { hand, gone: [], stock: null, jokers_drawn: cards?.jokers_drawn ?? 0, ...known },
    goneBefore: cards?.gone ?? [],
    round: draft ? table.next_round : table.round,
    step: (standing) => ({ do: "restate", ...standing }),
  });
}

/** @param {Follow} follow @param {WrittenRound} round @param {WrittenCatchUp} catchUp */
export function catchUpEditor(follow, round, { number, hand, gone, stock, jokers_drawn, gone_before, joins }) {
  /** @type {(standing: Standing | null) => Step} */
  const step = (standing) => ({ do: "correct", round: round.index, catch_ups: { [number]: standing } });
  return standingForm(follow, {
    start: { hand, gone, stock, jokers_drawn },
    goneBefore: gone_before,
    round: round.number,
    step,
    beside: () => !joins && button("delete", tr("Delete"), () => follow.save(() => step(null))),
  });
}

/**
 * @param {Follow} follow
 * @param {{start: Standing, goneBefore: string[], round: number, step: (standing: Standing) => Step, beside?: () => Child}} form
 * @returns {() => Mode}
 */
function standingForm(follow, { start, goneBefore, round, step, beside }) {
  let { hand, gone, stock, jokers_drawn } = start;
  let onGone = false;

  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    stock = target.value === "" ? null : Math.round(target.valueAsNumber);
    follow.draw();
  }
  const stockField = () =>
    html(
      "input.field",
      { type: "number", min: 1, step: 1, inputmode: "numeric", "data-key": "stock", required: true },
      { value: stock, oninput },
    );

  /** @param {string} code */
  function pick(code) {
    if (code === FORGOTTEN) return;
    if (code === JOKER) {
      jokers_drawn = 1 - jokers_drawn;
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
    if (code === JOKER) return jokers_drawn ? { state: "chosen", label: tr("drawn") } : { state: "live" };
    if (hand.includes(code)) return { state: "held" };
    return { state: gone.includes(code) || goneBefore.includes(code) ? "gone" : "live" };
  }

  /** @param {boolean} on */
  const choose = (on) => () =>
    follow.change(() => {
      onGone = on;
    });

  function prompt() {
    if (hand.length !== HAND_SIZE && !onGone) return handPrompt(hand);
    if (stock === null) return tr("Type how many cards the stock shows.");
    return onGone ? tr("Tap the cards that are gone.") : tr("Check your ten cards, and save.");
  }

  return () => ({
    prompt: prompt(),
    buttons: saveButtons(
      follow,
      () => step({ hand, gone, stock, jokers_drawn }),
      () => hand.length === HAND_SIZE && stock !== null,
    ),
    round,
    hand: looseHand(hand),
    panel: html(
      "div.told",
      html(
        "div.buttons",
        partButton("hand", tr("Hand ({count})", { count: hand.length }), !onGone, choose(false)),
        partButton("gone", tr("Gone ({count})", { count: gone.length }), onGone, choose(true)),
        html("label.stock-field", tr("Stock"), stockField()),
      ),
      html("p.note", tr("Tap the joker if one has come. Naming the cards that are gone makes the advice better.")),
    ),
    cell,
    pick,
    beside: beside?.(),
  });
}
