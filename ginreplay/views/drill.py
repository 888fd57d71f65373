"""The drill in words, for the terminal and the app alike."""

from pathlib import PurePath

from ginreplay.language import listed, sentences, tr, trn
from ginreplay.practice.drill import Answer, Drill, DrillQuestion, Plan
from ginreplay.verdicts.remarks import cost_words, move_label


def plan_words(plan: Plan) -> str:
    """`12 due today, 3 new mistakes and 4 fresh puzzles`."""
    parts = []
    if plan.due:
        parts.append(tr("{count} due today", count=plan.due))
    if plan.new:
        parts.append(trn("{count} new mistake", "{count} new mistakes", plan.new))
    if plan.fresh:
        parts.append(trn("{count} fresh puzzle", "{count} fresh puzzles", plan.fresh))
    return listed(parts) if parts else tr("Nothing is due today")


def question_words(question: DrillQuestion) -> str:
    position = question.position
    if position.upcard:
        return tr("Do you take the upcard {card}, or draw from the stock?", card=position.upcard)
    if position.taken:
        return tr("You took {card}. What is your move?", card=position.taken)
    return tr("You drew {card}. What is your move?", card=position.hand[-1])


def origin_words(answer: Answer, with_file: bool = False) -> str:
    """Where the position came from. A leak is named only if this answer showed it."""
    if not answer.origin:
        leak = None if answer.right else answer.decision.leak
        return sentences(tr("A simulated position."), tr("Your leak here: {leak}.", leak=leak.label) if leak else "")
    source, round, then = answer.origin
    if with_file:
        place = tr(
            "From {file}, round {round}, turn {turn}, in other suits.",
            file=PurePath(source).name,
            round=round,
            turn=then.turn,
        )
    else:
        place = tr("From round {round}, turn {turn} of one of your games, in other suits.", round=round, turn=then.turn)
    played = move_label(answer.decision.evaluation.option(answer.trap))
    return sentences(place, tr("Your move in the game cost {cost}: {move}.", move=played, cost=cost_words(then)))


def return_words(answer: Answer) -> str:
    """When the position is asked again, if it is."""
    days = answer.days_until_due
    if days is None:
        return ""
    if not answer.right:
        return tr("It will come back in this sitting.")
    if days <= 1:
        return tr("It will come back tomorrow.") if days else tr("It will come back today.")
    return tr("It will come back in {days} days.", days=days)


def tally_words(drill: Drill) -> str:
    """How the sitting went, and when the next positions are due."""
    total, asked, right, left = drill.tally
    if asked and left:
        tally = trn(
            "{right} of {count} position right at the first try; {left} still to get right.",
            "{right} of {count} positions right at the first try; {left} still to get right.",
            asked,
            right=right,
            left=left,
        )
    elif asked:
        tally = trn(
            "{right} of {count} position right at the first try; all right in the end.",
            "{right} of {count} positions right at the first try; all right in the end.",
            asked,
            right=right,
        )
    elif total:
        tally = trn("You answered none of {count} position.", "You answered none of {count} positions.", total)
    else:
        tally = tr("Nothing is due today.")
    coming = None if left else drill.coming()
    return sentences(tally, _coming_words(*coming) if coming else "")


def _coming_words(days: int, count: int) -> str:
    if days == 0:
        return trn("Next due: {count} position today.", "Next due: {count} positions today.", count)
    if days == 1:
        return trn("Next due: {count} position tomorrow.", "Next due: {count} positions tomorrow.", count)
    return trn(
        "Next due: {count} position in {days} days.", "Next due: {count} positions in {days} days.", count, days=days
    )
