// Progress: points lost per round over time, and the leaks by cost. `#progress=RULES` picks among sets of rules.

import { figuresTable, html, legend, panel, prose, redraw, svg } from "../common/dom.js";
import { countTiles, sign } from "../common/grades.js";
import { tr } from "../common/language.js";
import { oneColumn } from "../common/layout.js";
import { Plot, plotKey } from "../common/plot.js";
import { keepScroll } from "../common/scrolling.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { asSentence, progressView } from "../shell/notices.js";
import { afterGathering, placeAddress } from "./gathering.js";

/** @import { BandShown, ExampleShown, LeakShown, LevelShown, PeriodShown, ProgressShown } from "#python" */

const LABEL_HEIGHT = 12;

/** @type {Set<string>} The leaks whose positions are listed, kept for the way back from one of them. */
const unfolded = new Set();

/**
 * @param {HTMLElement} root
 * @param {string} argument
 * @param {AbortSignal} signal
 */
export async function show(root, argument, signal) {
  const settleScroll = keepScroll(signal);
  /** @param {HTMLElement} progress */
  const meanwhile = (progress) => redraw(root, [html("h1.spoken", tr("Progress")), progress]);
  meanwhile(progressView(tr("Reading your games")));
  /** @type {{groups: ProgressShown[], notices: string[]}} */
  const { groups, notices } = await afterGathering("progress/show", {}, meanwhile, signal);
  const group = groups.find(({ rules }) => rules === gameIn(argument)) ?? groups[0];
  const draw = () =>
    redraw(
      root,
      html(
        "div.column.progress",
        groups.length > 1 && rulesTabs(groups, group),
        group ? [groupView(group), notices.map((notice) => html("p.notice", asSentence(notice)))] : emptyView(notices),
      ),
    );
  oneColumn.addEventListener("change", draw, { signal });
  draw();
  settleScroll(true);
}

/**
 * @param {ProgressShown[]} groups
 * @param {ProgressShown} shown
 */
const rulesTabs = (groups, shown) =>
  html(
    "nav.tabs",
    { "aria-label": tr("Rules") },
    groups.map(({ rules, label }) =>
      html("a", { href: addressOf("progress", rules), "aria-current": rules === shown.rules }, label),
    ),
  );

/** @param {string[]} notices They say why the player's games gave nothing. */
const emptyView = (notices) =>
  html(
    "section.felt.headline",
    html(
      "div",
      html("p.eyebrow", tr("Progress")),
      html("h1", tr("Nothing to measure yet")),
      notices.map((notice) => html("p", asSentence(notice))),
      html("p.facts", tr("Play or follow a few rounds without advice, and this shows what your moves cost, and why.")),
      html(
        "div.buttons",
        html("a.button", { href: "#play" }, tr("Play a match")),
        html("a.button", { href: "#train" }, tr("Try some puzzles")),
        html("a.button", { href: "#strategy" }, tr("Read the basic strategy")),
      ),
    ),
  );

/** @param {ProgressShown} group */
function groupView({ label, rounds, title, facts, counts, level, gain, periods, leaks_caveat, leaks }) {
  const top = html(
    "section.felt.headline",
    html(
      "div",
      html("p.eyebrow", [tr("Progress"), label, rounds].join(" · ")),
      html("h1", title),
      facts.map((line) => html("p.facts", line)),
      html(
        "div.buttons",
        html("a.button", { href: "#train" }, tr("Train")),
        html("a.button", { href: "#strategy" }, tr("Basic strategy")),
      ),
    ),
    countTiles(counts),
  );
  const list = leaks.length ? html("ol", leaks.map(leakView)) : html("p", tr("No habit stands out yet."));
  return [
    top,
    level && levelPanel(level, gain),
    periods.length > 0 && chartPanel(periods, level?.bands ?? []),
    panel("leaks", tr("Your leaks: the habits that cost you most"), leaks_caveat, list),
  ];
}

/**
 * @param {LevelShown} level
 * @param {string} gain
 */
const levelPanel = ({ words, note, bands }, gain) =>
  panel(
    "standing",
    words,
    note,
    html(
      "ol.ladder",
      { "aria-label": tr("The levels, by points lost a round") },
      bands.map(({ label, figure, possible }) =>
        html("li", { "aria-current": possible }, html("strong", label), html("span.note", figure)),
      ),
    ),
    gain && html("p", gain),
  );

