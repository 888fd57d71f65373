// The page that `review --html` writes. Its review is inside it, compressed.

import { suitIcon } from "../common/cards.js";
import { html } from "../common/dom.js";
import { themeButton } from "../common/theme.js";
import { mountReview } from "./review.js";

/** @import { ReviewJson } from "#python" */

/** @typedef {any[] | {given: boolean[], fields: Record<string, Columns>}} Columns */

/** @param {string} packed */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * The first line is the review, and each further one has a round's options. `views/page/packing.py` makes them.
 * @param {string} text
 */
async function readReview(text) {
  const [first, ...others] = text.split("\n");
  /** @type {ReviewJson} */
  const review = await unpack(first);
  /** @type {{counts: number[], columns: Columns}[]} */
  const options = await Promise.all(others.map(unpack));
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
const review = await readReview(document.getElementById("review")?.textContent ?? "");
const { show } = mountReview(document.querySelector("main") ?? document.body, review, {
  place: place(),
  before: html("span.brand", suitIcon("s"), html("span", "ginreplay")),
  after: themeButton(),
});
addEventListener("hashchange", () => show(place()));
