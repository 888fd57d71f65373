"""Moves and verdicts put into words. Every view, and every built-in finding, takes them from here."""

import math
from typing import Any

from ginreplay.engine import Evaluation
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import TAKE, Move, Option
from ginreplay.game.position import Position
from ginreplay.language import sentences, template, tr, trn
from ginreplay.verdicts.findings import Fault, Severity, Thresholds
from ginreplay.verdicts.judge import EQUAL, Decision
from ginreplay.verdicts.reviews import Flag, RoundReview
from ginreplay.verdicts.words import chance_figure

_TINY_CHANCE = 1e-6  # Any chance too small to print.
_SMALL_CHANCE = 0.001  # Less than this needs a second decimal.
_FAULTS: dict[Fault, str] = {
    "upcard": template("Upcard misjudged"),
    "missed-gin": template("Missed gin"),
    "missed-knock": template("Missed knock"),
    "early-knock": template("Early knock"),
    "discard": template("Bad discard"),
}
_SEVERITIES: dict[Severity, str] = {
    "info": template("Info"),
    "inaccuracy": template("Inaccuracy"),
    "mistake": template("Mistake"),
    "blunder": template("Blunder"),
}


def win_figure(option: Option) -> str:
    """The move's chance to win the match. Only a knock is ever called certain: other chances are estimates."""
    assert option.win_chance is not None
    if option.move.action == "knock":
        return chance_figure(option.win_chance)
    return chance_figure(min(max(option.win_chance, _TINY_CHANCE), 1 - _TINY_CHANCE))


def figure(evaluation: Evaluation, option: Option) -> str:
    """What the move is worth, in the measure that decides: `+42.8`, or `91.3%`. Empty if it has no price."""
    if not evaluation.priced:
        return ""
    if evaluation.basis == "match" and option.win_chance is not None:
        return win_figure(option)
    return f"{option.value:+z.1f}"


def with_figure(words: str, evaluation: Evaluation, option: Option) -> str:
    return f"{words} ({figure(evaluation, option)})" if evaluation.priced else words


def gap_figure(evaluation: Evaluation, option: Option) -> str:
    """How far the move is from the best, in the same measure: `-0.3`, or `-0.8%`. Empty for the best itself."""
    if option is evaluation.best or not evaluation.priced:
        return ""
    if evaluation.basis == "match" and evaluation.chance_per_point:
        return f"{-evaluation.gap(option) * evaluation.chance_per_point:z.1%}"
    return f"{-evaluation.gap(option):z.1f}"


def standing_words(evaluation: Evaluation, option: Option) -> str:
    gap = evaluation.gap(option)
    if not evaluation.priced:
        return tr("its worth depends on the stock")
    if option is evaluation.best:
        return tr("the best move")
    if gap < EQUAL:
        return tr("as good as the best")
    return tr("{cost} behind the best", cost=_amount(evaluation, gap))


def move_label(option: Option) -> str:
    """`Discard K♥ and knock`. A knock that leaves no deadwood is called gin."""
    action, card = option.move
    if action == "take":
        return tr("Take the upcard")
    if action == "draw":
        return tr("Draw from the stock")
    if action == "discard":
        return tr("Discard {card}", card=card)
    if not card:
        return tr("Knock") if option.deadwood else tr("Go gin")
    return tr("Discard {card} and knock", card=card) if option.deadwood else tr("Discard {card} and go gin", card=card)


def play_on_label(option: Option) -> str:
    """A discard, worded so that it differs from a knock on the same card."""
    return tr("Discard {card} and play on", card=option.move.card)


def plan_words(position: Position, option: Option) -> str:
    """The move, and after taking the upcard what follows: `Take 7♣, then discard Q♦ and go gin`."""
    if option.move != TAKE:
        return move_label(option)
    cards: dict[str, Any] = {"upcard": position.upcard, "card": option.then_discard}
    if not option.then_knock:
        return tr("Take {upcard}, then discard {card}", **cards)
    if option.deadwood:
        return tr("Take {upcard}, then discard {card} and knock", **cards)
    return tr("Take {upcard}, then discard {card} and go gin", **cards)


def played_words(decision: Decision) -> str:
    """`Drew 5♦, threw Q♥`."""
    return turn_words(decision.position, decision.played)


def turn_words(position: Position, move: Move) -> str:
    action, card = move
    if action == "take":
        return tr("Took the upcard {card}", card=position.upcard)
    if position.upcard:
        return tr("Left the upcard {card}, and drew", card=position.upcard)
    if action == "draw":
        return tr("Drew from the stock")
    is_gin = action == "knock" and deadwood(position.kept(move)) == 0
    if not card:
        return tr("Went gin") if is_gin else tr("Knocked")
    if action == "discard":
        took, drew = template("Took {got}, threw {card}"), template("Drew {got}, threw {card}")
    elif is_gin:
        took = template("Took {got}, threw {card} and went gin")
        drew = template("Drew {got}, threw {card} and went gin")
    else:
        took = template("Took {got}, threw {card} and knocked")
        drew = template("Drew {got}, threw {card} and knocked")
    return tr(took if position.taken else drew, got=position.hand[-1], card=card)


def better_words(decision: Decision) -> str:
    """The best move. If the player knocked, a discard is worded with "and play on"."""
    best = decision.evaluation.best
    if decision.played.action == "knock" and best.move.action == "discard":
        return play_on_label(best)
    return move_label(best)


def fault_words(decision: Decision) -> str:
    assert decision.fault
    return tr(_FAULTS[decision.fault])


def severity_words(severity: Severity) -> str:
    return tr(_SEVERITIES[severity])


