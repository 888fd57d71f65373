// The course of a round, and of a match.

import { legend, panel, svg } from "../common/dom.js";
import { OUTLINES } from "../common/drawings.js";
import { analysisOf } from "../common/explorer.js";
import { isFault, SIGNS } from "../common/grades.js";
import { tr } from "../common/language.js";
import { Plot, percentLevel, plotKey, pointsLevel } from "../common/plot.js";

/** @import { ChanceShown, OptionJson } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Step } from "./steps.js" */

/**
 * The worth of the round on reaching a step, and after its move.
 * @typedef {{index: number, before: number, after: number, knock?: number, joker: boolean, grade?: string}} Point
 */

const FLAG_RADIUS = 8; // Room for two letters.

/** @type {(x: number, y: number) => SVGElement} */
const knockMark = (x, y) => svg("path.knock", { d: `M${x} ${y - 4}l4 4-4 4-4-4z` });
/** @type {(x: number, y: number) => SVGElement} */
const jokerMark = (x, y) => svg("path.joker", { d: OUTLINES.star, transform: `translate(${x} ${y}) scale(.7)` });

/**
 * Luck moves the line between turns, and a choice can only drop it on the spot. At a close score it is a chance.
 * @param {Step} current
 * @param {Reader} reader
 */
export function roundChart(current, reader) {
  const { steps, round } = current.chapter;
  const forMatch = round.decisions.every(({ basis }) => basis === "match");
  const points = steps.flatMap((step, index) => (reader.isOpen(step) && pointAt(step, index, forMatch)) || []);
  if (!points.length) return null;
  const title = forMatch ? tr("Chance to win the match") : tr("Expected points");
  const plot = new Plot(
    steps.length,
    points.flatMap(({ before, after, knock }) => [before, after, knock ?? after]),
  );
  const columns = steps.map(({ decision }) => {
    if (!decision) return tr("end");
    return decision.position.upcard ? "" : `${decision.turn}`;
  });
  const now = steps.indexOf(current);
  const targets = steps.map((step, index) =>
    svg("rect.target", plot.band(index), { onclick: () => reader.controls.go(step.id) }, svg("title", step.name)),
  );
  const luck = current.decision?.shown.luck;
  return panel(
    "chart",
    title,
    luck && tr("Luck of this draw {luck}", { luck }),
    plot.draw(
      { label: tr("{title}, turn by turn", { title }), level: forMatch ? percentLevel : pointsLevel, columns },
      svg("rect.now", plot.band(now)),
      luckLines(plot, points),
      choiceMarks(plot, points, now),
      targets,
    ),
    legend(
      [plotKey(svg("path.luck", { d: "M-7 4 7-4" })), tr("Luck")],
      [plotKey(svg("path.drop.blunder", { d: "M0-6V6" })), tr("Mistake")],
      [plotKey(knockMark(0, 0)), tr("A knock's worth")],
      [plotKey(jokerMark(0, 0)), tr("Joker")],
    ),
  );
}

/**
 * @param {Step} step
 * @param {number} index
 * @param {boolean} forMatch
 * @returns {Point | null}
 */
function pointAt({ decision, chapter: { round } }, index, forMatch) {
  if (!decision) {
    const chance = round.win_chances?.after ?? undefined;
    const end = forMatch ? chance && 100 * chance : round.shown.ledger?.total;
    return end === undefined ? null : { index, before: end, after: end, joker: round.ending === "joker" };
  }
  if (decision.position.stock === null) return null; // No move has a value then.
  /** @param {OptionJson} option */
  const worth = (option) => (forMatch ? 100 * (option.win_chance ?? 0) : (option.value ?? 0));
  const { best, played, options } = analysisOf(decision);
  const knock = options.find(({ action }) => action === "knock");
  const { joker, grade } = decision.shown;
  return { index, before: worth(best), after: worth(played), knock: knock && worth(knock), joker, grade };
}

/**
 * @param {Plot} plot
 * @param {Point[]} points
 */
const luckLines = (plot, points) =>
  points.slice(1).map(({ index, before }, at) => {
    const last = points[at];
    if (index !== last.index + 1) return null;
    const line = `M${plot.x(last.index)} ${plot.y(last.after)}L${plot.x(index)} ${plot.y(before)}`;
    return [svg("path.under", { d: `${line}V${plot.floor}H${plot.x(last.index)}Z` }), svg("path.luck", { d: line })];
  });

/**
 * @param {Plot} plot
 * @param {Point[]} points
 * @param {number} now
 */
function choiceMarks(plot, points, now) {
  const flagged = points.filter(({ grade }) => isFault(grade));
  return points.map((point) => {
    const { index, before, after, knock, joker, grade } = point;
    const [x, y] = [plot.x(index), plot.y(after)];
    // Every second flag in a crowd hangs lower, so that they do not hide each other.
    const crowded = flagged.some((other) => other !== point && Math.abs(plot.x(other.index) - x) < 2 * FLAG_RADIUS);
    const flagY = y + FLAG_RADIUS * (crowded && flagged.indexOf(point) % 2 ? 3.6 : 1.6);
    return [
      knock !== undefined && knockMark(x, plot.y(knock)),
      svg("path.drop", { d: `M${x} ${plot.y(before)}V${y}`, class: grade }),
      svg("circle.dot", { cx: x, cy: y, r: index === now ? 4.5 : 2, class: grade }),
      flagged.includes(point) && [
        svg("circle.flag", { cx: x, cy: flagY, r: FLAG_RADIUS, class: grade }),
        svg("text.flag", { x, y: flagY + 3.5, class: grade }, SIGNS[grade ?? ""]),
      ],
      joker && jokerMark(x, plot.y(before) - 11),
    ];
  });
}

/**
 * The chance to win the match, before its first round and after each.
 * @param {ChanceShown[]} chances
 */
export function matchChart(chances) {
  const plot = new Plot(chances.length, [0, 100]);
  const dots = chances.map((chance, index) => ({ ...chance, x: plot.x(index), y: plot.y(100 * chance.chance) }));
  const line = `M${dots.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const label = chances.map(({ name, score, figure }) => `${name}, ${score}: ${figure}`).join(". ");
  return panel(
    "chances",
    tr("Chance to win the match"),
    tr("By the score, with best play"),
    plot.draw(
      { label, level: percentLevel, columns: chances.map(({ score }) => score) },
      svg("path.under", { d: `${line}V${plot.floor}H${dots[0].x}Z` }),
      svg("path.luck", { d: line }),
      dots.map(({ x, y, figure }, index) => [
        svg("circle.dot", { cx: x, cy: y, r: 3 }),
        plot.isLabelled(index) && svg("text.value", { x, y: y - 8 }, figure),
      ]),
    ),
  );
}
