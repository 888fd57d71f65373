// Where the points came from, as a waterfall: each bar starts where the last one ended.

import { html } from "../common/dom.js";
import { tr } from "../common/language.js";

/** @import { LedgerShown } from "#python" */

/** @param {LedgerShown} ledger */
export function ledgerView(ledger) {
  let sum = 0;
  /** @type {{name: string, kind: string, meaning: string, figure: string, from: number, to: number}[]} */
  const bars = ledger.rows.map(({ name, kind, meaning, points, figure }) => {
    const from = sum;
    sum += points;
    return { name, kind, meaning, figure, from, to: sum };
  });
  bars.push({ name: tr("Result"), kind: "total", meaning: "", figure: ledger.figure, from: 0, to: ledger.total });

  const ends = [0, ...bars.map(({ to }) => to)];
  const low = Math.min(...ends);
  /** @param {number} points */
  const share = (points) => `${(100 * points) / (Math.max(...ends) - low || 1)}%`;
  const rows = bars.map(({ name, kind, meaning, figure, from, to }) => {
    const style = { "margin-left": share(Math.min(from, to) - low), width: share(Math.abs(to - from)) };
    return html(
      `tr.${kind}`,
      html("th", { scope: "row", title: meaning || null }, name),
      html("td.track", html("span", { style, class: to < from && "down" })),
      html("td.number", figure),
    );
  });
  return [html("table.ledger", html("tbody", rows)), html("p.upshot", ledger.verdict)];
}
