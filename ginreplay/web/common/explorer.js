// Looking into a position's moves. The hand, the list of moves and the grid all show the one that is tapped.

import { html } from "./dom.js";
import { movesAt } from "./felt.js";
import { isFault } from "./grades.js";
import { tr } from "./language.js";

/** @import { Slots } from "./felt.js" */
/** @import { DecisionJson, HintJson, OptionJson, PositionJson } from "#python" */

/**
 * @typedef {object} Analysis
 * @property {PositionJson} position
 * @property {OptionJson[]} options Best first.
 * @property {OptionJson} best
 * @property {string} measure What the options' figures are.
 * @property {OptionJson} [played]
 * @property {string} [grade] That of the move played.
 * @property {OptionJson | null} [picked] The reader's own choice.
 * @property {boolean} [veiled] The discard that follows is still to be asked for, so nothing may hint at it.
 */

/**
 * @param {DecisionJson} decision
 * @returns {Analysis & {played: OptionJson}}
 */
export const analysisOf = ({ position, options, shown }) => ({
  position,
  options: shown.order.map((index) => options[index]),
  best: options[shown.best],
  played: options[shown.played],
  grade: shown.grade,
  measure: shown.measure,
});

/**
 * @param {HintJson} hint
 * @returns {Analysis}
 */
export const analysisOfHint = ({ position, options, shown }) => ({
  position,
  options: shown.order.map((index) => options[index]),
  best: options[shown.best],
  measure: shown.measure,
});

/**
 * The arguments of `hint` that ask about the move played.
 * @param {DecisionJson} decision
 */
export function commandFor({ position, options, shown }) {
  const { action, card } = options[shown.played];
  const another = action === "discard" && shown.played !== shown.best;
  return another ? `${position.shown.command} --why ${card}` : position.shown.command;
}

export class Explorer {
  /** @type {number | null} The place of the option tapped. */
  tapped = null;
  /** @type {"map" | "outs" | null} What the grid shows, once the reader has said. */
  view = null;
  unfolded = false;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /** For another position. */
  reset() {
    this.tapped = null;
    this.view = null;
  }

  /**
   * The option that the grid shows: the one tapped, or else the one that there is most to learn from.
   * @param {Analysis} analysis
   */
  lookingAt({ options, best, played, grade, picked }) {
    if (this.tapped !== null) return options[this.tapped];
    const flagged = isFault(grade) ? played : undefined;
    return [picked, flagged].find((option) => option !== best && option?.shown.draws) ?? best;
  }

  /**
   * @param {Analysis} analysis
   * @param {OptionJson} option
   */
  lookAt({ options }, option) {
    this.tapped = options.indexOf(option);
    this.onchange();
  }

  /** @param {"map" | "outs"} view */
  showGrid(view) {
    this.view = view;
    this.onchange();
  }

  /**
   * The cards on the felt, tagged as played or best. A second tap on a card turns from its discard to its knock.
   * @param {Analysis} analysis
   * @returns {Slots}
   */
  slots(analysis) {
    const { options, best, played, grade } = analysis;
    return (key) => {
      const moves = movesAt(options, key);
      if (!moves.length) return {};
      /** @type {(option: OptionJson | undefined, words: string) => HTMLElement | null} */
      const tag = (option, words) => {
        if (!option || !moves.includes(option)) return null;
        return html(
          "span.tag",
          { class: option === best ? "best" : grade },
          option.action === "knock" ? tr("{tag}: knock", { tag: words }) : words,
        );
      };
      const onlyKnockDiffers = played?.action === "knock" && played.card === best.card;
      const tags =
        played === best
          ? [tag(best, tr("✓ Played"))]
          : [tag(played, tr("Played")), tag(best, onlyKnockDiffers ? tr("Best: play on") : tr("Best"))];
      const tapped = this.tapped === null ? -1 : moves.indexOf(options[this.tapped]);
      const next = moves[(tapped + 1) % moves.length];
      return { tags, raised: tapped >= 0 || tags.some(Boolean), onclick: () => this.lookAt(analysis, next) };
    };
  }
}
