// What the engine and the advisors say of a move.

import { capital, html, prose } from "./dom.js";
import { analysisOf } from "./explorer.js";
import { isFault, marksView, sign } from "./grades.js";

/** @import { Child, Children } from "./dom.js" */
/** @import { CommentShown, DecisionJson } from "#python" */

/** @param {DecisionJson} decision */
export const verdictWords = ({ shown: { grade, verdict } }) =>
  isFault(grade) ? `${capital(grade)}. ${verdict}` : verdict;

/** @type {(name: string, ...words: Children) => Children} */
export const row = (name, ...words) => [html("dt", name), html("dd", words)];

/**
 * With `veiled`, it says nothing of the discard that follows. `rows` come after its own.
 * @param {DecisionJson} decision
 * @param {{eyebrow?: string | false, veiled?: boolean, rows?: Child}} [extras]
 */
export function verdictPanel(decision, { eyebrow, veiled, rows } = {}) {
  const { grade, verdict, marks, did, better, principle, comments } = decision.shown;
  const { played, best } = analysisOf(decision);
  const reason = decision.reason ?? played.shown.reason;
  const bestWords = veiled ? best.shown.label : (better ?? best.shown.words);
  return html(
    `section.panel.verdict.${grade}`,
    { tabindex: -1, "data-key": "verdict" },
    eyebrow && html("p.note", eyebrow),
    html(
      "header",
      sign(grade),
      html("h2", isFault(grade) && html("span.grade", `${capital(grade)} `), verdict),
      marksView(marks.filter(({ name }) => capital(name) !== verdict)),
    ),
    html(
      "dl.rows",
      row("Played", prose(did), " ", html("span.number", played.shown.figure)),
      played !== best &&
        row(isFault(grade) ? "Better" : "Best", prose(bestWords), " ", html("span.number", best.shown.figure)),
      veiled
        ? row("Why", html("span.note", "Hidden until you have picked this turn's discard."))
        : [reason && row("Why", prose(reason)), principle && row("Principle", html("em.principle", principle)), rows],
    ),
    marks.map(({ name, meaning }) => html("p.note", `${capital(name)}: ${meaning}.`)),
    !veiled && findingsView(comments),
  );
}

/** @param {CommentShown[]} findings */
export function findingsView(findings) {
  /** @param {CommentShown} finding */
  const item = ({ advisor, kind, severity, message }) =>
    html(
      "li",
      html("span.mark.advisor", advisor),
      severity !== "info" && html(`span.grade.${severity}`, ` ${capital(severity)}`),
      html("span.kind", ` ${kind}: `),
      prose(message),
    );
  return findings.length > 0 && html("ul.findings", findings.map(item));
}
