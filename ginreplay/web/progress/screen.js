// Progress: points lost per round over time, and the leaks by cost. `#progress=RULES` picks among sets of rules.

import { figuresTable, html, legend, panel, prose, redraw, svg } from "../common/dom.js";
import { countTiles, sign } from "../common/grades.js";
import { oneColumn } from "../common/layout.js";
import { Plot, plotKey } from "../common/plot.js";
import { keepScroll } from "../common/scrolling.js";
import { addressOf, gameIn } from "../shell/addresses.js";
import { asSentence, progressView } from "../shell/notices.js";
import { afterGathering, placeAddress } from "./gathering.js";

/** @import { ExampleShown, LeakShown, PeriodShown, ProgressShown } from "#python" */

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
  const meanwhile = (progress) => redraw(root, [html("h1.spoken", "Progress"), progress]);
  meanwhile(progressView("Reading your games"));
  /** @type {{groups: ProgressShown[], notices: string[]}} */
  const { groups, notices } = await afterGathering("progress/show", {}, meanwhile, signal);
  const group = groups.find(({ rules }) => rules === gameIn(argument)) ?? groups[0];
  const draw = () =>
    redraw(
      root,
      html(
        "div.column.progress",
        groups.length > 1 && rulesTabs(groups, group),
        group ? groupView(group) : emptyView(),
        notices.map((notice) => html("p.notice", asSentence(notice))),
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
    { "aria-label": "Rules" },
    groups.map(({ rules }) =>
      html("a", { href: addressOf("progress", rules), "aria-current": rules === shown.rules }, rules),
    ),
  );

const emptyView = () =>
  html(
    "section.felt.headline",
    html(
      "div",
      html("p.eyebrow", "Progress"),
      html("h1", "Nothing to measure yet"),
      html("p.facts", "Play or follow a few rounds without advice, and this shows what your moves cost, and why."),
      html(
        "div.buttons",
        html("a.button", { href: "#play" }, "Play a match"),
        html("a.button", { href: "#train" }, "Try some puzzles"),
        html("a.button", { href: "#strategy" }, "Read the basic strategy"),
      ),
    ),
  );

/** @param {ProgressShown} group */
function groupView({ rules, rounds, title, headline, left_out, counts, periods, leaks_caveat, leaks }) {
  const top = html(
    "section.felt.headline",
    html(
      "div",
      html("p.eyebrow", `Progress · ${rounds} of ${rules}`),
      html("h1", title),
      [headline, left_out].map((line) => line && html("p.facts", line)),
      html(
        "div.buttons",
        html("a.button", { href: "#train" }, "Train"),
        html("a.button", { href: "#strategy" }, "Basic strategy"),
      ),
    ),
    countTiles(counts),
  );
  const list = leaks.length ? html("ol", leaks.map(leakView)) : html("p", "No move of yours has been flagged.");
  return [
    top,
    periods.length > 0 && chartPanel(periods),
    panel("leaks", "Your leaks: the habits that cost you most", leaks_caveat, list),
  ];
}

/** @param {PeriodShown[]} periods */
function chartPanel(periods) {
  const values = [0, ...periods.map(({ high }) => high)];
  const plot = oneColumn.matches ? new Plot(periods.length, values) : new Plot(periods.length, values, 1100, 220);
  /** @param {"mean" | "low" | "high"} figure */
  const points = (figure) => periods.map((period, index) => `${plot.x(index)} ${plot.y(period[figure])}`);
  /** @type {(x: number, low: number, high: number) => SVGElement} */
  const whisker = (x, low, high) => svg("path.whisker", { d: `M${x - 3} ${low}h6M${x} ${low}V${high}m-3 0h6` });
  const headings = ["Rounds", "Played", "Points lost a round"];
  return panel(
    "trend",
    "Points lost per round",
    "By rounds played. Lower is better",
    plot.draw(
      {
        label: "Points lost per round. The table below has the figures",
        level: String,
        columns: periods.map(({ rounds }) => rounds),
      },
      svg("path.under", { d: `M${[...points("high"), ...points("low").reverse()].join("L")}Z` }),
      svg("path.luck", { d: `M${points("mean").join("L")}` }),
      periods.map(({ mean, low, high }, index) => [
        whisker(plot.x(index), plot.y(low), plot.y(high)),
        svg("circle.dot", { cx: plot.x(index), cy: plot.y(mean), r: 3.5 }),
      ]),
    ),
    legend([plotKey(svg("circle.dot", { r: 3.5 })), "Average"], [plotKey(whisker(0, 6, -6)), "95% interval"]),
    html(
      "details",
      html("summary.fold", "The figures"),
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
    html("a.button", { href: addressOf("train", name), "aria-label": `Drill it: ${label}` }, "Drill it"),
    html(
      "details",
      { open: unfolded.has(name), ontoggle },
      html("summary.fold", examples.length > 1 ? "Its worst positions" : "Its position"),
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
