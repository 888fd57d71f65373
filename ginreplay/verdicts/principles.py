"""The habits of good play. A reason names the one that a move went against, and `stats` gives them as advice."""

from enum import StrEnum

from ginreplay.game.rules import Rules
from ginreplay.language import template, tr
from ginreplay.verdicts.leaks import Leak


class Principle(StrEnum):
    KEEP_MELDS = "keep-melds"
    LIVE_CARDS = "live-cards"
    LONE_FIRST = "lone-first"
    MORE_OUTS = "more-outs"
    OPEN_ENDS = "open-ends"
    RUN_OVER_PAIR = "run-over-pair"
    COUNT_ONCE = "count-once"
    BORROW = "borrow"
    SPARE_DRAW = "spare-draw"
    SPARE_FIFTH = "spare-fifth"
    SPARE_FOURTH = "spare-fourth"
    GIN_OUTS = "gin-outs"
    NEED_FOUR = "need-four"
    NEIGHBOURS = "neighbours"
    THROW_HIGH = "throw-high"
    TAKE_UPCARD = "take-upcard"
    WAIT_FOR_GIN = "wait-for-gin"
    NO_LATE_KNOCK = "no-late-knock"
    WAIT_WHEN_HIGH = "wait-when-high"
    NO_FATAL_KNOCK = "no-fatal-knock"
    TAKE_GIN = "take-gin"
    KNOCK_WHEN_LOW = "knock-when-low"
    KNOCK_TO_WIN = "knock-to-win"
    LAST_RESORT = "last-resort"

    @property
    def leak(self) -> Leak:
        """The leak that a move against it shows."""
        return _PRINCIPLES[self][0]

    @property
    def text(self) -> str:
        return tr(_PRINCIPLES[self][1])


_PRINCIPLES = {
    Principle.KEEP_MELDS: (Leak.BROKEN_MELD, template("Keep your melds, and choose among the loose cards.")),
    Principle.LIVE_CARDS: (
        Leak.DEAD_CARDS,
        template("Count only live cards: check what has gone before you keep a draw."),
    ),
    Principle.LONE_FIRST: (Leak.BROKEN_DRAW, template("Throw a lone card before you break a draw.")),
    Principle.MORE_OUTS: (Leak.WEAKER_DRAW, template("Of two draws, keep the one with more outs.")),
    Principle.OPEN_ENDS: (
        Leak.GAP_DRAW,
        template("A gap or edge draw has one out, so break it before a draw with two."),
    ),
    Principle.RUN_OVER_PAIR: (
        Leak.PAIR_OVER_RUN,
        template("Keep a run draw before a pair with as many outs: a run can grow."),
    ),
    Principle.COUNT_ONCE: (
        Leak.SHARED_OUTS,
        template("Count each out once: a card that you draw can go in only one meld."),
    ),
    Principle.BORROW: (
        Leak.HIDDEN_DRAW,
        template("A card that goes with a melded card is not lone: a long meld can lend one."),
    ),
    Principle.SPARE_DRAW: (Leak.SPARE_DRAW, template("With more draws than you need, break the highest.")),
    Principle.SPARE_FIFTH: (
        Leak.SPARE_CARD,
        template("Gin is four, three and three, so a fifth card in a run is spare."),
    ),
    Principle.SPARE_FOURTH: (
        Leak.SPARE_CARD,
        template("Gin is four, three and three, so a second meld's fourth card is spare."),
    ),
    Principle.GIN_OUTS: (Leak.FEWER_GIN_OUTS, template("One card from gin, keep the hand with the most outs for gin.")),
    Principle.NEED_FOUR: (
        Leak.NO_GIN_SHAPE,
        template("Gin is four, three and three, so keep the cards that can make the four."),
    ),
    Principle.NEIGHBOURS: (
        Leak.LONE_CARD,
        template("Keep the card with more live neighbours, unless it is much the higher."),
    ),
    Principle.THROW_HIGH: (Leak.HIGH_CARDS, template("When two cards help about alike, throw the higher.")),
    Principle.TAKE_UPCARD: (
        Leak.UPCARD,
        template("Take the upcard unless it would be your worst card: it uses up no draw."),
    ),
    Principle.WAIT_FOR_GIN: (Leak.EARLY_KNOCK, template("While live cards can still bring gin, play on.")),
    Principle.NO_LATE_KNOCK: (
        Leak.EARLY_KNOCK,
        template("Do not knock into a short stock: an undercut costs the most."),
    ),
    Principle.WAIT_WHEN_HIGH: (
        Leak.EARLY_KNOCK,
        template("Do not knock before the first joker, or with much deadwood to shed."),
    ),
    Principle.NO_FATAL_KNOCK: (
        Leak.EARLY_KNOCK,
        template("Do not make a knock that will often lose the match at once."),
    ),
    Principle.TAKE_GIN: (Leak.LATE_KNOCK, template("Always take gin.")),
    Principle.KNOCK_WHEN_LOW: (
        Leak.LATE_KNOCK,
        template("After the first joker, knock with deadwood of about 4 or less."),
    ),
    Principle.KNOCK_TO_WIN: (
        Leak.LATE_KNOCK,
        template("When a knock will probably win the match, do not wait for gin."),
    ),
    Principle.LAST_RESORT: (
        Leak.LATE_KNOCK,
        template("Knock short of gin once the hand cannot be rebuilt, and not before."),
    ),
}

# Where both sides score, a knock is never undercut and gin earns little more, so other knocking habits hold.
_WHERE_BOTH_SCORE = {Leak.EARLY_KNOCK: Principle.WAIT_WHEN_HIGH, Leak.LATE_KNOCK: Principle.KNOCK_WHEN_LOW}
_NO_PRINCIPLE = template("No one habit explains these moves. Compare the draws of each hand.")


def advice(leak: Leak, rules: Rules) -> str:
    """What to do about a leak under these rules: its first principle."""
    if rules.scoring == "both" and leak in _WHERE_BOTH_SCORE:
        return _WHERE_BOTH_SCORE[leak].text
    return next((principle.text for principle in Principle if principle.leak == leak), tr(_NO_PRINCIPLE))
