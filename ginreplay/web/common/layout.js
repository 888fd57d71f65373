// How a position's panels share the screen.

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** Screens draw again when this changes, so that the Tab key follows the order that is seen. */
export const oneColumn = matchMedia("(max-width: 1000px)");

/**
 * The grid stays in sight while the moves scroll by, so that a tap on any of them can be seen to colour it.
 * @param {{table: Child, said: Child, moves?: Child, deck: Child, chart?: Child, rest?: Child}} panels
 */
export function analysisLayout({ table, said, moves, deck, chart, rest }) {
  if (oneColumn.matches) return html("div.column", table, said, html("div.explore", deck, moves), chart, rest);
  return html("div.turn", html("div.column", table, said, moves, rest), html("div.column", chart, deck));
}

/**
 * Scroll just enough to show an element that has appeared.
 * @param {Element | null} element
 */
export const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

/**
 * Make a change that draws the tapped control again, and keep it under the finger though panels above it grow.
 * @param {Event} event
 * @param {() => void} change
 */
export function holdingStill({ currentTarget: control }, change) {
  if (!(control instanceof HTMLElement)) return;
  const before = control.getBoundingClientRect().top;
  change();
  const after = document.querySelector(`[data-key="${control.dataset.key}"]`)?.getBoundingClientRect().top;
  if (after !== undefined) scrollBy(0, after - before);
}
