"""The basic strategy: a few rules that a person can follow at the table, and what ignoring each one costs.

plugins/basic-strategy plays by them, and `python benchmarks/arena.py strategy` measures the figures.
"""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from ginreplay.game.rules import Rules
from ginreplay.language import template, tr


class Habit(NamedTuple):
    """One rule of the strategy."""

    key: str
    """What the example advisor's `ignore` setting calls it."""
    title: str
    text: str
    example: str
    """A position where it decides, as the arguments of `hint`."""
    instead: str
    """What the player does who ignores it."""
    cost: float
    """The points a round that this player loses."""
    margin: float
    """Half the 95% interval."""

    @property
    def price(self) -> str:
        cost = f"{self.cost:.2f} ± {self.margin:.2f}"
        return tr("{habit} costs {cost} points a round.", habit=self.instead, cost=cost)


class Strategy(NamedTuple):
    preset: str
    intro: str
    habits: tuple[Habit, ...]
    points: float
    margin: float
    engine_points: float

    @property
    def summary(self) -> str:
        return tr(
            "In simulated rounds these rules score {points} points a round, and the engine {engine}.",
            points=f"{self.points:.1f} ± {self.margin:.1f}",
            engine=f"{self.engine_points:.1f}",
        )

    def translated(self) -> "Strategy":
        habits = (
            each._replace(title=tr(each.title), text=tr(each.text), instead=tr(each.instead)) for each in self.habits
        )
        return self._replace(intro=tr(self.intro), habits=tuple(habits))


_UPCARD = template("Take the upcard unless it would be the card that you throw. Taking it uses up no draw.")
_ONLY_FOR_A_MELD = template("Taking it only for a meld")
_COUNTING_THE_DEAD = template("Counting outs that have gone")
_NO_FOUR = template("Counting melds alike, whatever their length")
_RUNS_LIKE_PAIRS = template("Treating the two alike")
_KNOCKING_AT_ONCE = template("Knocking as soon as you may")

_TWO_JOKERS = Strategy(
    "two-jokers",
    template("Play for gin. Never give up a meld. Of the other discards, make the one that leaves the best count."),
    (
        Habit(
            "outs",
            template("Count live outs"),
            template(
                "An out is a card that would give you one more meld. Count 5 for each. "
                "A card that has gone is dead, and counts nothing."
            ),
            "As 2s 3s 4s 7h 7d 7c 5d 5c 9h Th --discards 5s,5h",
            _COUNTING_THE_DEAD,
            cost=0.65,
            margin=0.36,
        ),
        Habit(
            "shape",
            template("Gin is four, three and three"),
            template(
                "Count 10 for having a meld of four; until you do, a card that would make one is an out. "
                "A fifth card, or a second four, adds nothing. An out that gives gin counts 15, not 5."
            ),
            "6h 7h 8h 6s 6d 6c 3d 3c 4s 4d 5s --discards Ks,Th",
            _NO_FOUR,
            cost=1.86,
            margin=0.59,
        ),
        Habit(
            "runs",
            template("Run draws beat pairs"),
            template("A run can grow at both ends, so an out that makes a new run counts 6, not 5."),
            "2s 2h 2d 4s 4c 6h 6c 9d Td Qs Qc --discards Kd",
            _RUNS_LIKE_PAIRS,
            cost=0.13,
            margin=0.12,
        ),
        Habit(
            "low",
            template("Throw high cards"),
            template("Take your deadwood off the count: the second joker would charge you for it."),
            "5s 5h 5d 2h 2c 3s 8h 8d Tc Qh Qd --discards Kd",
            template("Paying no heed to deadwood"),
            cost=0.99,
            margin=0.29,
        ),
        Habit(
            "middle",
            template("Middle cards beat edge cards"),
            template("Aces and kings fit the fewest runs, so take off 3 more for each loose one."),
            "Js Jh Jd 5s 5d 7c 7h 9s 9d Ac 3h --discards Kc",
            template("Treating them like any card"),
            cost=0.20,
            margin=0.14,
        ),
        Habit(
            "upcard",
            template("Take the upcard"),
            _UPCARD,
            "Jh Jd Jc 4d 5s 5d 9d 9c Qs Kd --upcard 8c",
            _ONLY_FOR_A_MELD,
            cost=0.74,
            margin=0.17,
        ),
        Habit(
            "knock",
            template("Wait for gin"),
            template("Knock only with gin, even after the first joker. The end of a close match is the exception."),
            "As 2s 3s 7h 7d 7c 9c Tc Jc Ah Qd --discards Kd --jokers-drawn 1",
            _KNOCKING_AT_ONCE,
            cost=18.96,
            margin=1.47,
        ),
    ),
    points=28.74,
    margin=0.16,
    engine_points=29.54,
)

