"""The drill in words, for the terminal and the app alike."""

from pathlib import PurePath

from ginreplay.practice.drill import Answer, Drill, Plan, Question
from ginreplay.verdicts.remarks import cost_words
from ginreplay.verdicts.words import listed, move_words, plural


def plan_words(plan: Plan) -> str:
    """`12 due today, 3 new mistakes and 4 fresh puzzles`."""
    parts = []
    if plan.due:
        parts.append(f"{plan.due} due today")
    if plan.new:
        parts.append(plural(plan.new, "new mistake"))
    if plan.fresh:
        parts.append(plural(plan.fresh, "fresh puzzle"))
    return listed(parts) if parts else "Nothing is due today"


def question_words(question: Question) -> str:
    position = question.position
    if position.upcard:
        return f"Do you take the upcard {position.upcard}, or draw from the stock?"
    if position.taken:
        return f"You took {position.taken}. What is your move?"
    return f"You drew {position.hand[-1]}. What is your move?"


def origin_words(answer: Answer) -> str:
    """Where the position came from."""
    if not answer.origin:
        return f"A simulated position. Its leak: {answer.leak.label}."
    source, round, then = answer.origin
    played = move_words(answer.decision.evaluation.option(answer.trap))
    place = f"{PurePath(source).name}, round {round}, turn {then.turn}, in other suits"
    return f"From {place}. There you chose to {played}, which cost {cost_words(then)}."


def return_words(answer: Answer) -> str:
    """When the position is asked again, if it is."""
    if answer.days_until_due is None:
        return ""
    if not answer.right:
        return "It will come back in this sitting."
    return f"It will come back {_when(answer.days_until_due)}."


def tally_words(drill: Drill) -> str:
    """How the sitting went, and when the next positions are due."""
    total, asked, right_at_once, left = drill.tally
    if asked:
        rest = f"{left:,} still to get right" if left else "all right in the end"
        sentences = [f"{right_at_once:,} of {plural(asked, 'position')} right at the first try; {rest}."]
    elif total:
        sentences = [f"You answered none of {plural(total, 'position')}."]
    else:
        sentences = ["Nothing is due today."]
    if not left and (coming := drill.coming()):
        days, count = coming
        sentences.append(f"Next due: {plural(count, 'position')} {_when(days)}.")
    return " ".join(sentences)


def _when(days: int) -> str:
    return {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
