// Playing cards, drawn on a face 100 wide and 140 high.

const RANKS = [..."A23456789TJQK"];
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

// The heights of each rank's pips from the centre: those in both side columns, then those down the middle.
const PIPS = {
  2: [[], [-38, 38]],
  3: [[], [-38, 0, 38]],
  4: [[-38, 38], []],
  5: [[-38, 38], [0]],
  6: [[-38, 0, 38], []],
  7: [[-38, 0, 38], [-19]],
  8: [
    [-38, 0, 38],
    [-19, 19],
  ],
  9: [[-39, -13, 13, 39], [0]],
  T: [
    [-39, -13, 13, 39],
    [-26, 26],
  ],
};

const rankText = (rank) => (rank === "T" ? "10" : rank);
const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit]}`;
const colourOf = (suit) => ("hd".includes(suit) ? "red" : "black");

const pip = (suit, x, y, size, turn = 0) =>
  svg("use", { href: `#suit-${suit}`, transform: `translate(${x} ${y}) scale(${size}) rotate(${turn})` });

const bothWaysUp = (draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];

const face = (label, colour, ...drawing) =>
  svg(
    "svg.card",
    { viewBox: "0 0 100 140", role: "img", "aria-label": label, class: colour },
    svg("rect.paper", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    drawing,
  );

function card(code) {
  const [rank, suit] = code;
  const corner = () => [
    svg("text", { x: 14, y: 25, class: rank === "T" && "ten" }, rankText(rank)),
    pip(suit, 14, 38, 0.75),
  ];
  return face(cardName(code), colourOf(suit), middle(rank, suit), bothWaysUp(corner));
}

function middle(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 2.3);
  if (rank in PIPS) {
    const [sides, centre] = PIPS[rank];
    const column = (x, heights) => heights.map((y) => pip(suit, x, 70 + y, 0.88, y > 0 ? 180 : 0));
    return [column(36, sides), column(64, sides), column(50, centre)];
  }
  const frame = svg("rect.frame", { x: 28, y: 14, width: 44, height: 112, rx: 3 });
  return [frame, bothWaysUp(() => svg("use", { href: `#court-${rank}` }))];
}

const cardBack = () =>
  face("the stock", "back", svg("rect", { x: 7, y: 7, width: 86, height: 126, rx: 4, fill: "url(#lattice)" }));

const jokerCard = () =>
  face(
    "joker",
    "joker",
    svg("use", { href: "#star", transform: "translate(50 60) scale(3)" }),
    svg("text", { x: 50, y: 114 }, "JOKER"),
  );