def cost_words(*decisions: Decision) -> str:
    """What these moves of one round cost together: `2.1 points`, or `1.3% in winning chance`."""
    first, cost = decisions[0], sum(decision.cost for decision in decisions)
    amount, severity = _amount(first.evaluation, cost), Thresholds.usual(first.position.rules).severity
    if first.evaluation.basis == "points" and severity(round(cost, 1)) != severity(cost):
        # A mistake of 3.99 must not read as a blunder's 4.0.
        amount = tr("{points} points", points=f"{math.floor(cost * 100) / 100:.2f}")
    if not all(each.evaluation.priced for each in decisions):
        return tr("at least {cost}", cost=amount)
    return tr("about {cost}", cost=amount) if any(each.evaluation.approximate for each in decisions) else amount


def _amount(evaluation: Evaluation, cost: float) -> str:
    if evaluation.basis == "points" or not evaluation.chance_per_point:
        return tr("{points} points", points=f"{cost:.1f}")
    chance = cost * evaluation.chance_per_point
    return tr("{chance} in winning chance", chance=f"{chance:.2%}" if chance < _SMALL_CHANCE else f"{chance:.1%}")


def is_right_for_match(decision: Decision) -> bool:
    """Whether the move gave up points, and no other move had a clearly higher winning chance."""
    gave_up = decision.for_match and decision.given_for_match >= EQUAL
    return gave_up and (decision.grade == "best" or decision.evaluation.basis == "points")


def verdict_words(decision: Decision) -> str:
    """`Bad discard, cost 2.1 points`, or `Fine, 0.2 points behind the best`."""
    evaluation, loss = decision.evaluation, f"{decision.loss:.1f}"
    played = evaluation.option(decision.played)
    if decision.fault:
        fields = {"fault": fault_words(decision), "cost": cost_words(decision)}
        if evaluation.basis == "points" and decision.given_for_match >= EQUAL:
            return tr("{fault}, cost {cost} (not {loss}, since this knock should win the match)", loss=loss, **fields)
        return tr("{fault}, cost {cost}", **fields)
    if not evaluation.priced:
        return tr("Not graded, since the size of the stock is unknown")
    if is_right_for_match(decision):
        return tr("Right for the match, giving up {points} points", points=loss)
    if decision.played == decision.best:
        return tr("Best")
    if evaluation.too_close(played):
        return tr("Too close to call")
    if decision.grade == "best":
        return tr("As good as the best")
    return tr("Fine, {cost} behind the best", cost=_amount(evaluation, evaluation.gap(played)))


def turns_words(flag: Flag) -> str:
    """`Turn 4`, or `Turns 4 to 6`."""
    first, last = flag.decisions[0].turn, flag.decisions[-1].turn
    if first == last:
        return tr("Turn {turn}", turn=first)
    if last == first + 1:
        return tr("Turns {first} and {last}", first=first, last=last)
    return tr("Turns {first} to {last}", first=first, last=last)


def flag_words(flag: Flag) -> str:
    """`Bad discard 3 turns running, total cost 4.2 points`."""
    first, *repeats = flag.decisions
    if not repeats:
        return verdict_words(first)
    return trn(
        "{fault} {count} turn running, total cost {cost}",
        "{fault} {count} turns running, total cost {cost}",
        len(flag.decisions),
        fault=fault_words(first),
        cost=cost_words(*flag.decisions),
    )


def instead_of_knocking(decision: Decision) -> Option:
    """What a knock that was passed up is weighed against: the move played if that is flagged for it, else the best."""
    evaluation = decision.evaluation
    return evaluation.option(decision.played) if decision.missed_knock else evaluation.best_wait


def hindsight_decision(round: RoundReview) -> Decision:
    """The decision at which the knock of the round's hindsight was passed up."""
    assert round.hindsight
    return [decision for decision in round.decisions if decision.turn == round.hindsight.turn][-1]


def hindsight_words(round: RoundReview) -> str:
    """What a knock passed up would have brought, and whether passing it up was an error or bad luck."""
    decision = hindsight_decision(round)
    evaluation, knock = decision.evaluation, decision.evaluation.best_knock
    assert knock
    if decision.missed_knock:
        verdict = template("Passing up the knock was an error: it was the better bet, {knock} against {wait}.")
    elif decision.best.action == "knock":
        verdict = template("Passing up the knock cost little: the bets were close, {knock} against {wait} for waiting.")
    else:
        verdict = template("Passing up the knock was no error: waiting was the better bet, {wait} against {knock}.")
    figures = {"knock": figure(evaluation, knock), "wait": figure(evaluation, instead_of_knocking(decision))}
    return sentences(_hindsight_result(round, knock), tr(verdict, **figures))


def _hindsight_result(round: RoundReview, knock: Option) -> str:
    assert round.hindsight and round.points
    turn, points, score = round.hindsight
    if round.close and round.deal.rules.winner(score) == "player":
        return tr("A knock on turn {turn} would have won the match.", turn=turn)
    if round.close and round.deal.rules.winner(round.score_after):
        return tr("A knock on turn {turn} would have kept the match going, at {score}.", turn=turn, score=score)
    if round.close:
        scores: dict[str, Any] = {"score": score, "real": round.score_after}
        return tr("A knock on turn {turn} would have made the score {score}, not {real}.", turn=turn, **scores)
    figures = {"turn": str(turn), "points": f"{points:+}", "real": f"{round.points.lead:+}"}
    if knock.deadwood:
        return tr("A knock on turn {turn} would have scored {points}, and the round ended at {real}.", **figures)
    return tr("Gin on turn {turn} would have scored {points}, and the round ended at {real}.", **figures)
