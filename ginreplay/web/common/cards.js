// Playing cards, drawn on a face 100 wide and 140 high. A card is its code, such as "Td".

import { svg } from "./dom.js";
import { drawings, OUTLINES } from "./drawings.js";
import { tr } from "./language.js";

/** @import { Child, Children } from "./dom.js" */

document.body.append(drawings());

export const JOKER = "joker";
export const RANKS = [..."A23456789TJQK"];
/** @type {Record<string, string>} */
export const SUITS = { s: tr("spades"), h: tr("hearts"), d: tr("diamonds"), c: tr("clubs") };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: tr("ace"), T: "10", J: tr("jack"), Q: tr("queen"), K: tr("king") };

/**
 * The heights of each rank's pips from the centre: those in both side columns, and those down the middle.
 * @type {Record<string, {sides: number[], centre: number[]}>}
 */
const PIPS = {
  2: { sides: [], centre: [-38, 38] },
  3: { sides: [], centre: [-38, 0, 38] },
  4: { sides: [-38, 38], centre: [] },
  5: { sides: [-38, 38], centre: [0] },
  6: { sides: [-38, 0, 38], centre: [] },
  7: { sides: [-38, 0, 38], centre: [-19] },
  8: { sides: [-38, 0, 38], centre: [-19, 19] },
  9: { sides: [-39, -13, 13, 39], centre: [0] },
  T: { sides: [-39, -13, 13, 39], centre: [-26, 26] },
};

/** @param {string} rank */
export const rankText = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} code */
export const cardName = (code) =>
  code === JOKER ? tr("joker") : tr("{rank} of {suit}", { rank: RANK_NAMES[code[0]] ?? code[0], suit: SUITS[code[1]] });

/** @param {string} suit */
export const colourOf = (suit) => ("hd".includes(suit) ? "red" : "black");

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/** A screen is drawn at every tap, and to copy a drawing is far quicker. @param {string} name @param {() => SVGElement} draw */
function copyOf(name, draw) {
  const drawing = drawn.get(name) ?? draw();
  drawn.set(name, drawing);
  return /** @type {SVGElement} */ (drawing.cloneNode(true));
}

/** @param {string} shape */
const icon = (shape, colour = "") =>
  copyOf(shape, () =>
    svg(
      "svg.suit",
      { viewBox: "-11 -11 22 22", "aria-hidden": true, class: colour },
      svg("path", { d: OUTLINES[shape] }),
    ),
  );

/** @param {string} suit */
export const suitIcon = (suit) => icon(`suit-${suit}`, colourOf(suit));
export const jokerIcon = () => icon("star", JOKER);

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
const pip = (suit, x, y, size, turn = 0) =>
  svg("path", { d: OUTLINES[`suit-${suit}`], transform: `translate(${x} ${y}) scale(${size}) rotate(${turn})` });

/** @param {() => Child} draw */
const bothWaysUp = (draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];

/**
 * @param {string} label
 * @param {string} colour
 * @param {Children} drawing
 */
const face = (label, colour, ...drawing) =>
  svg(
    "svg.card",
    { viewBox: "0 0 100 140", role: "img", "aria-label": label, class: colour },
    svg("rect.paper", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    drawing,
  );

/** @param {string} code */
export const card = (code) => copyOf(code, () => drawCard(code));

/** @param {string} code */
function drawCard(code) {
  const [rank, suit] = code;
  const corner = () => [
    svg("text", { x: 14, y: 25, class: rank === "T" && "ten" }, rankText(rank)),
    pip(suit, 14, 38, 0.75),
  ];
  return face(cardName(code), colourOf(suit), middle(rank, suit), bothWaysUp(corner));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 2.3);
  if (rank in PIPS) {
    const { sides, centre } = PIPS[rank];
    /** @type {(x: number, heights: number[]) => Children} */
    const column = (x, heights) => heights.map((y) => pip(suit, x, 70 + y, 0.88, y > 0 ? 180 : 0));
    return [column(36, sides), column(64, sides), column(50, centre)];
  }
  const frame = svg("rect.frame", { x: 28, y: 14, width: 44, height: 112, rx: 3 });
  return [frame, bothWaysUp(() => svg("use", { href: `#court-${rank}` }))];
}

export const cardBack = (label = tr("the stock")) =>
  face(label, "back", svg("rect", { x: 7, y: 7, width: 86, height: 126, rx: 4, fill: "url(#lattice)" }));

export const jokerCard = () =>
  face(
    tr("joker"),
    JOKER,
    svg("path", { d: OUTLINES.star, transform: "translate(14 15) scale(0.9)" }),
    svg("use", { href: "#jester", transform: "translate(50 60) scale(1.25)" }),
    svg("text", { x: 50, y: 127 }, "JOKER"),
  );

export const jokerFace = () =>
  svg("svg.face", { viewBox: "-36 -36 72 72", "aria-hidden": true }, svg("use", { href: "#jester" }));
