// The end of a round: its result, the stock turned over, the engine's round, the first lesson and the ways on.

import { card, JOKER, jokerCard } from "../common/cards.js";
import { button, figuresTable, html, prose } from "../common/dom.js";
import { gradeName, sign } from "../common/grades.js";
import { tr, trn } from "../common/language.js";
import { recall } from "../common/memory.js";
import { cardSlot } from "../common/table.js";
import { chaptersOf } from "../review/steps.js";
import { addressOf } from "../shell/addresses.js";
import { heldView } from "./hand.js";
import { roundName, scoresView, signed } from "./scores.js";
import { dayName, share } from "./share.js";

/** @import { ReviewJson, Scorecard, StockShown } from "#python" */
/** @import { Play } from "./screen.js" */

/** @param {Play} play */
export function bannerView(play) {
  const { state, table } = play.sitting;
  const { scorecard } = play;
  const isOver = table.due === "nothing";
  const verdict = isOver && scorecard?.verdict;
  const eyebrow = [state.day && dayName(state.day), !verdict && roundName(state)].filter(Boolean).join(" · ");
  const lastRound = verdict && `${tr("Round {number}", { number: table.round })} · ${table.result}`;
  return html(
    "section.felt.banner",
    html(
      "header",
      html(
        "div",
        html("p.eyebrow", eyebrow),
        html("h1", { tabindex: -1, "data-key": "result" }, verdict || table.result),
        isOver && [table.outcome, lastRound].map((line) => line && html("p.final", line)),
      ),
      scoresView(play),
    ),
    html(
      "div.laid-out",
      heldView(play.rows, (code) => cardSlot(card(code))),
      state.stock && stockView(state.stock),
    ),
    html(
      "div.learnt",
      html("div.buttons", onwardView(play)),
      lessonView(play),
      isOver && scorecard && scorecard.rounds.length > 1 && scorecardView(scorecard),
    ),
  );
}

/** @param {StockShown} stock */
function stockView({ cards, gin, words }) {
  const count = cards.length - 1;
  /** @type {(code: string, index: number) => HTMLElement} */
  const turned = (code, index) =>
    html(
      "li",
      { class: gin.includes(code) && "gin-card", style: { "--place": index } },
      code === JOKER ? jokerCard() : card(code),
    );
  const heading = count
    ? trn("The stock: the Joker counts {count} card", "The stock: the Joker counts {count} cards", count)
    : tr("The joker lay on top of the stock");
  return html(
    "div.turned",
    html("h2.caption", heading),
    html("ol", { style: { "--cards": cards.length } }, cards.map(turned)),
    words && html("p", prose(words)),
  );
}

/** @param {Play} play */
function onwardView(play) {
  const { state, table } = play.sitting;
  const { scorecard } = play;
  const again = button("again", tr("Play this deal again"), () => play.tryAgain());
  /** @type {(key: string, label: string, onclick: (() => unknown) | null) => HTMLElement} */
  const main = (key, label, onclick) =>
    html("button.button.gin", { "data-key": key, onclick, disabled: !onclick }, label);
  const newMatch = html("a.button", { href: "#play=new" }, tr("New match"));
  if (table.due !== "nothing") return [main("deal", tr("Next round"), () => play.move("deal")), again];
  if (state.first_try) {
    return [html("a.button.gin", { href: addressOf("play", state.first_try) }, tr("Back to your game")), again];
  }
  if (state.last_round && !state.day) return [again, newMatch];
  return [
    main("share", tr("Share your result"), scorecard && (() => share(state, scorecard, play.signal))),
    again,
    html("a.button", { href: addressOf("review", table.game) }, tr("Review every round")),
    newMatch,
  ];
}

/** @param {Play} play */
function lessonView({ review }) {
  // With no spoilers the player wants to answer each turn first, in the review below.
  if (recall("no-spoilers") === "true") return null;
  const round = review.model?.matches[0].rounds[0];
  if (!review.model || !round) return html("div.lesson", review.failed ? null : html("p", tr("Reviewing the round…")));
  return html(
    "div.lesson",
    costliestView(review.model, (place) => review.addressOf(place)),
    round.shown.rival && html("p.versus", prose(round.shown.rival.words)),
  );
}

/** @param {ReviewJson} model @param {(place: string) => string} address */
function costliestView(model, address) {
  const { costliest, unflagged } = model.shown;
  const [{ round, steps }] = chaptersOf(model);
  // An error on an assisted turn is not counted, but it is still a lesson.
  const flags = round.shown.flags.map((flag) => ({ ...flag, decision: flag.worst }));
  const costly = costliest.at(0) ?? flags.find(({ grade }) => grade === "blunder") ?? flags.at(0);
  if (!costly) return unflagged && html("p.first", sign("best"), html("strong", unflagged));
  const step = steps[costly.decision];
  return html(
    "a.first",
    { href: address(step.id), class: costly.grade },
    sign(costly.grade),
    html(
      "span",
      html("strong", html("span.grade", gradeName(costly.grade)), ` · ${step.name} · `, prose(costly.verdict)),
      html("span", prose(step.decision?.reason ?? "")),
      step.decision?.assisted && html("span.note", tr("You saw advice on this turn, so none of it is counted.")),
      html("span.link", tr("See the turn")),
    ),
  );
}

/** @param {Scorecard} scorecard */
function scorecardView({ rounds }) {
  const rows = rounds.map(({ number, you, engine }) =>
    html(
      "tr",
      html("th", { scope: "row" }, `${number}`),
      [you, engine].map((points) => html("td.number", signed(points))),
    ),
  );
  return html("div.lesson", figuresTable([tr("Round"), tr("You"), tr("Engine")], rows));
}
