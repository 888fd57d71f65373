// The shapes that cards are made of. Suits are drawn, not typed: fonts differ, and phones turn them into emoji.

import { svg } from "./dom.js";

/** @import { Children } from "./dom.js" */

const GOLD = "#e9b949";
const BLUE = "#2c5aa0";
const PURPLE = "#7a4cc4";
const RED = "#cc2230";

/** @type {Record<string, string>} */
export const OUTLINES = {
  "suit-s":
    "M0-10C3-5.5 9-2.5 9 2.2 9 7 3.6 8 1 4.6 1.2 7 2 8.8 3.4 10H-3.4C-2 8.8-1.2 7-1 4.6-3.6 8-9 7-9 2.2-9-2.5-3-5.5 0-10Z",
  "suit-h": "M0 10C-3 5-9.5 1-9.5-4.2-9.5-10.5-1.6-11 0-5 1.6-11 9.5-10.5 9.5-4.2 9.5 1 3 5 0 10Z",
  "suit-d": "M0-10.5Q3.4-4.6 8.2 0 3.4 4.6 0 10.5-3.4 4.6-8.2 0-3.4-4.6 0-10.5Z",
  "suit-c": "M-2.4-1.6A4.5 4.5 0 1 1 2.4-1.6 4.5 4.5 0 1 1 1 3.8Q1.2 8 3.4 10H-3.4Q-1.2 8-1 3.8A4.5 4.5 0 1 1-2.4-1.6Z",
  star: "M0-10 2.9-3.7 9.5-3.1 4.5 1.6 5.9 8.1 0 4.8-5.9 8.1-4.5 1.6-9.5-3.1-2.9-3.7Z",
};

/**
 * @param {string} d
 * @param {string} [fill] The suit's colour, if not given.
 */
const path = (d, fill) => svg("path", { d, fill });

/**
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 */
const jewel = (cx, cy, r) => svg("circle", { cx, cy, r });

/**
 * The upper half of a court card.
 * @param {string} rank
 * @param {Children} headwear
 */
const court = (rank, ...headwear) =>
  svg(
    "g",
    { id: `court-${rank}`, stroke: "#23283a", "stroke-width": 0.8, "stroke-linejoin": "round" },
    path("M29 70Q29 56 43 53H57Q71 56 71 70Z"),
    path("M41 53.5 50 70 59 53.5Z", BLUE),
    path("M38 55 46 70H50L42 53ZM62 55 54 70H50L58 53Z", GOLD),
    path("M39 35Q35 50 40 53H60Q65 50 61 35Z", "#d89b3a"),
    path("M42 35V45A8 9 0 0 0 58 45V35Z", "#fdeedd"),
    svg("path", {
      d: "M45 42H47.5M52.5 42H55M48 49Q50 50.2 52 49",
      fill: "none",
      "stroke-width": 1.1,
      "stroke-linecap": "round",
    }),
    headwear,
  );

/** The Joker's head, 60 wide and 70 high about its centre. */
const jester = () =>
  svg(
    "g",
    { id: "jester", stroke: "#23283a", "stroke-width": 1, "stroke-linejoin": "round", "stroke-linecap": "round" },
    path("M-12 16-22 28-10 26-7 35 0 28 7 35 10 26 22 28 12 16Z", PURPLE),
    path("M-14-4V8A14 16 0 0 0 14 8V-4Z", "#fdeedd"),
    path("M-9-5Q-9-22 0-30 9-22 9-5Z", RED),
    path("M-14-4Q-17-14-26-8-24-25-10-19-3-15 0-4Z", PURPLE),
    path("M14-4Q17-14 26-8 24-25 10-19 3-15 0-4Z", BLUE),
    path("M-15-6H15V-1H-15Z", GOLD),
    svg("g", { fill: GOLD }, jewel(-26, -5, 3.2), jewel(0, -31, 3.2), jewel(26, -5, 3.2)),
    path("M-9 11Q0 15 9 11 7 20 0 20T-9 11Z", "#fff"),
    svg("path", { d: "M-9 5Q-6 2-3 5M3 5Q6 2 9 5", fill: "none", "stroke-width": 1.6 }),
    svg("g", { fill: RED, stroke: "none" }, jewel(0, 9, 2.2)),
  );

/** Every card refers to these by their ids, so a page holds them once. */
export const drawings = () =>
  svg(
    "svg.drawings",
    { "aria-hidden": true },
    svg(
      "defs",
      court(
        "K",
        path("M42 45Q42 56 50 60 58 56 58 45 55 49 50 47 45 49 42 45Z", "#f3f1ea"),
        path("M40 36 37 21 44.5 28 50 19 55.5 28 63 21 60 36Z", GOLD),
        jewel(50, 31, 2),
      ),
      court(
        "Q",
        path("M41 36 40 27Q45 33 50 24 55 33 60 27L59 36Z", GOLD),
        jewel(40, 25.5, 1.8),
        jewel(50, 22.5, 2),
        jewel(60, 25.5, 1.8),
      ),
      court(
        "J",
        path("M55 30Q58 19 68 20 66 29 55 32Z", GOLD),
        path("M39 37Q33 27 48 26 64 26 61 37Z"),
        path("M39 34H61V37.5H39Z", BLUE),
      ),
      jester(),
      svg(
        "pattern",
        { id: "lattice", width: 10, height: 10, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
        path("M0 0H10V10H0Z", "#27477f"),
        svg("path", { d: "M0 5H10M5 0V10", stroke: "#7f9bd0" }),
      ),
    ),
  );
