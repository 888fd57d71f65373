// The whole review: the worst moves first, then each match with its rounds, its course and its ledger.

import { card, cardBack } from "../common/cards.js";
import { button, html, panel, prose } from "../common/dom.js";
import { analysisOf } from "../common/explorer.js";
import { countTiles, gradeName, marksView, sign } from "../common/grades.js";
import { tr, trn } from "../common/language.js";
import { handView } from "../common/table.js";
import { findingView } from "../common/verdict.js";
import { matchChart } from "./charts.js";
import { ledgerView } from "./ledger.js";
import { SUMMARY } from "./reader.js";
import { rivalPanel } from "./rival.js";
import { flagOf, fullName, runOf } from "./steps.js";

/** @import { CostlyShown, FoundShown, MatchJson, OptionJson } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Chapter, Step } from "./steps.js" */

const WORST_SHOWN = 6; // Two rows of three on a desktop.
const BATCH = 30; // Added at each call for more, so that thousands are never drawn at once.
const VERBS = { take: tr("Take"), draw: tr("Draw"), discard: tr("Discard"), knock: tr("Knock"), gin: tr("Gin") };

/** @param {Reader} reader */
export function summaryView(reader) {
  const { review, chapters, place, noSpoilers } = reader;
  const missing =
    place !== SUMMARY &&
    html("p.notice", { role: "alert" }, tr("This review has no such turn, so here is its summary."));
  if (!chapters.length) return [missing, html("section.panel.ending", html("h1", tr("There is no match to review")))];
  const matches = firstOf(review.matches, "matches", BATCH, reader);
  return [
    missing,
    // Play has a banner of its own, and reviews one round.
    reader.settings.embedded && !noSpoilers ? rivalPanel(chapters[0], reader) : headline(reader),
    !noSpoilers && [worstView(reader), findingsList(reader)],
    matches.shown.map((match, index) => matchView(match, index, reader)),
    matches.more,
  ];
}

/**
 * The start of a long list, and a button for more of it. Each item's link has the key `name-index`.
 * @template Item
 * @param {Item[]} items
 * @param {string} name
 * @param {number} atFirst
 * @param {Reader} reader
 */
function firstOf(items, name, atFirst, { lengths, controls }) {
  const length = lengths.get(name) ?? atFirst;
  const showMore = () => {
    lengths.set(name, length + BATCH);
    controls.draw(`${name}-${length}`);
  };
  const more =
    length < items.length &&
    button(`more-${name}`, tr("Show more ({count} in all)", { count: items.length }), showMore);
  return { shown: items.slice(0, length), more };
}

/** @param {Reader} reader */
function headline({ review: { matches, shown }, chapters, steps, noSpoilers, controls, settings }) {
  const result = matches.length > 1 ? trn("{count} match", "{count} matches", matches.length) : matches[0].shown.result;
  const graded = steps.filter(({ decision }) => decision && !decision.assisted);
  const lines = noSpoilers ? [tr("Verdicts stay hidden until you pick a move at each turn.")] : shown.totals;
  return html(
    "section.felt.headline",
    html(
      "div",
      html(
        "p.eyebrow",
        trn("{count} round", "{count} rounds", chapters.length),
        " · ",
        trn("{count} move graded", "{count} moves graded", graded.length),
      ),
      html("h1", prose(settings.headline || result)),
      lines.map((line) => html("p.facts", line)),
      html("a.button", controls.link(steps[0].id), tr("Step through the turns →")),
    ),
    !noSpoilers && graded.length > 0 && countTiles(shown.counts),
  );
}

/** @param {Reader} reader */
function worstView(reader) {
  const { costliest, unflagged } = reader.review.shown;
  if (!costliest.length) return unflagged && html("h2.part", unflagged);
  const { shown, more } = firstOf(costliest, "worst", WORST_SHOWN, reader);
  const items = shown.map((costly, index) => html("li", worstMove(costly, index, reader)));
  return html("section.costliest", html("h2.part", tr("Costliest moves")), html("ol.worst", items), more);
}

/**
 * @param {CostlyShown} costly
 * @param {number} index
 * @param {Reader} reader
 */
