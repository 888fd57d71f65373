// The errors and warnings of a review, in a fold above every view.

import { html } from "../common/dom.js";
import { listed, tr, trn } from "../common/language.js";

/** @import { ProblemShown } from "#python" */
/** @import { Reader } from "./reader.js" */

/** @param {Reader} reader */
export function problemsView({ review, step, folds }) {
  const { problems } = review.shown;
  if (!problems.length) return null;
  const errors = problems.filter(({ level }) => level === "error");
  const general = problems.filter((problem) => problem.level !== "error" && problem.general);
  const others = problems.filter((problem) => problem.level !== "error" && !problem.general);
  const warnings = general.length + others.length;
  const counts = [
    errors.length ? trn("{count} error", "{count} errors", errors.length) : "",
    warnings ? trn("{count} warning", "{count} warnings", warnings) : "",
  ];
  // The first error and a warning about a whole log lead the list, and keep a line each when it is closed.
  const teasers = [errors[0], general[0]].filter(Boolean);
  const name = step ? "problems-at-turns" : "problems";
  const open = folds.get(name) ?? !step;
  return html(
    "details.problems",
    { class: errors.length ? "error" : "warning", open },
    html(
      "summary",
      { "data-key": "problems", onclick: () => folds.set(name, !(folds.get(name) ?? open)) },
      html("strong", listed(counts.filter(Boolean))),
      teasers.map(({ cause }) => html("span.teaser", cause)),
    ),
    html(
      "ul",
      { tabindex: 0, "aria-label": tr("Errors and warnings") },
      [...new Set([...teasers, ...errors, ...general, ...others])].map(item),
    ),
  );
}

/** @param {ProblemShown} problem */
const item = ({ level, cause, details }) =>
  html(
    `li.${level}`,
    html("p", html("strong", level === "error" ? tr("Error") : tr("Warning"), " "), cause),
    details && html("pre", details),
  );
