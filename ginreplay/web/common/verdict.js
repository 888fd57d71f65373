// What the engine and the advisors say of a move.

import { html, prose } from "./dom.js";
import { analysisOf } from "./explorer.js";
import { gradeName, isFault, marksView, sign } from "./grades.js";
import { tr } from "./language.js";

/** @import { Child, Children } from "./dom.js" */
/** @import { CommentShown, DecisionJson } from "#python" */

/** @param {DecisionJson} decision */
export const verdictWords = ({ shown: { grade, verdict } }) =>
  isFault(grade) ? `${gradeName(grade)}. ${verdict}` : verdict;

/** The reason that the verdict gives. @param {DecisionJson} decision */
export const toldReason = (decision) => decision.reason ?? analysisOf(decision).played.shown.reason;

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
  const reason = toldReason(decision);
  const bestWords = veiled ? best.shown.label : (better ?? best.shown.words);
  return html(
    `section.panel.verdict.${grade}`,
    { tabindex: -1, "data-key": "verdict" },
    eyebrow && html("p.note", eyebrow),
    html(
      "header",
      sign(grade),
      html("h2", isFault(grade) && html("span.grade", `${gradeName(grade)} `), verdict),
      marksView(marks),
    ),
    html(
      "dl.rows",
      row(tr("Played"), prose(did), " ", html("span.number", played.shown.figure)),
      played !== best &&
        row(isFault(grade) ? tr("Better") : tr("Best"), prose(bestWords), " ", html("span.number", best.shown.figure)),
      veiled
        ? row(tr("Why"), html("span.note", tr("Hidden until you have picked this turn's discard.")))
        : [
            reason && row(tr("Why"), prose(reason)),
            principle && row(tr("Principle"), html("em.principle", principle)),
            rows,
          ],
    ),
    marks.map(({ meaning }) => html("p.note", meaning)),
    !veiled && findingsView(comments),
  );
}

/** @param {CommentShown[]} findings */
export const findingsView = (findings) =>
  findings.length > 0 &&
  html(
    "ul.findings",
    findings.map((finding) => html("li", findingView(finding))),
  );

/** @param {CommentShown} finding */
export const findingView = ({ advisor, kind, severity, message }) => [
  html("span.mark.advisor", advisor),
  severity !== "info" && html(`span.grade.${severity}`, ` ${gradeName(severity)}`),
  html("span.kind", ` ${kind}: `),
  prose(message),
];