function worstMove(costly, index, reader) {
  const step = stepOf(costly, reader);
  if (!step?.decision) return null;
  const { position, reason, shown } = step.decision;
  const { played, best } = analysisOf(step.decision);
  /** @type {(name: string, option: OptionJson) => HTMLElement} */
  const side = (name, option) => {
    const code = option.action === "take" ? position.upcard : option.card;
    const verb = VERBS[option.action === "knock" && option.deadwood === 0 ? "gin" : option.action];
    return html("div.side", code ? card(code) : cardBack(), html("span", html("span.note", name), verb));
  };
  const where = `${step.chapter.name} · ${runOf(step)?.name ?? step.name}`;
  return html(
    `a.panel.${costly.grade}`,
    reader.controls.link(step.id),
    { "data-key": `worst-${index}` },
    html("header", sign(costly.grade), html("span.grade", gradeName(costly.grade)), html("span.note", where)),
    html("h3", costly.verdict, " ", marksView(shown.marks)),
    html("div.held", handView(position.shown)),
    html("div.sides", side(tr("Played"), played), side(tr("Better"), best)),
    html("p.why", prose(reason ?? "")),
    shown.principle && html("p.principle", shown.principle),
    shown.leak && html("span.mark", shown.leak),
  );
}

/** @param {Reader} reader */
function findingsList(reader) {
  const { shown, more } = firstOf(reader.review.shown.findings, "findings", WORST_SHOWN, reader);
  /** @type {(found: FoundShown, index: number) => HTMLElement | undefined} */
  const item = (found, index) => {
    const step = stepOf(found, reader);
    const key = { "data-key": `findings-${index}` };
    return (
      step &&
      html("li", html("a.link", reader.controls.link(step.id), key, fullName(step)), " ", findingView(found.comment))
    );
  };
  return (
    shown.length > 0 && [
      html("h2.part", tr("Advisors' findings")),
      html("section.panel", html("ul.findings", shown.map(item)), more),
    ]
  );
}

/**
 * A finding on a whole round belongs to its last step.
 * @param {CostlyShown | FoundShown} place
 * @param {Reader} reader
 */
function stepOf({ match, round, decision }, { review, chapters }) {
  const chapter = chapters.find((each) => each.round === review.matches[match].rounds[round]);
  return chapter?.steps.at(decision ?? -1);
}

/**
 * @param {MatchJson} match
 * @param {number} index
 * @param {Reader} reader
 */
function matchView(match, index, reader) {
  const { heading, engine, result, counts, ledger, partial, chances, was_close } = match.shown;
  const graded = !reader.noSpoilers;
  const assisted = match.rounds.some(({ decisions }) => decisions.some((decision) => decision.assisted));
  const tally = assisted ? tr("Unaided: {figures}", { figures: counts.words }) : counts.words;
  const rounds = reader.chapters.filter((chapter) => chapter.match === match).map((each) => roundRow(each, reader));
  let title = index ? tr("After the match") : tr("The match");
  if (reader.review.matches.length > 1 && !reader.settings.headline) {
    title = tr("Match {number} · {result}", { number: index + 1, result });
  }
  return html(
    "section.match",
    html("h2.part", { tabindex: -1, "data-key": `matches-${index}` }, title),
    html("p.source", heading, engine && ` · ${engine}`),
    html(
      "div.halves",
      panel("rounds", tr("Rounds"), graded && tally, html("ol", rounds)),
      html(
        "div.column",
        was_close && chances.length > 1 && matchChart(chances),
        graded && ledger && panel("account", tr("Ledger"), partial, ledgerView(ledger)),
      ),
    ),
  );
}

/**
 * @param {Chapter} chapter
 * @param {Reader} reader
 */
function roundRow({ round: { shown, notes }, steps }, { controls, noSpoilers, review }) {
  /** @param {Step} step */
  function flag(step) {
    const run = runOf(step);
    const grade = run?.grade ?? flagOf(step);
    if (!grade || (run && steps[run.decisions[0]] !== step)) return null;
    const label = `${run?.name ?? step.name}: ${gradeName(grade)}`;
    const times = run && html("span.note", { "aria-hidden": true }, `×${run.decisions.length}`);
    const advised = step.decision?.assisted && html("span.mark", tr("assisted turn"));
    return html("a", controls.link(step.id), { title: label }, sign(grade), times, advised, html("span.spoken", label));
  }
  const end = controls.link(steps[steps.length - 1].id);
  const result = [shown.result, shown.score_after && html("span.note.number", ` · ${shown.score_after}`)];
  return html(
    "li",
    html("a.name", controls.link(steps[0].id), shown.name),
    html("a.result", end, result),
    !noSpoilers && [
      html("span.flags", steps.map(flag)),
      !review.shown.one_turn && html("span.note.number.lost", shown.lost),
      shown.knocks?.notable && html("a.aside.note", end, prose(shown.knocks.summary)),
      shown.hindsight && html("p.aside.note", html("strong", tr("In hindsight:")), " ", prose(shown.hindsight)),
      shown.rival && html("a.aside.note", end, prose(shown.rival.words)),
      shown.partial && html("p.aside.note", shown.partial),
      notes.map(({ turn, text }) => html("p.aside.note", tr("Turn {turn}", { turn }), ": ", html("q", text))),
    ],
  );
}