_THREE_JOKERS = Strategy(
    "three-jokers",
    template(
        "The Joker scores your deadwood however the round ends. "
        "Never give up a meld. Of the other discards, make the one that leaves the best count."
    ),
    (
        Habit(
            "outs",
            template("Count live outs"),
            template(
                "An out is a card that would give you one more meld. Count 2 for each. "
                "A card that has gone is dead, and counts nothing."
            ),
            "Ts Js Qs Ks 9h 9d 9c 3d 3c 4h 4s --discards 3s,3h --rules three-jokers",
            _COUNTING_THE_DEAD,
            cost=0.08,
            margin=0.06,
        ),
        Habit(
            "shape",
            template("Gin is four, three and three"),
            template(
                "Count 5 for having a meld of four; until you do, a card that would make one is an out. "
                "A fifth card, or a second four, adds nothing. An out that gives gin counts 3, not 2."
            ),
            "6h 7h 8h 8s 8d 8c As 4s 4h 5s 5c --discards Qh,Kh,Ts,Js --rules three-jokers",
            _NO_FOUR,
            cost=0.08,
            margin=0.08,
        ),
        Habit(
            "low",
            template("Low cards beat middle cards"),
            template(
                "Take your deadwood off the count. An ace is an edge card, but here its low count makes up for that."
            ),
            "Jh Jd Jc Ad 2c 4h 4c 6d 8c Ks Kd --discards Th --rules three-jokers",
            template("Paying no heed to deadwood"),
            cost=3.56,
            margin=0.50,
        ),
        Habit(
            "runs",
            template("Run draws beat pairs"),
            template("When two discards count the same, keep the hand with more outs that make a new run."),
            "2s 2h 2d 4s 4c 6h 6c Td Jd Qs Qc --discards Kd --rules three-jokers",
            _RUNS_LIKE_PAIRS,
            cost=0.03,
            margin=0.05,
        ),
        Habit(
            "upcard",
            template("Take the upcard"),
            _UPCARD,
            "4h 4d 4c 2h 3c 8s Ts Td Jd Ks --upcard Ah --rules three-jokers",
            _ONLY_FOR_A_MELD,
            cost=0.69,
            margin=0.13,
        ),
        Habit(
            "knock",
            template("Knock low, after the first joker"),
            template("Until the first joker comes, knock only with gin. After it, knock with deadwood of 4 or less."),
            "As 2s 3s 7h 7d 7c 9c Tc Jc 5d Qd --discards Kd --rules three-jokers",
            _KNOCKING_AT_ONCE,
            cost=2.08,
            margin=0.37,
        ),
    ),
    points=0.07,
    margin=0.09,
    engine_points=0.36,
)

STRATEGIES: Final[Mapping[str, Strategy]] = {strategy.preset: strategy for strategy in (_TWO_JOKERS, _THREE_JOKERS)}


def strategy_for(rules: Rules) -> Strategy:
    """The strategy of the preset that is scored in the same way."""
    return _THREE_JOKERS if rules.scoring == "both" else _TWO_JOKERS


def strategy_json(strategy: Strategy) -> dict[str, Any]:
    strategy = strategy.translated()
    habits = [{**habit._asdict(), "price": habit.price} for habit in strategy.habits]
    return {**strategy._asdict(), "summary": strategy.summary, "habits": habits}
