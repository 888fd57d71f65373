// Correcting an earlier turn, the deal or the count. Nothing changes until Save.

import { JOKER } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { tr } from "../common/language.js";
import {
  cancelButton,
  countsView,
  FORGOTTEN,
  forgotButton,
  HAND_SIZE,
  handPrompt,
  looseHand,
  partButton,
  saveButtons,
  shortCard,
  THROWN_BACK,
  toggled,
} from "./parts.js";

/** @import { TurnInput, Written, WrittenRound } from "#python" */
/** @import { Child } from "../common/dom.js" */
/** @import { Follow, Step } from "./screen.js" */
/** @import { Mode } from "./view.js" */

/** @param {Follow} follow @param {WrittenRound} round @param {Written} written @returns {() => Mode} */
export function turnEditor(follow, round, written) {
  const { number } = written;
  const isLast = written === round.turns.at(-1);
  const turn = { ...written.turn };
  /** @type {"drawn" | "discard"} */
  let part = "drawn";
  let missed = false; // Whether this is a turn to go before the written one.

  /** @param {TurnInput[]} turns @returns {Step} */
  const correction = (turns) => ({ do: "correct", round: round.index, turns: { [number]: turns } });
  const shown = () => ({ drawn: turn.drawn, discard: turn.discard === THROWN_BACK ? turn.drawn : turn.discard });

  /** @param {string} code */
  function pick(code) {
    if (code === JOKER) turn.joker_first = !turn.joker_first;
    else if (code === FORGOTTEN) Object.assign(turn, { drawn: code, discard: THROWN_BACK });
    else turn[part] = code;
  }

  function addMissed() {
    missed = true;
    part = "drawn";
    Object.assign(turn, { drawn: FORGOTTEN, discard: THROWN_BACK, knock: false, joker_first: false });
  }

  function toggleKnock() {
    turn.knock = !turn.knock;
  }

  /** @type {(name: string, which: typeof part) => Child} */
  const choice = (name, which) =>
    partButton(which, [name, " ", shortCard(shown()[which])], part === which, () =>
      follow.change(() => {
        part = which;
      }),
    );

  const panel = () =>
    html(
      "div.told",
      html(
        "div.buttons",
        choice(tr("Drew"), "drawn"),
        choice(tr("Threw"), "discard"),
        isLast &&
          !missed &&
          turn.discard &&
          partButton("knock", tr("Knocked"), turn.knock, () => follow.change(toggleKnock)),
        turn.joker_first && html("span.mark", tr("After a joker")),
      ),
      !missed &&
        html(
          "div.buttons",
          button("note", tr("Note"), () => follow.askForNote(round, written)),
          button("missed", tr("Add a turn before"), () => follow.change(addMissed)),
          button("delete", tr("Delete"), () => follow.save(() => correction([]))),
        ),
      !missed && written.turn.note && html("p.jotted", written.turn.note),
    );

  function prompt() {
    if (missed && part === "drawn") return tr("Before turn {number}: tap the card that you drew.", { number });
    if (missed) return tr("Before turn {number}: tap the card that you threw.", { number });
    if (part === "drawn") return tr("Turn {number}: tap the card that you drew.", { number });
    return tr("Turn {number}: tap the card that you threw.", { number });
  }

  /** @param {string} code */
  function cell(code) {
    if (code === shown()[part] || (code === JOKER && turn.joker_first)) return { state: "chosen", label: tr("chosen") };
    return { state: written.held.includes(code) ? "held" : "live" };
  }

  return () => ({
    prompt: prompt(),
    buttons: saveButtons(follow, () => correction(missed ? [turn, written.turn] : [turn])),
    round: round.number,
    hand: looseHand(written.held),
    panel: panel(),
    cell,
    pick,
    beside: forgotButton(follow),
  });
}

/** @param {Follow} follow @param {WrittenRound} round @returns {() => Mode} */
export function dealEditor(follow, round) {
  let { hand, upcard } = round;
  let onUpcard = false;

  /** @param {string} code */
  function pick(code) {
    if (code === JOKER || (code === FORGOTTEN && !onUpcard)) return;
    if (onUpcard) upcard = code;
    else hand = toggled(hand, code);
  }

  /** @param {boolean} on */
  const choose = (on) => () =>
    follow.change(() => {
      onUpcard = on;
    });

  /** @param {string} code */
  function cell(code) {
    if (code === upcard) return { state: "upcard" };
    return { state: hand.includes(code) ? "held" : "live", disabled: code === JOKER };
  }

  return () => ({
    prompt: onUpcard ? tr("Tap the right upcard.") : handPrompt(hand) || tr("Tap the wrong card to take it out."),
    buttons: saveButtons(
      follow,
      () => ({ do: "correct", round: round.index, hand, upcard }),
      () => hand.length === HAND_SIZE,
    ),
    round: round.number,
    hand: looseHand(hand),
    panel: html(
      "div.told",
      html("p.answer", tr("The deal of round {number}", { number: round.number })),
      html(
        "div.buttons",
        partButton("hand", tr("Hand ({count})", { count: hand.length }), !onUpcard, choose(false)),
        partButton("upcard", [tr("Upcard"), " ", shortCard(upcard)], onUpcard, choose(true)),
        button("rules", tr("Rules"), () => follow.edit("rules")),
      ),
    ),
    cell,
    pick,
    beside: onUpcard && forgotButton(follow),
  });
}

/** @param {Follow} follow @param {WrittenRound} round @returns {() => Mode} */
export function countEditor(follow, { index, number, count, counts }) {
  const words =
    count === null
      ? tr("The Joker's deadwood in round {number} is not known", { number })
      : tr("The Joker's deadwood in round {number}: {count}", { number, count });
  return () => ({
    prompt: tr("Tap the right count."),
    buttons: cancelButton(follow),
    round: number,
    hand: looseHand([]),
    panel: html("p.answer", words),
    pad: countsView(follow, counts),
    count: (count) => ({ do: "correct", round: index, count }),
  });
}
