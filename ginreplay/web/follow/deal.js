// Entering a deal: ten taps for the hand, and one for the upcard.

import { JOKER } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { mainButton, scoreWords } from "../game/parts.js";
import { addressOf } from "../shell/addresses.js";
import { FORGOTTEN } from "./live.js";

/** @import { Follow } from "./screen.js" */
/** @import { Mode } from "./view.js" */

export const HAND_SIZE = 10;

/** @param {string[]} cards */
export const looseHand = (cards) => ({ melds: [], loose: cards, deadwood: null });

/** @param {string[]} cards @param {string} code */
export const toggled = (cards, code) =>
  cards.includes(code) ? cards.filter((each) => each !== code) : [...cards, code];

/** A deal that is not whole cannot be in a log, so the browser keeps it through a reload. */
export class Draft {
  /** @type {string[]} */
  cards = [];
  /** @type {[number, number]} The score at which a new match starts. */
  score = [0, 0];
  /** The version of the game that it goes on from. */
  version = "";

  constructor() {
    Object.assign(this, JSON.parse(recall("draft") ?? "{}"));
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    remember("draft", JSON.stringify(Object.assign(this, changes)));
  }

  /** @param {string} version */
  cardsAt(version) {
    return version === this.version ? this.cards : [];
  }
}

/** @param {Follow} follow @returns {Mode} */
export function stockMode(follow) {
  /** @param {{stock: number, words: string}} choice */
  const answer = ({ stock, words }) =>
    html(
      "button.way",
      { "data-key": `stock-${stock}`, onclick: () => follow.setStock(stock) },
      html("strong", `${stock}`),
      html("span", words),
    );
  return {
    prompt: "How many cards does the stock show after the deal?",
    round: 1,
    hand: looseHand([]),
    panel: html(
      "div",
      html("p.answer", "Follow a game that you play elsewhere"),
      html("p", "Tap each card as it comes. One question first, to tell which rules it is played by."),
    ),
    pad: html("div.stocks", follow.sitting.state.stocks.map(answer)),
  };
}

/** @param {Follow} follow @returns {Mode} */
export function dealMode(follow) {
  const { sitting, draft } = follow;
  const { version, due } = sitting.table;
  const cards = due === "upcard" ? sitting.state.waiting_hand : draft.cardsAt(version);
  const whole = cards.length === HAND_SIZE;

  /** @param {string} code */
  function pick(code) {
    if (code === JOKER) return;
    if (whole && !cards.includes(code)) return { do: "deal", hand: cards, upcard: code, ...follow.start };
    if (code !== FORGOTTEN) draft.change({ version, cards: toggled(cards, code) });
  }

  return {
    prompt: whole ? "Now tap the upcard." : `Tap your ten cards: ${HAND_SIZE - cards.length} to go.`,
    round: sitting.table.next_round,
    hand: looseHand(cards),
    panel: sitting.table.rounds ? lastRoundView(follow) : newMatchView(follow),
    cell: (code) => ({ state: cards.includes(code) ? "held" : "live", disabled: code === JOKER }),
    pick,
    beside: whole
      ? button("forgotten", "Forgot it", () => follow.pick(FORGOTTEN))
      : button("join", "Join late", () => follow.catchUp(true)),
    undo: cards.length && due !== "upcard" ? () => draft.change({ cards: cards.slice(0, -1) }) : undefined,
  };
}

/** @param {Follow} follow */
function newMatchView(follow) {
  const rules = follow.sitting.state.stocks.find(({ stock }) => stock === follow.stock);
  return html(
    "div.told",
    html("p.answer", "A new match"),
    html("p", `Stock of ${rules?.stock}: ${rules?.words}. ${scoreWords(follow.draft.score)}.`),
    html(
      "div.buttons",
      button("score", "Starting score", () => follow.askForScore()),
      button("rules", "Change the rules", () => follow.setStock(0)),
    ),
  );
}

/** @param {Follow} follow */
function lastRoundView(follow) {
  const { game, round, result, score } = follow.sitting.table;
  return html(
    "div.told",
    html("p.answer", `Round ${round}: ${result ?? "unfinished"}`),
    html(
      "div.buttons",
      html("a.button", { href: `${addressOf("review", game ?? "")}/${follow.sitting.state.place}` }, "Review it"),
      !score && mainButton("score", "Enter the score", () => follow.askForScore()),
    ),
  );
}
