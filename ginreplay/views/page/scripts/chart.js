// Expected points through a round. Luck moves the line between turns, and a choice can only drop it on the spot.

const CHART = { width: 400, height: 200, left: 32, right: 14, top: 16, bottom: 24 };
const FLAG_RADIUS = 8; // Room for two letters.
const GRID_STEPS = [1, 2, 5, 10, 20, 50, 100]; // The first that gives few enough lines is used.
const MOST_GRID_LINES = 5;
const MOST_TURN_LABELS = 9; // More would touch on a phone.

function chartPanel(current) {
  const { round } = current;
  const points = round.steps.filter(isOpen).flatMap((step) => chartPoint(step) ?? []);
  if (!points.length || !isOpen(current)) return null;
  const key = (...drawing) => svg("svg.plot", { viewBox: "-8 -8 16 16", "aria-hidden": true }, drawing);
  return panel(
    "chart",
    "Expected points",
    current.luck != null && `Luck of this draw ${signed(current.luck)}`,
    chart(current, points),
    legend(
      [key(svg("path.luck", { d: "M-7 4 7-4" })), "Luck"],
      [key(svg("path.drop.blunder", { d: "M0-6V6" })), "Mistake"],
      [key(knockMark(0, 0)), "A knock's worth"],
      [key(jokerMark(0, 0)), "Joker"],
    ),
  );
}

/** The value on reaching a step, and after its move. Only a round with a ledger has a known way to its end. */
function chartPoint(step) {
  const { ledger, endedByJoker } = step.round;
  if (step.isEnd) return ledger && { step, before: ledger.total, after: ledger.total, joker: endedByJoker };
  return {
    step,
    before: step.options[0].value,
    after: playedOf(step).value,
    knock: knockOf(step)?.value,
    joker: step.joker,
  };
}

const knockMark = (x, y) => svg("path.knock", { d: `M${x} ${y - 4}l4 4-4 4-4-4z` });
const jokerMark = (x, y) => svg("use.joker", { href: "#star", transform: `translate(${x} ${y}) scale(.7)` });

function chart(current, points) {
  const { width, height, left, right, top, bottom } = CHART;
  const all = current.round.steps;
  const levels = gridLevels(points.flatMap(({ before, after, knock }) => [before, after, knock ?? after]));
  const [low, high] = [levels[0], levels.at(-1)];
  const column = (width - left - right) / all.length;
  const x = (step) => left + column * (all.indexOf(step) + 0.5);
  const y = (value) => top + ((high - value) / (high - low)) * (height - top - bottom);
  const floor = height - bottom;

  const grid = levels.map((level) => [
    svg("path.rule", { d: `M${left} ${y(level)}H${width - right}`, class: level === 0 && "zero" }),
    svg("text.level", { x: left - 6, y: y(level) + 4 }, signed(level, 0)),
  ]);
  const every = Math.ceil(all.length / MOST_TURN_LABELS);
  const labels = all
    .filter((step, index) => (all.length - 1 - index) % every === 0 && !step.position.upcard)
    .map((step) => svg("text", { x: x(step), y: height - 6 }, step.isEnd ? "end" : `${step.turn}`));
  const luck = points.slice(1).map(({ step, before }, index) => {
    const last = points[index];
    if (all.indexOf(step) !== all.indexOf(last.step) + 1) return null;
    const line = `M${x(last.step)} ${y(last.after)}L${x(step)} ${y(before)}`;
    return [svg("path.under", { d: `${line}V${floor}H${x(last.step)}Z` }), svg("path.luck", { d: line })];
  });
  // Flags on neighbouring turns take turns to hang lower, so that they do not hide each other.
  const flagged = points.map(({ step }) => step).filter(isFlagged);
  const crowded = (step) => flagged.some((other) => other !== step && Math.abs(x(other) - x(step)) < 2 * FLAG_RADIUS);
  const flagY = (step, value) => y(value) + FLAG_RADIUS * (crowded(step) && flagged.indexOf(step) % 2 ? 3.6 : 1.6);
  const marks = points.map(({ step, before, after, knock, joker }) => [
    knock !== undefined && knockMark(x(step), y(knock)),
    svg("path.drop", { d: `M${x(step)} ${y(before)}V${y(after)}`, class: step.grade }),
    svg("circle.dot", { cx: x(step), cy: y(after), r: step === current ? 4.5 : 2, class: step.grade }),
    isFlagged(step) && [
      svg("circle.flag", { cx: x(step), cy: flagY(step, after), r: FLAG_RADIUS, class: step.grade }),
      svg("text.flag", { x: x(step), y: flagY(step, after) + 3.5, class: step.grade }, SIGNS[step.grade]),
    ],
    joker && jokerMark(x(step), y(before) - 11),
  ]);
  const band = (step) => ({ x: x(step) - column / 2, y: 0, width: column, height: floor, rx: 3 });
  const targets = all.map((step) =>
    svg("rect.target", { ...band(step), onclick: () => go(step) }, svg("title", turnName(step))),
  );

  const label = `Expected points go from ${signed(points[0].before)} to ${signed(points.at(-1).after)}`;
  return svg("svg.plot", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, [
    svg("rect.now", band(current)),
    grid,
    labels,
    luck,
    marks,
    targets,
  ]);
}

/** Round values that span these. */
function gridLevels(values) {
  const [least, most] = [Math.min(...values) - 1, Math.max(...values) + 1];
  const gap = GRID_STEPS.find((gap) => (most - least) / gap <= MOST_GRID_LINES) ?? GRID_STEPS.at(-1);
  const [first, last] = [Math.floor(least / gap), Math.ceil(most / gap)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * gap);
}
