// All 52 cards after one move: its outs, or its draw map against the best move.

import { JOKER } from "./cards.js";
import { html, legend, prose } from "./dom.js";
import { cardGrid } from "./grid.js";
import { tr, trn } from "./language.js";

/** @import { Children } from "./dom.js" */
/** @import { Analysis, Explorer } from "./explorer.js" */
/** @import { Cell } from "./grid.js" */
/** @import { DrawMapShown, KeyDrawShown, OptionJson, PositionJson } from "#python" */

const TOP_LEVEL = 2; // The level of the draws that stand out most.

/**
 * @param {Analysis} analysis
 * @param {Explorer} explorer
 */
export function deckPanel(analysis, explorer) {
  const { position, veiled } = analysis;
  if (veiled) return plainDeckPanel(position);
  const option = explorer.lookingAt(analysis);
  const { draws } = option.shown;
  // Unasked, the map is shown only where it tells why a discard was worse.
  const { best } = analysis;
  const untouched = explorer.tapped === null && (option === best || best.action !== "discard");
  const both = draws && option.shown.meld_outs;
  const view = both ? (explorer.view ?? (untouched ? "outs" : "map")) : "map";
  /** @type {(name: "map" | "outs", words: string) => HTMLElement} */
  const tab = (name, words) =>
    html(
      "button",
      { type: "button", "data-key": name, "aria-pressed": name === view, onclick: () => explorer.showGrid(name) },
      words,
    );
  return html(
    "section.panel.deck",
    html(
      "header",
      html("h2", tr("The next card")),
      both && html("div.tabs", tab("outs", tr("Outs")), tab("map", tr("Draw map"))),
    ),
    draws && view === "map" ? mapView(position, draws) : outsView(position, option),
    forgottenNote(position),
  );
}

/**
 * The cards as they stand, with no move in mind.
 * @param {PositionJson} position
 */
export const plainDeckPanel = (position) =>
  html(
    "section.panel.deck",
    html("header", html("h2", tr("The cards"))),
    cardGrid({ cell: (code) => ({ state: stateOf(code, position) }) }),
    legend(
      key("held", tr("Held")),
      key("gone", tr("Gone")),
      key("live", tr("Live")),
      position.upcard && key("upcard", tr("Upcard")),
    ),
    forgottenNote(position),
  );

/**
 * @param {string} code
 * @param {PositionJson} position
 */
function stateOf(code, { hand, upcard, discards }) {
  if (code === upcard) return "upcard";
  if (discards.includes(code)) return "gone";
  return hand.includes(code) ? "held" : "live";
}

/** @type {(state: string, words: string) => Children} */
const key = (state, words) => [html("span.cell", { class: state }), html("span", prose(words))];

/** @param {PositionJson} position */
const forgottenNote = ({ shown: { forgotten } }) =>
  forgotten > 0 &&
  html(
    "p.note",
    trn(
      "Among those shown as live: {count} forgotten card, already gone.",
      "Among those shown as live: {count} forgotten cards, already gone.",
      forgotten,
    ),
  );

/**
 * @param {string} code
 * @param {PositionJson} position
 * @param {OptionJson} [option]
 */
export function stateAfter(code, position, option) {
  if (!option) return stateOf(code, position);
  if (code === position.upcard) return option.action === "take" ? "held" : "gone";
  if (code === (option.card ?? option.then_discard)) return "gone";
  if (option.gin_outs?.includes(code)) return "gin-out";
  return option.shown.meld_outs?.includes(code) ? "meld-out" : stateOf(code, position);
}

/**
 * @param {PositionJson} position
 * @param {OptionJson} option
 */
function outsView(position, option) {
  return [
    html("p.subject", prose(option.shown.words)),
    cardGrid({ cell: (code) => ({ state: stateAfter(code, position, option) }) }),
    legend(
      key("held", tr("Held")),
      key("gone", tr("Gone")),
      key("live", tr("Live")),
      option.shown.meld_outs?.length && key("meld-out", tr("Makes a meld")),
      option.gin_outs?.length && key("gin-out", tr("Gives gin")),
    ),
  ];
}

/**
 * @param {PositionJson} position
 * @param {DrawMapShown} map
 */
function mapView(position, map) {
  /** @type {(code: string) => Cell} */
  function cell(code) {
    const index = map.cards.indexOf(code);
    if (index < 0) return { state: stateOf(code, position) };
    const [gain, level] = [map.gains[index], map.levels[index]];
    const side = level > 0 ? "for-better" : "for-worse";
    return {
      state: level ? `live stands-out ${side}` : "live usual",
      text: gain,
      label: gain,
      style: { "--strength": Math.min(Math.abs(level) / TOP_LEVEL, 1) },
    };
  }
  return [
    html("p.subject", prose(map.title)),
    cardGrid({ cell, joker: map.cards.includes(JOKER), label: map.title }),
    legend(key("stands-out for-better", `+ ${map.plus}`), key("stands-out for-worse", `− ${map.minus}`)),
    map.key.length > 0 && html("ul.key-draws", map.key.map(keyDraw)),
    map.summary && html("p.note.key-draws", prose(map.summary)),
  ];
}

/** @param {KeyDrawShown} draw */
const keyDraw = ({ name, gain, favours, effect }) =>
  html(
    "li",
    html("span", prose(name)),
    html("span.number", gain),
    html("span.note", effect && prose(tr("After throwing {card}, {effect}", { card: favours, effect }))),
  );
