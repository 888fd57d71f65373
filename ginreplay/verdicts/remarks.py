"""Moves and verdicts put into words. Every view, and every built-in finding, takes them from here."""

import math

from ginreplay.engine import Evaluation
from ginreplay.game.moves import TAKE, Move, Option
from ginreplay.game.position import Position
from ginreplay.verdicts.findings import Fault, Thresholds
from ginreplay.verdicts.judge import EQUAL, Decision
from ginreplay.verdicts.reviews import Flag, RoundReview
from ginreplay.verdicts.words import chance_figure, move_words

_DOUBT = 1e-6  # Any chance too small to print.
_SMALL_CHANCE = 0.001  # Less than this needs a second decimal.
_FAULTS: dict[Fault, str] = {
    "upcard": "upcard misjudged",
    "missed-gin": "missed gin",
    "missed-knock": "missed knock",
    "early-knock": "early knock",
    "discard": "bad discard",
}


def win_figure(option: Option) -> str:
    """The move's chance to win the match. Only a knock is ever called certain: other chances are estimates."""
    assert option.win_chance is not None
    if option.move.action == "knock":
        return chance_figure(option.win_chance)
    return chance_figure(min(max(option.win_chance, _DOUBT), 1 - _DOUBT))


def figure(evaluation: Evaluation, option: Option) -> str:
    """What the move is worth, in the measure that decides: `+42.8`, or `91.3%`."""
    if evaluation.basis == "match" and option.win_chance is not None:
        return win_figure(option)
    return f"{option.value:+z.1f}"


def gap_figure(evaluation: Evaluation, option: Option) -> str:
    """How far the move is from the best, in the same measure: `-0.3`, or `-0.8%`. Empty for the best itself."""
    if option is evaluation.best:
        return ""
    if evaluation.basis == "match" and evaluation.chance_per_point:
        return f"{-evaluation.gap(option) * evaluation.chance_per_point:z.1%}"
    return f"{-evaluation.gap(option):z.1f}"


def standing_words(evaluation: Evaluation, option: Option) -> str:
    gap = evaluation.gap(option)
    if option is evaluation.best:
        return "the best move"
    if gap < EQUAL:
        return "as good as the best"
    return f"{_amount(evaluation, gap)} behind the best"


def plan_words(position: Position, option: Option) -> str:
    """The move, and after taking the upcard what follows: `take 7♣, then discard Q♦ and go gin`."""
    if option.move != TAKE:
        return move_words(option)
    then = option._replace(move=Move("knock" if option.then_knock else "discard", option.then_discard))
    return f"take {position.upcard}, then {move_words(then)}"


def played_words(decision: Decision) -> str:
    """`drew 5♦, threw Q♥`."""
    position, played = decision.position, decision.evaluation.option(decision.played)
    if played.move == TAKE:
        return f"took the upcard {position.upcard}"
    if position.upcard:
        return f"left the upcard {position.upcard}, and drew"
    if played.move.action == "draw":
        return "drew from the stock"
    knocked = "knocked" if played.deadwood else "went gin"
    if not played.move.card:
        return knocked
    got = f"took {position.taken}" if position.taken else f"drew {decision.drawn}"
    if played.move.action == "knock":
        return f"{got}, threw {played.move.card} and {knocked}"
    return f"{got}, threw {played.move.card}"


def better_words(decision: Decision) -> str:
    """The best move. Beside a knock that was played, it says that it is no knock."""
    best = decision.evaluation.best
    if decision.played.action == "knock" and best.move.action == "discard":
        return f"{move_words(best)} and play on"
    return move_words(best)


def fault_words(decision: Decision) -> str:
    assert decision.fault
    return _FAULTS[decision.fault]


