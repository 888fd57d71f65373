// The page that `review --html` writes. Its review is inside it, compressed.

import { suitIcon } from "../shared/cards.js";
import { html } from "../shared/dom.js";
import { themeButton } from "../shared/theme.js";
import { mountReview } from "./review.js";

/** @import { Review } from "../shared/model.js" */

/** @typedef {any[] | {given: boolean[], fields: Record<string, Columns>}} Columns */

/**
 * The reverse of `views/page/packing.py`.
 * @param {string} packed
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {{review: Review, options: {counts: number[], columns: Columns}[]}} */
  const { review, options } = await new Response(stream).json();
  for (const [place, round] of review.matches.flatMap((match) => match.rounds).entries()) {
    const { counts, columns } = options[place];
    const rows = rowsOf(columns);
    for (const [index, decision] of round.decisions.entries()) decision.options = rows.splice(0, counts[index]);
  }
  return review;
}

/**
 * @param {Columns} columns
 * @returns {any[]}
 */
function rowsOf(columns) {
  if (Array.isArray(columns)) return columns;
  /** @type {Record<string, unknown>[]} */
  const objects = columns.given.filter(Boolean).map(() => ({}));
  for (const [name, column] of Object.entries(columns.fields)) {
    for (const [index, value] of rowsOf(column).entries()) objects[index][name] = value;
  }
  return columns.given.map((given) => (given ? objects.shift() : null));
}

const place = () => location.hash.slice(1);
const review = await unpack(document.getElementById("review")?.textContent ?? "");
const { show } = mountReview(document.querySelector("main") ?? document.body, review, {
  place: place(),
  before: html("span.brand", suitIcon("s"), html("span", "ginreplay")),
  after: themeButton(),
});
addEventListener("hashchange", () => show(place()));
