// A round's last step: its result, what hindsight says, and the knocks passed up.

import { plainDeckPanel } from "../common/deck.js";
import { capital, figuresTable, html, panel, plural, prose } from "../common/dom.js";
import { feltView } from "../common/felt.js";
import { findingsView, row } from "../common/verdict.js";

/** @import { KnockShown } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Chapter, Step } from "./steps.js" */

const KNOCKS_LISTED = 4; // A longer table is mostly knocks that were never close, so it is folded to the closest.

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
  const hidden = html("p.note", "The rest stays hidden until you have picked a move at every turn of the round.");
  const open = reader.isOpen(step);
  const said = [
    html("section.panel.ending", html("h2", shown.result), open ? accountView(chapter, reader) : hidden),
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
      chance && row("Match", chance),
      !reader.review.shown.one_turn && row("Your play", `${lost} points lost: ${counts.words}`),
      hindsight && row("Hindsight", prose(hindsight)),
      draws && row("Draws", prose(capital(draws))),
      partial && row("Ledger", partial),
      round.notes.map(({ turn, text }) => row(`Turn ${turn}`, html("q", text))),
    ),
    findingsView(comments),
  ];
}

/**
 * @param {Chapter} chapter
 * @param {Reader} reader
 */
function knocksPanel({ id, round, steps }, { folds, controls }) {
  const { knocks } = round.shown;
  if (!knocks) return null;
  const name = `knocks-${id}`;
  const long = knocks.rows.length > KNOCKS_LISTED;
  const unfolded = folds.get(name) ?? false;
  const rows = long && !unfolded ? knocks.rows.filter(({ closest }) => closest) : knocks.rows;
  /** @param {KnockShown} knock */
  const knockRow = ({ decision, turn, deadwood, knock, wait, undercut, closest }) =>
    html(
      "tr",
      html(
        "th",
        { scope: "row" },
        html("a.link", controls.link(steps[decision].id), `Turn ${turn}`),
        closest && knocks.rows.length > 1 && [" ", html("span.mark", "closest")],
      ),
      [deadwood, knock, wait, undercut].map((figure) => html("td.number", `${figure}`)),
    );
  const fold = () => {
    folds.set(name, !unfolded);
    controls.draw();
  };
  const headings = ["Passed up", "Deadwood", "Knock", "Wait", "Undercut"];
  return panel(
    "knocks",
    "Chances to knock",
    knocks.measure,
    html("p", prose(knocks.summary)),
    figuresTable(headings, rows.map(knockRow)),
    long &&
      html(
        "button.fold",
        { type: "button", "data-key": "knocks", "aria-expanded": unfolded, onclick: fold },
        unfolded ? "Only the closest" : `All ${plural(knocks.rows.length, "chance")}`,
      ),
  );
}
