// Every move of a position, with its value and its reason.

import { html, panel, prose } from "./dom.js";
import { tr, trn } from "./language.js";
import { holdingStill } from "./layout.js";

/** @import { Analysis, Explorer } from "./explorer.js" */
/** @import { OptionJson } from "#python" */

const MOVES_SHOWN = 4; // The rest are mostly cards out of melds, so they are folded away.

/**
 * @param {Analysis} analysis
 * @param {Explorer} explorer
 * @param {string | null} [told] A reason that stands elsewhere on the screen. No reason is given twice.
 */
export function movesPanel(analysis, explorer, told) {
  const { options, best, played, picked, measure } = analysis;
  const knock = options.find((option) => option.action === "knock");
  const notable = [best, played, picked, knock, explorer.lookingAt(analysis)];
  const few = options.filter((option, index) => index < MOVES_SHOWN || notable.includes(option));
  const shown = explorer.unfolded ? options : few;
  const reasons = [told, ...shown.map((option) => option.shown.reason)];
  /** @param {number} index */
  const isNew = (index) => reasons.indexOf(reasons[index + 1]) === index + 1;
  const fold = () => {
    explorer.unfolded = !explorer.unfolded;
    explorer.onchange();
  };
  return panel(
    "options",
    tr("Every move"),
    measure,
    html(
      "ol",
      shown.map((option, index) => html("li", optionView(option, analysis, explorer, isNew(index)))),
    ),
    few.length < options.length &&
      html(
        "button.fold",
        { type: "button", "data-key": "fold", "aria-expanded": explorer.unfolded, onclick: fold },
        explorer.unfolded
          ? tr("Fewer moves")
          : trn("{count} more move", "{count} more moves", options.length - few.length),
      ),
  );
}

/**
 * @param {OptionJson} option
 * @param {Analysis} analysis
 * @param {Explorer} explorer
 * @param {boolean} withReason
 */
function optionView(option, analysis, explorer, withReason) {
  const { options, best, played, grade, picked, veiled } = analysis;
  const { shown } = option;
  // The discard after a take is the engine's. It stands apart, so that it is never taken for the one played.
  const followUp = option.then_discard && !veiled && html("span.reason", tr("Best line:"), " ", prose(shown.words));
  return html(
    "button.option",
    {
      type: "button",
      "data-key": `option-${options.indexOf(option)}`,
      "aria-pressed": option === explorer.lookingAt(analysis),
      onclick: (/** @type {MouseEvent} */ event) => holdingStill(event, () => explorer.lookAt(analysis, option)),
    },
    html(
      "span.move",
      html("span.words", prose(option.then_discard ? shown.label : shown.words)),
      option === played && html(`span.tag.${grade}`, tr("Played")),
      option === best && html("span.tag.best", tr("Best")),
      option === picked && html("span.mark", tr("your pick")),
      shown.too_close && html("span.mark", tr("too close to call")),
      !veiled && html("span.note", shown.facts.join(" · ")),
    ),
    html("span.meter", html("span", { style: { width: `${100 * shown.share}%` } })),
    html("span.number.value", shown.figure),
    html("span.number.gap", shown.gap),
    followUp,
    shown.reason && withReason && !veiled && html("span.reason", prose(shown.reason)),
  );
}
