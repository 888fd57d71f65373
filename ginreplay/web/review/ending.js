// A round's last step: its result, what hindsight says, and the knocks passed up.

import { plainDeckPanel } from "../common/deck.js";
import { figuresTable, html, panel, prose } from "../common/dom.js";
import { feltView } from "../common/felt.js";
import { tr, trn } from "../common/language.js";
import { findingsView, row } from "../common/verdict.js";
import { rivalPanel } from "./rival.js";

/** @import { KnockShown } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Chapter, Step } from "./steps.js" */

/**
 * @param {Step} step
 * @param {Reader} reader
 */
export function endPanels(step, reader) {
  const { chapter } = step;
  const { shown, ending, end } = chapter.round;
  const table = feltView({
    position: end,
    eyebrow: chapter.name,
    title: step.name,
    score: shown.score_after,
    endedByJoker: ending === "joker",
  });
  const hidden = html("p.note", tr("The rest stays hidden until you have picked a move at every turn of the round."));
  const open = reader.isOpen(step);
  const said = [
    html("section.panel.ending", html("h2", shown.result), open ? accountView(chapter, reader) : hidden),
    open && rivalPanel(chapter, reader),
    open && knocksPanel(chapter, reader),
  ];
  return { table, said, deck: plainDeckPanel(end) };
}

/**
 * @param {Chapter} chapter
 * @param {Reader} reader
 */
function accountView({ round }, reader) {
  const { chance, counts, lost, partial, hindsight, draws, comments } = round.shown;
  return [
    html(
      "dl.rows",
      chance && row(tr("Match"), chance),
      !reader.review.shown.one_turn && row(tr("Your play"), `${lost}: ${counts.words}`),
      hindsight && row(tr("Hindsight"), prose(hindsight)),
      draws && row(tr("Draws"), prose(draws)),
      partial && row(tr("Ledger"), partial),
      round.notes.map(({ turn, text }) => row(tr("Turn {turn}", { turn }), html("q", text))),
    ),
    findingsView(comments),
  ];
}

/**
 * Knocks that were far behind playing on teach nothing, so they are folded away.
 * @param {Chapter} chapter
 * @param {Reader} reader
 */
function knocksPanel({ id, round, steps }, { folds, controls }) {
  const { knocks } = round.shown;
  if (!knocks) return null;
  const name = `knocks-${id}`;
  const unfolded = folds.get(name) ?? false;
  const notable = knocks.rows.filter(({ call }) => call !== "far");
  /** @param {KnockShown} knock */
  const knockRow = ({ decision, turn, deadwood, knock, wait, undercut, mark }) =>
    html(
      "tr",
      html(
        "th",
        { scope: "row" },
        html("a.link", controls.link(steps[decision].id), tr("Turn {turn}", { turn })),
        mark && [" ", html("span.mark", mark)],
      ),
      [deadwood, knock, wait, undercut].map((figure) => html("td.number", `${figure}`)),
    );
  const fold = () => {
    folds.set(name, !unfolded);
    controls.draw();
  };
  const headings = [tr("Passed up"), tr("Deadwood"), tr("Knock"), tr("Wait"), tr("Undercut")];
  const listed = knocks.notable || unfolded;
  return panel(
    "knocks",
    tr("Chances to knock"),
    listed && knocks.measure,
    listed && [
      html("p", prose(knocks.summary)),
      figuresTable(headings, (unfolded ? knocks.rows : notable).map(knockRow)),
    ],
    notable.length < knocks.rows.length &&
      html(
        "button.fold",
        { type: "button", "data-key": "knocks", "aria-expanded": unfolded, onclick: fold },
        unfolded ? tr("Show fewer") : trn("Show {count} chance", "Show all {count} chances", knocks.rows.length),
      ),
  );
}