def cost_words(*decisions: Decision) -> str:
    """What these moves of one round cost together: `2.1 points`, or `1.3% in winning chance`."""
    first, cost = decisions[0], sum(decision.cost for decision in decisions)
    amount, grade = _amount(first.evaluation, cost), Thresholds.usual(first.position.rules).grade
    if first.evaluation.basis == "points" and grade(round(cost, 1)) != grade(cost):
        amount = f"{math.floor(cost * 100) / 100:.2f} points"  # A mistake of 3.99 must not read as a blunder's 4.0.
    return f"about {amount}" if any(decision.evaluation.approximate for decision in decisions) else amount


def _amount(evaluation: Evaluation, cost: float) -> str:
    if evaluation.basis == "points" or not evaluation.chance_per_point:
        return f"{cost:.1f} points"
    chance = cost * evaluation.chance_per_point
    return f"{chance:.2%} in winning chance" if chance < _SMALL_CHANCE else f"{chance:.1%} in winning chance"


def is_right_for_match(decision: Decision) -> bool:
    """Whether the move gave up points, and no other would have served the match better by enough to tell."""
    gave_up = decision.for_match and decision.given_for_match >= EQUAL
    return gave_up and (decision.grade == "best" or decision.evaluation.basis == "points")


def verdict_words(decision: Decision) -> str:
    """`bad discard, cost 2.1 points`, or `fine, 0.2 points behind the best`."""
    played = decision.evaluation.option(decision.played)
    if decision.fault and decision.evaluation.basis == "points" and decision.given_for_match >= EQUAL:
        discount = f"not {decision.loss:.1f}, since this knock should win the match"
        return f"{fault_words(decision)}, cost {cost_words(decision)} ({discount})"
    if decision.fault:
        return f"{fault_words(decision)}, cost {cost_words(decision)}"
    if is_right_for_match(decision):
        return f"right for the match, giving up {decision.loss:.1f} points"
    if decision.played == decision.best:
        return "best"
    if decision.evaluation.too_close(played):
        return "too close to call"
    if decision.grade == "best":
        return "as good as the best"
    return f"fine, {standing_words(decision.evaluation, played)}"


def turns_words(flag: Flag) -> str:
    """`turn 4`, or `turns 4 to 6`."""
    first, last = flag.decisions[0].turn, flag.decisions[-1].turn
    if first == last:
        return f"turn {first}"
    return f"turns {first} and {last}" if last == first + 1 else f"turns {first} to {last}"


def flag_words(flag: Flag) -> str:
    """`bad discard 3 turns running, total cost 4.2 points`."""
    first, *repeats = flag.decisions
    if not repeats:
        return verdict_words(first)
    return f"{fault_words(first)} {len(flag.decisions)} turns running, total cost {cost_words(*flag.decisions)}"


def hindsight_decision(round: RoundReview) -> Decision:
    """The decision at which the knock of the round's hindsight was passed up."""
    assert round.hindsight
    return [decision for decision in round.decisions if decision.turn == round.hindsight.turn][-1]


def hindsight_words(round: RoundReview) -> str:
    """What a knock passed up would have scored, and whether passing it up was an error or bad luck."""
    assert round.hindsight and round.points
    decision = hindsight_decision(round)
    evaluation, knock = decision.evaluation, decision.evaluation.best_knock
    assert knock
    waiting = evaluation.best_wait
    if not decision.passed_knock and evaluation.basis == "points":
        waiting = evaluation.option(decision.played)
    knocking, playing_on = figure(evaluation, knock), figure(evaluation, waiting)
    measure = " to win the match" if evaluation.basis == "match" else ""
    if not decision.passed_knock:
        verdict = f"Passing it up was an error: it was the better bet, {knocking} against {playing_on}{measure}."
    elif decision.best.action == "knock":
        verdict = (
            f"That was mostly bad luck: the bets were close, {knocking} for knocking and {playing_on} for waiting."
        )
    else:
        verdict = f"That is no error: waiting was still the better bet, {playing_on} against {knocking}{measure}."
    what = "A knock" if knock.deadwood else "Gin"
    turn, points = round.hindsight
    return (
        f"{what} on turn {turn} would have scored {points:+}, and the round ended at {round.points.lead:+}. {verdict}"
    )
