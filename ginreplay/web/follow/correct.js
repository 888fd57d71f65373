// Correcting an earlier turn, or the deal. Nothing changes until Save.

import { JOKER } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { mainButton } from "../game/parts.js";
import { HAND_SIZE, looseHand, toggled } from "./deal.js";
import { countsView, FORGOTTEN } from "./live.js";
import { shortCard } from "./strip.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Turn, Written, WrittenRound } from "#python" */
/** @import { Step } from "../game/sitting.js" */
/** @import { Follow } from "./screen.js" */
/** @import { Mode } from "./view.js" */

/**
 * One of the things that a tap on a card can change.
 * @param {string} name @param {Child} value @param {boolean} chosen @param {() => unknown} onclick
 */
export const partButton = (name, value, chosen, onclick) =>
  html("button.button.part-of", { "data-key": `part-${name}`, "aria-pressed": chosen, onclick }, `${name} `, value);

/** @param {Follow} follow @param {() => Step} step @param {() => boolean} [isReady] */
export const saveButtons = (follow, step, isReady = () => true) => [
  button("cancel", "Cancel", () => follow.cancel()),
  mainButton("save", "Save", () => follow.saveCorrection(() => (isReady() ? step() : undefined)), isReady()),
];

/** @param {Follow} follow @param {WrittenRound} round @param {Written} written @returns {() => Mode} */
export function turnEditor(follow, round, written) {
  const { number } = written;
  const isLast = written === round.turns.at(-1);
  /** @type {Turn} */
  let turn = { ...written.turn };
  /** @type {"drawn" | "discard"} */
  let part = "drawn";
  let missed = false; // Whether this is a turn to go before the written one.

  /** @param {Turn[]} turns */
  const correction = (turns) => ({ do: "correct", round: round.index, turns: { [number]: turns } });

  /** @param {string} code */
  function pick(code) {
    if (code === JOKER) turn.joker_first = !turn.joker_first;
    else if (code === FORGOTTEN) turn = { ...turn, drawn: code, discard: null };
    else if (part === "discard") turn.discard = code;
    else {
      const thrownBack = turn.discard === turn.drawn || turn.drawn === FORGOTTEN;
      turn = { ...turn, drawn: code, discard: thrownBack ? code : turn.discard };
    }
  }

  function toggleKnock() {
    turn.knock = !turn.knock;
  }

  function addMissed() {
    missed = true;
    part = "drawn";
    turn = { drawn: FORGOTTEN, discard: null, knock: false, joker_first: false };
  }

  /** @param {() => unknown} change */
  const redrawn = (change) => () => follow.change(change);

  function panel() {
    /** @type {(name: string, which: typeof part) => Child} */
    const choice = (name, which) =>
      partButton(
        name,
        shortCard(turn[which]),
        part === which,
        redrawn(() => {
          part = which;
        }),
      );
    return html(
      "div.told",
      html(
        "div.buttons",
        choice("Drew", "drawn"),
        choice("Threw", "discard"),
        isLast && !missed && turn.discard && partButton("Knocked", null, turn.knock, redrawn(toggleKnock)),
        turn.joker_first && html("span.mark", "After a joker"),
      ),
      !missed &&
        html(
          "div.buttons",
          button("note", "Note", () => follow.askForNote(round, written)),
          button("missed", "Add a turn before", redrawn(addMissed)),
          button("delete", "Delete", () => follow.saveCorrection(() => correction([]))),
        ),
      !missed && written.note && html("p.jotted", written.note),
    );
  }

  /** @param {string} code */
  function cell(code) {
    if (code === turn[part] || (code === JOKER && turn.joker_first)) return { state: "chosen" };
    return { state: written.held.includes(code) ? "held" : "live" };
  }

  return () => ({
    prompt: `${missed ? "Before turn" : "Turn"} ${number}: tap the card that you ${part === "drawn" ? "drew" : "threw"}.`,
    buttons: saveButtons(follow, () => correction(missed ? [turn, written.turn] : [turn])),
    round: round.number,
    hand: looseHand(written.held),
    panel: panel(),
    cell,
    pick,
    beside: button("forgotten", "Forgot it", () => follow.pick(FORGOTTEN)),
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

  function prompt() {
    if (onUpcard) return "Tap the right upcard.";
    return hand.length < HAND_SIZE ? "Tap the right card." : "Tap the wrong card to take it out.";
  }

  /** @param {string} code */
  function cell(code) {
    if (code === upcard) return { state: "upcard" };
    return { state: hand.includes(code) ? "held" : "live", disabled: code === JOKER };
  }

  return () => ({
    prompt: prompt(),
    buttons: saveButtons(
      follow,
      () => ({ do: "correct", round: round.index, hand, upcard }),
      () => hand.length === HAND_SIZE,
    ),
    round: round.number,
    hand: looseHand(hand),
    panel: html(
      "div.told",
      html("p.answer", `The deal of round ${round.number}`),
      html(
        "div.buttons",
        partButton("Hand", `(${hand.length})`, !onUpcard, choose(false)),
        upcard !== null && partButton("Upcard", shortCard(upcard), onUpcard, choose(true)),
      ),
    ),
    cell,
    pick,
  });
}

/** @param {Follow} follow @param {WrittenRound} round @returns {() => Mode} */
export const countEditor = (follow, round) => () => ({
  prompt: "Tap the right count.",
  buttons: button("cancel", "Cancel", () => follow.cancel()),
  round: round.number,
  hand: looseHand([]),
  panel: html("p.answer", `The Joker's deadwood in round ${round.number}: ${round.count ?? "not known"}`),
  pad: countsView(round.counts, (count) => follow.count(count)),
});
