// Following the play: draws and discards, the count after a knock, and the end of the match.

import { JOKER } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { mainButton, whereIs } from "../game/parts.js";
import { addressOf } from "../shell/addresses.js";
import { countsView, forgotButton } from "./parts.js";

/** @import { Cards } from "#python" */
/** @import { Follow } from "./screen.js" */
/** @import { Mode } from "./view.js" */

/** @param {Follow} follow @param {Cards} cards @returns {Mode} */
export function turnMode(follow, cards) {
  const { sitting, coach } = follow;
  /** @param {string} code */
  function cell(code) {
    const state = code === JOKER ? "live" : whereIs(cards, code);
    const lit = state === "live" && coach.keepers?.draws[code];
    if (lit) return { state: lit, label: lit === "keep" ? tr("worth keeping") : tr("gives gin") };
    return code === cards.drawn ? { state: "held just-drawn", label: tr("just drawn") } : { state };
  }
  const knock = knockOn(cards);
  const knockLabel = knock?.gin ? tr("Gin") : tr("Knock");
  return {
    prompt: sitting.state.prompt,
    buttons: knock && mainButton("knock", knockLabel, () => follow.knock()),
    cell,
    pick: (card) => ({ do: "tap", card }),
    beside: forgotButton(follow),
  };
}

/** The knock that one tap makes: on the discard just made, or by throwing the card that gives gin. @param {Cards} cards */
function knockOn({ knocks }) {
  return knocks.find((knock) => knock.card === null) ?? knocks.find((knock) => knock.gin);
}

/** @param {Follow} follow @returns {Mode} */
export function countMode(follow) {
  const { sitting } = follow;
  return {
    prompt: sitting.state.prompt + (follow.digits && ` ${follow.digits}`),
    panel: html(
      "div.told",
      html("p.answer", sitting.table.result),
      html("p", tr("Tap the Joker's deadwood. If you missed it, the new score tells it too.")),
    ),
    pad: countsView(follow, sitting.state.written?.counts ?? []),
    count: (count) => ({ do: "count", count }),
    beside: [
      button("new-score", tr("New score"), () => follow.askForScore()),
      button("skip", tr("Skip"), () => follow.startDeal()),
    ],
  };
}

/** @param {Follow} follow @returns {Mode} */
export function overMode({ sitting }) {
  const { game, result, outcome } = sitting.table;
  return {
    prompt: sitting.state.prompt,
    panel: html("p.answer", result),
    pad: html(
      "div.finale",
      html("h2", outcome),
      html("a.button.primary", { href: addressOf("review", game) }, tr("Review the match")),
      html("a.button", { href: "#follow=new" }, tr("Follow another match")),
    ),
  };
}
