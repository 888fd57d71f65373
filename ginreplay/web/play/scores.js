// The scores on the table: against the engine on the same cards, and against the Joker.

import { jokerFace } from "../common/cards.js";
import { html } from "../common/dom.js";
import { tr } from "../common/language.js";
import { scoreWords } from "../game/parts.js";
import { today } from "./addresses.js";

/** @import { Playing } from "#python" */
/** @import { Play } from "./screen.js" */

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`);

/** @param {Playing} state */
export function roundName({ table, day, last_round }) {
  const place = { number: table.round, count: last_round ?? "" };
  if (day === today()) return tr("Today's deal {number}/{count}", place);
  if (day) return tr("Round {number} of {count}", place);
  return last_round
    ? tr("Round {number} again", { number: table.round })
    : tr("Round {number}", { number: table.round });
}

/** @param {Play} play */
export function scoresView({ scorecard, sitting: { table } }) {
  /** @type {(name: string, own?: number, other?: number) => HTMLElement} */
  const total = (name, own, other = 0) =>
    html(
      "p.total",
      { class: own !== undefined && own > other && "ahead" },
      html("span", name),
      " ",
      html("b.number", own === undefined ? "…" : signed(own)),
    );
  return html(
    "div.scores",
    html(
      "div.totals",
      { role: "group", "aria-label": tr("Points on the same cards") },
      total(tr("You"), scorecard?.you, scorecard?.engine),
      total(tr("Engine"), scorecard?.engine, scorecard?.you),
    ),
    html("p.facts.against", jokerFace(), scoreWords(table.score)),
  );
}
