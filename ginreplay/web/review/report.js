// The page that `review --html` writes. Its review is inside it, compressed.

import { suitIcon } from "../shared/cards.js";
import { html } from "../shared/dom.js";
import { themeButton } from "../shared/theme.js";
import { mountReview } from "./review.js";

/** @param {string} packed */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const place = () => location.hash.slice(1);
const review = await unpack(document.getElementById("review")?.textContent ?? "");
const { show } = mountReview(document.querySelector("main") ?? document.body, review, {
  place: place(),
  before: html("span.brand", suitIcon("s"), html("span", "ginreplay")),
  after: themeButton(),
});
addEventListener("hashchange", () => show(place()));
