"""The engine's work on one round, and the review that follows from it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ginreplay.analysis.rival import RivalPlay
from ginreplay.engine import Evaluation, Luck, engine_for
from ginreplay.game.moves import KNOCK
from ginreplay.game.round import Choice, Draw, Restated, Round
from ginreplay.game.rules import Score
from ginreplay.verdicts.findings import Thresholds
from ginreplay.verdicts.judge import Decision, judge
from ginreplay.verdicts.reviews import Hindsight, Ledger, LuckyDraw, RoundReview, WinChances

if TYPE_CHECKING:
    from ginreplay.engine.evaluator import Evaluator


class Analysis(NamedTuple):
    """All that a review needs of the engine."""

    evaluations: list[Evaluation]
    """One for each choice."""
    lucks: list[Luck]
    """One for each draw."""
    mean_deal: float
    deal_luck: float | None
    """None for a round that was only partly written down."""
    win_chances: WinChances | None
    rival: RivalPlay | None = None


def analyse(round: Round, evaluator: "Evaluator", only_turn: int | None = None) -> Analysis:
    choices = [choice for choice in round.choices if only_turn in (None, choice.turn)]
    evaluations = evaluator.evaluate([(choice.position, choice.move) for choice in choices])
    lucks = evaluator.luck(round.draws)
    if round.knocked and isinstance(round.events[-1], Draw) and round.position.stock_known:
        # The knock came on a forgotten turn, which is not graded, so its gain or loss is put down to luck.
        [last] = evaluator.evaluate([(round.position, KNOCK)])
        lucks[-1] = lucks[-1]._replace(card=lucks[-1].card + last.option(KNOCK).value - last.best_wait.value)
    deal_luck = None if round.partial else evaluator.deal_luck(round.deal)
    return Analysis(evaluations, lucks, engine_for(round.deal.rules).mean_deal, deal_luck, _win_chances(round))


def review_round(
    round: Round, analysis: Analysis, depth: int | None, thresholds: Thresholds | None, only_turn: int | None = None
) -> RoundReview:
    """This needs no engine. With `only_turn`, there is no ledger and no hindsight."""
    decisions = _judge_all(round.choices, analysis.evaluations, thresholds, only_turn)
    lucks = zip(round.draws, analysis.lucks, strict=True)
    return RoundReview(
        number=round.number,
        line=round.line,
        deal=round.deal,
        end=round.position,
        decisions=decisions,
        draws=tuple(LuckyDraw(draw.turn, draw.line, draw.card, luck.card + luck.jokers) for draw, luck in lucks),
        ending=round.ending,
        deadwood=round.deadwood,
        joker_deadwood=round.joker_deadwood,
        points=round.points,
        ledger=None if only_turn else _ledger(round, analysis, decisions),
        hindsight=None if only_turn else _hindsight(round, decisions),
        win_chances=analysis.win_chances,
        depth=depth,
        notes={turn: note for turn, note in round.notes.items() if only_turn in (None, turn)},
        partial=round.partial,
        resumed=_resumed(round),
    )


def _resumed(round: Round) -> tuple[int, ...]:
    turns = [event.turn for event in round.events if isinstance(event, Restated) and event.skips_turns]
    return (1, *turns) if round.joined else tuple(turns)


def _judge_all(
    choices: list[Choice], evaluations: list[Evaluation], thresholds: Thresholds | None, only_turn: int | None
) -> tuple[Decision, ...]:
    places = [place for place, choice in enumerate(choices) if only_turn in (None, choice.turn)]
    return tuple(
        judge(choices[place], evaluation, choices[:place], thresholds)
        for place, evaluation in zip(places, evaluations, strict=True)
    )


def _win_chances(round: Round) -> WinChances | None:
    score, engine = round.deal.score, engine_for(round.deal.rules)
    if score is None:
        return None
    after = engine.win_chance(score.plus(round.points)) if round.points else None
    return WinChances(engine.win_chance(score), after, engine.is_close(score))


def _ledger(round: Round, analysis: Analysis, decisions: Sequence[Decision]) -> Ledger | None:
    if round.points is None or round.deadwood is None or analysis.deal_luck is None:
        return None
    draws = sum(luck.card for luck in analysis.lucks)
    jokers = sum(luck.jokers for luck in analysis.lucks)
    if round.knocked:
        jokers += round.points.lead - round.position.knock_odds(round.deadwood).value
    choices = 0.0 - sum(decision.loss for decision in decisions)
    explained = analysis.mean_deal, analysis.deal_luck, draws, jokers, choices
    return Ledger(*explained, residual=round.points.lead - sum(explained))


def _hindsight(round: Round, decisions: Sequence[Decision]) -> Hindsight | None:
    chances = []
    for decision in decisions:
        knock = decision.evaluation.best_knock
        if not knock or decision.played.action != "discard" or not decision.evaluation.priced:
            continue
        count = round.count_in_hindsight(decision.turn)
        if count is not None:
            _, points = round.deal.rules.score_knock(knock.deadwood, count)
            score = round.deal.score and round.deal.score.plus(points)
            if decision.evaluation.basis == "points" or _changes_the_match(round, score):
                chances.append(Hindsight(decision.turn, points.lead, score))
    best = max(chances, key=lambda chance: chance.points, default=None)
    return best if best and round.points and best.points > round.points.lead else None


def _changes_the_match(round: Round, score: Score | None) -> bool:
    """At a close score, more points teach nothing if the match was won anyway, or would still have been lost."""
    assert round.deal.score
    winner = round.deal.rules.winner
    won = round.points is not None and winner(round.deal.score.plus(round.points)) == "player"
    return not won and winner(score) != "joker"
