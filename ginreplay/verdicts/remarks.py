"""Moves and verdicts put into words. Every view, and every built-in finding, takes them from here."""

from ginreplay.engine import Evaluation
from ginreplay.game.moves import TAKE, Move, Option
from ginreplay.game.position import Position
from ginreplay.verdicts.findings import Fault
from ginreplay.verdicts.judge import EQUAL, Decision
from ginreplay.verdicts.reviews import Flag, RoundReview
from ginreplay.verdicts.words import move_words

_FAULTS: dict[Fault, str] = {
    "upcard": "upcard misjudged",
    "missed-gin": "missed gin",
    "missed-knock": "missed knock",
    "early-knock": "early knock",
    "discard": "bad discard",
}


def figure(evaluation: Evaluation, option: Option) -> str:
    """What the move is worth, in the measure that decides: `+42.8`, or `91.3%`."""
    if evaluation.basis == "match" and option.win_chance is not None:
        return f"{option.win_chance:.1%}"
    return f"{option.value:+z.1f}"


def gap_figure(evaluation: Evaluation, option: Option) -> str:
    """How far the move is from the best, in the same measure: `-0.3`, or `-0.8%`. Empty for the best itself."""
    best = evaluation.best
    if option is best:
        return ""
    if evaluation.basis == "match" and option.win_chance is not None and best.win_chance is not None:
        return f"{option.win_chance - best.win_chance:z.1%}"
    return f"{option.value - best.value:z.1f}"


def standing_words(position: Position, evaluation: Evaluation, option: Option) -> str:
    best = evaluation.best
    if option is best:
        return "the best move"
    if evaluation.basis == "match" and option.win_chance is not None and best.win_chance is not None:
        return f"{best.win_chance - option.win_chance:.1%} behind the best, in winning chance"
    if best.value - option.value < EQUAL:
        return "as good as the best"
    return f"{best.value - option.value:.1f} points behind the best"


def plan_words(position: Position, option: Option) -> str:
    """The move, and after taking the upcard what follows: `take 7♣, then discard Q♦ and go gin`."""
    if option.move != TAKE:
        return move_words(option)
    knocks = option.value == position.knock_odds(option.deadwood).value
    then = option._replace(move=Move("knock" if knocks else "discard", option.then_discard))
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
    """What these moves of one round cost together."""
    about = "about " if any(decision.evaluation.approximate for decision in decisions) else ""
    loss = sum(decision.loss for decision in decisions)
    chances = [decision.win_loss for decision in decisions if decision.win_loss is not None]
    if not chances:
        return f"{about}{loss:.1f} points"
    if loss > 0:
        return f"{about}{sum(chances):.1f}% in winning chance ({loss:.1f} points)"
    return f"{about}{sum(chances):.1f}% in winning chance"


def verdict_words(decision: Decision) -> str:
    """`bad discard, cost 2.1 points`, or `fine, 0.12 behind the best`."""
    if decision.fault:
        return f"{fault_words(decision)}, cost {cost_words(decision)}"
    if decision.for_match:
        return f"right for the match, giving up {decision.loss:.1f} points"
    if decision.played == decision.best:
        return "best"
    if decision.evaluation.too_close(decision.evaluation.option(decision.played)):
        return "too close to call"
    if decision.grade == "best":
        return "as good as the best"
    return f"fine, {decision.loss:.2f} behind the best"


def flag_words(flag: Flag) -> str:
    """`bad discard 3 turns running, cost 4.2 points in all`."""
    first, *repeats = flag.decisions
    if not repeats:
        return verdict_words(first)
    return f"{fault_words(first)} {len(flag.decisions)} turns running, cost {cost_words(*flag.decisions)} in all"


def hindsight_decision(round: RoundReview) -> Decision:
    """The decision at which the knock of the round's hindsight was passed up."""
    assert round.hindsight
    return [decision for decision in round.decisions if decision.turn == round.hindsight.turn][-1]


def hindsight_words(round: RoundReview) -> str:
    """What a knock passed up would have scored, and whether passing it up was a mistake or bad luck."""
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
        verdict = f"Passing it up was a mistake: it was the better bet, {knocking} against {playing_on}{measure}."
    elif decision.best.action == "knock":
        verdict = (
            f"That was mostly bad luck: the bets were close, {knocking} for knocking and {playing_on} for waiting."
        )
    else:
        verdict = f"That is no mistake: waiting was still the better bet, {playing_on} against {knocking}{measure}."
    what = "A knock" if knock.deadwood else "Gin"
    turn, points = round.hindsight
    return (
        f"{what} on turn {turn} would have scored {points:+}, and the round ended at {round.points.lead:+}. {verdict}"
    )
