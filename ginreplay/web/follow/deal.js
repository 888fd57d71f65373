// Before a round: the rules, and then ten taps for the hand and one for the upcard. Python keeps the cards so far.

import { JOKER } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { mainButton } from "../game/parts.js";
import { addressOf } from "../shell/addresses.js";
import { cancelButton, forgotButton, HAND_SIZE, looseHand } from "./parts.js";

/** @import { Preset } from "#python" */
/** @import { Follow } from "./screen.js" */
/** @import { Mode } from "./view.js" */

/** @param {Follow} follow @returns {Mode} */
export function rulesMode(follow) {
  /** @param {Preset} preset */
  const answer = ({ name, stock, words }) =>
    html(
      "button.way",
      { "data-key": `stock-${stock}`, onclick: () => follow.setRules(name) },
      html("strong", `${stock}`),
      html("span", words),
    );
  const told = follow.preset
    ? [
        tr("The rules of this match"),
        tr("Now: {rules}. Any rounds so far are scored again.", { rules: follow.preset.words }),
      ]
    : [
        tr("Follow a game that you play elsewhere"),
        tr("Tap each card as it comes. One question first, to tell which rules it is played by."),
      ];
  return {
    prompt: tr("How many cards does the stock show after the deal?"),
    buttons: follow.editor && cancelButton(follow),
    hand: looseHand([]),
    panel: html("div.told", html("p.answer", told[0]), html("p", told[1])),
    pad: html("div.stocks", follow.sitting.state.presets.map(answer)),
  };
}

/** @param {Follow} follow @param {string[]} cards @returns {Mode} */
export function dealMode(follow, cards) {
  const { table, prompt } = follow.sitting.state;
  return {
    prompt,
    buttons: button("screenshot", tr("Screenshot"), follow.pickScreenshot),
    round: table.next_round,
    hand: looseHand(cards),
    panel: table.rounds ? lastRoundView(follow) : newMatchView(follow),
    cell: (code) => ({ state: cards.includes(code) ? "held" : "live", disabled: code === JOKER }),
    pick: (card) => ({ do: "tap", card }),
    beside: cards.length === HAND_SIZE ? forgotButton(follow) : button("join", tr("Join late"), () => follow.catchUp()),
  };
}

/** @param {Follow} follow */
function newMatchView(follow) {
  return html(
    "div.told",
    html("p.answer", tr("A new match: {rules}", { rules: follow.preset?.words ?? "" })),
    html(
      "div.buttons",
      button("score", tr("Starting score"), () => follow.askForScore()),
      button("rules", tr("Change the rules"), () => follow.edit("rules")),
    ),
  );
}

/** @param {Follow} follow */
function lastRoundView(follow) {
  const { game, round: number, result, score } = follow.sitting.table;
  const words = result
    ? tr("Round {number}: {result}", { number, result })
    : tr("Round {number}: unfinished", { number });
  return html(
    "div.told",
    html("p.answer", words),
    html(
      "div.buttons",
      html("a.button", { href: `${addressOf("review", game)}/${follow.sitting.state.place}` }, tr("Review it")),
      !score && mainButton("score", tr("Enter the score"), () => follow.askForScore()),
    ),
  );
}
