// Grades carry the signs of chess notation, so that none is told by colour alone.

import { html } from "./dom.js";

/** @import { CountsShown, MarkShown } from "#python" */

/** @type {Record<string, string>} */
export const SIGNS = { best: "✓", fine: "✓", inaccuracy: "?!", mistake: "?", blunder: "??", noted: "i" };
const FAULTS = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

/** @param {string | undefined} grade */
export const isFault = (grade) => grade !== undefined && grade in FAULTS;

/** @param {string} grade */
export const sign = (grade) => html(`span.sign.${grade}`, { "aria-hidden": true }, SIGNS[grade]);

/** @param {MarkShown[]} marks */
export const marksView = (marks) => marks.map(({ name, meaning }) => html("span.mark", { title: meaning }, name));

/** @param {Pick<CountsShown, keyof typeof FAULTS>} counts */
export function countTiles(counts) {
  const tiles = Object.entries(FAULTS).map(([grade, grades]) => {
    const count = counts[/** @type {keyof typeof FAULTS} */ (grade)];
    return html("li", html("strong", sign(grade), html("span.count", `${count}`)), count === 1 ? grade : grades);
  });
  return html("ul.tiles", tiles);
}
