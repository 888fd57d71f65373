// The whole review: the worst moves first, then each match with its rounds, its course and its ledger.

import { card, cardBack } from "../common/cards.js";
import { button, capital, html, panel, plural, prose } from "../common/dom.js";
import { analysisOf } from "../common/explorer.js";
import { countTiles, marksView, sign } from "../common/grades.js";
import { matchChart } from "./charts.js";
import { ledgerView } from "./ledger.js";
import { SUMMARY } from "./reader.js";
import { flagOf, runOf } from "./steps.js";

/** @import { CostlyShown, MatchJson, OptionJson } from "#python" */
/** @import { Reader } from "./reader.js" */
/** @import { Chapter, Step } from "./steps.js" */

const WORST_SHOWN = 6; // Two rows of three on a desktop.
const BATCH = 30; // Added at each call for more, so that thousands are never drawn at once.

/** @param {Reader} reader */
export function summaryView(reader) {
  const { review, chapters, place, noSpoilers } = reader;
  const missing =
    place !== SUMMARY &&
    html("p.notice", { role: "alert" }, `This review has no step called “${place}”, so here is its summary.`);
  if (!chapters.length) return [missing, html("section.panel.ending", html("h1", "There is no match to review"))];
  const matches = firstOf(review.matches, "matches", BATCH, reader);
  return [
    missing,
    headline(reader),
    !noSpoilers && worstView(reader),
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
  const more = length < items.length && button(`more-${name}`, `Show more (${items.length} in all)`, showMore);
  return { shown: items.slice(0, length), more };
}

/** @param {Reader} reader */
function headline({ review: { matches, shown }, chapters, steps, noSpoilers, controls }) {
  const graded = steps.filter(({ decision }) => decision && !decision.assisted);
  const lines = noSpoilers ? ["Verdicts stay hidden until you pick a move at each turn."] : shown.totals;
  return html(
    "section.felt.headline",
    html(
      "div",
      html("p.eyebrow", `${plural(chapters.length, "round")} · ${plural(graded.length, "move")} graded`),
      html("h1", matches.length > 1 ? plural(matches.length, "match", "matches") : prose(matches[0].shown.result)),
      lines.map((line) => html("p.facts", line)),
      html("a.button", controls.link(steps[0].id), "Step through the turns →"),
    ),
    !noSpoilers && countTiles(shown.counts),
  );
}

/** @param {Reader} reader */
function worstView(reader) {
  const { costliest } = reader.review.shown;
  if (!costliest.length) {
    const assisted = reader.steps.flatMap(({ decision }) => (decision ? [decision.assisted] : []));
    const moves = assisted.includes(true) ? "move that you made without advice" : "move of yours";
    return assisted.includes(false) && html("h2.part", `No ${moves} was flagged.`);
  }
  const { shown, more } = firstOf(costliest, "worst", WORST_SHOWN, reader);
  const items = shown.map((costly, index) => html("li", worstMove(costly, index, reader)));
  return html("section.costliest", html("h2.part", "Costliest moves"), html("ol.worst", items), more);
}

/**
 * @param {CostlyShown} costly
 * @param {number} index
 * @param {Reader} reader
 */
function worstMove(costly, index, { review, chapters, controls }) {
  const chapter = chapters.find(({ round }) => round === review.matches[costly.match].rounds[costly.round]);
  const step = chapter?.steps[costly.decision];
  if (!step?.decision) return null;
  const { position, reason, shown } = step.decision;
  const { played, best } = analysisOf(step.decision);
  /** @type {(name: string, option: OptionJson) => HTMLElement} */
  const side = (name, option) => {
    const code = option.action === "take" ? position.upcard : option.card;
    const verb = option.action === "knock" && option.deadwood === 0 ? "gin" : option.action;
    return html("div.side", code ? card(code) : cardBack(), html("span", html("span.note", name), capital(verb)));
  };
  const where = `${step.chapter.name} · ${runOf(step)?.name ?? step.name}`;
  return html(
    `a.panel.${costly.grade}`,
    controls.link(step.id),
    { "data-key": `worst-${index}` },
    html("header", sign(costly.grade), html("span.grade", capital(costly.grade)), html("span.note", where)),
    html("h3", costly.verdict, " ", marksView(shown.marks)),
    html("div.sides", side("Played", played), side("Better", best)),
    html("p.why", prose(reason ?? "")),
    shown.principle && html("p.principle", shown.principle),
    html("span.mark", shown.leak),
  );
}

/**
 * @param {MatchJson} match
 * @param {number} index
 * @param {Reader} reader
 */
function matchView(match, index, reader) {
  const { heading, engine, result, counts, ledger, partial, chances } = match.shown;
  const graded = !reader.noSpoilers;
  const rounds = reader.chapters.filter((chapter) => chapter.match === match).map((each) => roundRow(each, reader));
  const title = reader.review.matches.length > 1 ? `Match ${index + 1} · ${result}` : "The match";
  return html(
    "section.match",
    html("h2.part", { tabindex: -1, "data-key": `matches-${index}` }, title),
    html("p.source", heading, engine && ` · ${engine}`),
    html(
      "div.halves",
      panel("rounds", "Rounds", graded && capital(counts.words), html("ol", rounds)),
      html(
        "div.column",
        chances.length > 1 && matchChart(chances),
        graded && ledger && panel("account", "Ledger", partial, ledgerView(ledger)),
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
    const label = `${run?.name ?? step.name}: ${grade}`;
    const times = run && html("span.note", { "aria-hidden": true }, `×${run.decisions.length}`);
    const advised = step.decision?.assisted && html("span.mark", "with advice: not counted");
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
      !review.shown.one_turn && html("span.note.number.lost", `${shown.lost} lost`),
      shown.knocks && html("a.aside.note", end, prose(shown.knocks.summary)),
      shown.hindsight && html("p.aside.note", html("strong", "In hindsight: "), prose(shown.hindsight)),
      shown.partial && html("p.aside.note", shown.partial),
      notes.map(({ turn, text }) => html("p.aside.note", `Turn ${turn}: `, html("q", text))),
    ],
  );
}
