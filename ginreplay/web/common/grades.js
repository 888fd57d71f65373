// Grades carry the signs of chess notation, so that none is told by colour alone.

import { html } from "./dom.js";
import { tr, trn } from "./language.js";

/** @import { CountsShown, MarkShown } from "#python" */

/** @type {Record<string, string>} */
export const SIGNS = { best: "✓", fine: "✓", inaccuracy: "?!", mistake: "?", blunder: "??", noted: "i" };
/** @type {Record<string, string>} */
const NAMES = { inaccuracy: tr("Inaccuracy"), mistake: tr("Mistake"), blunder: tr("Blunder"), noted: tr("Remark") };
/** @satisfies {Record<string, (count: number) => string>} */
const FAULTS = {
  blunder: (count) => trn("blunder", "blunders", count),
  mistake: (count) => trn("mistake", "mistakes", count),
  inaccuracy: (count) => trn("inaccuracy", "inaccuracies", count),
};

/** @param {string} grade That of a flagged move, or "noted" for a plugin's remark. */
export const gradeName = (grade) => NAMES[grade];

/** @param {string | undefined} grade */
export const isFault = (grade) => grade !== undefined && grade in FAULTS;

/** @param {string} grade */
export const sign = (grade) => html(`span.sign.${grade}`, { "aria-hidden": true }, SIGNS[grade]);

/** @param {MarkShown[]} marks */
export const marksView = (marks) => marks.map(({ name, meaning }) => html("span.mark", { title: meaning }, name));

/** @param {Pick<CountsShown, keyof typeof FAULTS>} counts */
export function countTiles(counts) {
  const tiles = Object.entries(FAULTS).map(([grade, nameFor]) => {
    const count = counts[/** @type {keyof typeof FAULTS} */ (grade)];
    return html("li", html("strong", sign(grade), html("span.count", `${count}`)), nameFor(count));
  });
  return html("ul.tiles", tiles);
}