/**
 * The levels as stripes across the chart, each named where it has room.
 * @param {Plot} plot
 * @param {BandShown[]} bands
 */
function bandMarks(plot, bands) {
  const top = Math.max(...plot.levels);
  const [x, width] = [plot.x(0) - plot.column / 2, plot.column * plot.columns];
  return bands.map(({ label, low, high }, index) => {
    if (low >= top) return null;
    const y = plot.y(Math.min(high ?? top, top));
    const height = plot.y(low) - y;
    return [
      index % 2 === 1 && svg("rect.stripe", { x, y, width, height }),
      height >= LABEL_HEIGHT && svg("text.stripe-name", { x: x + 4, y: y + LABEL_HEIGHT - 1 }, label),
    ];
  });
}

/**
 * @param {PeriodShown[]} periods
 * @param {BandShown[]} bands
 */
function chartPanel(periods, bands) {
  const values = [0, ...periods.map(({ high }) => high)];
  const plot = oneColumn.matches ? new Plot(periods.length, values) : new Plot(periods.length, values, 1100, 220);
  /** @param {"mean" | "low" | "high"} figure */
  const points = (figure) => periods.map((period, index) => `${plot.x(index)} ${plot.y(period[figure])}`);
  /** @type {(x: number, low: number, high: number) => SVGElement} */
  const whisker = (x, low, high) => svg("path.whisker", { d: `M${x - 3} ${low}h6M${x} ${low}V${high}m-3 0h6` });
  const headings = [tr("Rounds"), tr("Dates"), tr("Points lost a round")];
  return panel(
    "trend",
    tr("Points lost per round"),
    tr("By rounds played. Lower is better"),
    plot.draw(
      {
        label: tr("Points lost per round. The table below has the figures"),
        level: String,
        columns: periods.map(({ rounds }) => rounds),
      },
      bandMarks(plot, bands),
      svg("path.under", { d: `M${[...points("high"), ...points("low").reverse()].join("L")}Z` }),
      svg("path.luck", { d: `M${points("mean").join("L")}` }),
      periods.map(({ mean, low, high }, index) => [
        whisker(plot.x(index), plot.y(low), plot.y(high)),
        svg("circle.dot", { cx: plot.x(index), cy: plot.y(mean), r: 3.5 }),
      ]),
    ),
    legend([plotKey(svg("circle.dot", { r: 3.5 })), tr("Average")], [plotKey(whisker(0, 6, -6)), tr("95% interval")]),
    html(
      "details",
      html("summary.fold", tr("The figures")),
      figuresTable(
        headings,
        periods.map(({ rounds, dates, figure }) =>
          html("tr", html("th", { scope: "row" }, rounds), html("td", dates), html("td.number", figure)),
        ),
      ),
    ),
  );
}

/** @param {LeakShown} leak */
function leakView({ name, label, figure, facts, share, advice, examples }) {
  /** @param {{target: HTMLDetailsElement}} event */
  const ontoggle = ({ target }) => (target.open ? unfolded.add(name) : unfolded.delete(name));
  return html(
    "li.leak",
    html("div", html("h3", label), html("p.note", facts)),
    html("span.meter", html("span", { style: { width: `${100 * share}%` } })),
    html("strong.number", figure),
    html("p.principle", advice),
    html(
      "a.button",
      { href: addressOf("train", name), "aria-label": tr("Drill it: {leak}", { leak: label }) },
      tr("Drill it"),
    ),
    html(
      "details",
      { open: unfolded.has(name), ontoggle },
      html("summary.fold", examples.length > 1 ? tr("Its worst positions") : tr("Its position")),
      html("ol", examples.map(exampleView)),
    ),
  );
}

/** @param {ExampleShown} example */
const exampleView = ({ place, name, grade, verdict, moves }) =>
  html(
    "li",
    html(
      "a.example",
      { href: placeAddress(place) },
      sign(grade),
      html("span", html("strong", verdict), html("span", prose(moves)), html("span.note", name)),
    ),
  );
