"""Reasons to throw one card and not another."""

from ginreplay.game.cards import DECK, names
from ginreplay.game.melds import meld_outs
from ginreplay.game.moves import Option
from ginreplay.game.odds import joker_risk
from ginreplay.game.position import Position
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.reasons.facts import Reason, worded
from ginreplay.verdicts.reasons.phrases import NO_SIMPLE_FACT, Went, gone, live, number, only
from ginreplay.verdicts.reasons.shapes import Shape
from ginreplay.verdicts.words import listed, percent

# Deadwood is given as the reason only where it can account for this share of the gap between two moves...
_ACCOUNTS_FOR = 0.3
_DRAWS_TO_FINISH = 8  # ...counting the risk of the second joker over the draws that a hand typically still needs.
_WORTH_TELLING = 0.1  # A smaller risk than this is left unsaid.


class Swap:
    """Two discards differ by one card: the better hand has `keep` where the worse one has `throw`."""

    def __init__(self, position: Position, better: Option, worse: Option, went: Went) -> None:
        assert better.move.card and worse.move.card
        self.position, self.went, self.gap = position, went, better.value - worse.value
        self.keep, self.throw = worse.move.card, better.move.card
        self.better, self.worse = (Shape(position, position.kept(option.move)) for option in (better, worse))

    def reason(self) -> Reason:
        """The first fact that favours the better hand, weightiest first."""
        long_shots = [self._growth, self._neighbours]
        # Under `both` the Joker always scores the deadwood, so it outranks long shots.
        last = [self._deadwood, *long_shots] if self.position.rules.scoring == "both" else [*long_shots, self._deadwood]
        facts = [self._meld, self._gin, self._stuck, self._draws, self._dead_draw, self._longer, *last]
        return next(filter(None, (fact() for fact in facts)), worded(NO_SIMPLE_FACT, Leak.OTHER))

    def _meld(self) -> Reason | None:
        better, worse, meld = self.better, self.worse, self.better.meld_of(self.keep)
        if not meld or len(worse.loose) <= len(better.loose):
            return None
        shortens = any(set(other) < set(meld) for other in worse.melds)
        text = f"Throwing {self.keep} {'shortens' if shortens else 'breaks'} the meld {names(meld)}"
        if shortens and not worse.has_long_meld:
            cost = ", and gin needs a meld of four or more"
        elif worse.deadwood > better.deadwood:
            cost = f" and leaves deadwood {worse.deadwood}, not {better.deadwood}"
        else:
            cost = f" and leaves {number(len(worse.loose))} loose cards, not {number(len(better.loose))}"
        return worded(f"{text}{cost}.", Leak.BROKEN_MELD)

    def _gin(self) -> Reason | None:
        better, worse = self.better, self.worse
        if len(better.gin_outs) <= len(worse.gin_outs):
            return None
        text = f"Throwing {self.throw} leaves {live(better.gin_outs, 'for gin')}. "
        text += f"Throwing {self.keep} leaves {only(worse.gin_outs)}"
        dead = [card for card in worse.dead_gin_outs if card not in better.dead_gin_outs]
        if dead:
            return worded(f"{text}: {gone(dead, self.went)}.", Leak.DEAD_CARDS)
        if worse.gin_outs:
            return worded(f"{text}.", Leak.WEAKER_DRAW)
        return worded(f"{text}.", Leak.NO_GIN_SHAPE if len(worse.melds) == 3 else Leak.BROKEN_DRAW)

    def _stuck(self) -> Reason | None:
        worse = self.worse
        if len(worse.melds) < 3 or worse.can_grow or len(self.better.melds) == 3:
            return None
        text = f"Gin needs a meld of four, and no live card extends {listed(map(names, worse.melds), 'or')}."
        return worded(f"{text} Throwing {self.throw} makes room for a new meld.", Leak.NO_GIN_SHAPE)

    def _draws(self) -> Reason | None:
        partners, outs = self.better.draw(self.keep, self.position.unseen)
        other_partners, other_outs = self.worse.draw(self.throw, self.position.unseen)
        if len(outs) <= len(other_outs) or len(self.better.meld_outs) <= len(self.worse.meld_outs):
            return self._all_outs()
        text = f"Keeping {self.keep} with {listed(partners)} leaves {live(outs, 'for a meld')}. "
        dead_partners, dead = self.worse.draw(self.throw, self.position.discards)
        if other_outs or dead:
            text += f"{self.throw} with {listed(sorted({*other_partners, *dead_partners}))} has {only(other_outs)}"
            return (
                worded(f"{text}: {gone(dead, self.went)}.", Leak.DEAD_CARDS)
                if dead
                else worded(f"{text}.", Leak.WEAKER_DRAW)
            )
        if meld := self.worse.meld_of(self.throw):
            return worded(f"{text}That is worth more than {self.throw} in {names(meld)}.", Leak.BROKEN_DRAW)
        without = f"Without {self.keep}, " * bool(meld_outs((self.keep, self.throw), DECK))
        return worded(f"{text}{without}{self.throw} pairs with none of your loose cards.", Leak.BROKEN_DRAW)

    def _all_outs(self) -> Reason | None:
        """Draws that share a card can look alike one by one, and still add up differently."""
        better, worse = self.better.useful, self.worse.useful
        if len(better) <= len(worse):
            return None
        text = f"Throwing {self.throw} leaves {live(better, 'to go into a meld')}."
        return worded(f"{text} Throwing {self.keep} leaves {only(worse)}.", Leak.WEAKER_DRAW)

    def _longer(self) -> Reason | None:
        """Both hands may wait for the same card, and one get more from it."""
        outs = self.better.draw(self.keep, self.position.unseen)[1]
        for out in outs if len(outs) > len(self.worse.draw(self.throw, self.position.unseen)[1]) else ():
            longer, shorter = (
                Shape(self.position, (*each.cards, out)).meld_of(out) for each in (self.better, self.worse)
            )
            if self.keep in longer and len(longer) > len(shorter) > 0:
                text = f"With {self.keep}, drawing {out} would make {names(longer)}."
                return worded(f"{text} Without it, you would get only {names(shorter)}.", Leak.WEAKER_DRAW)
        return None

    def _dead_draw(self) -> Reason | None:
        partners, dead = self.worse.draw(self.throw, self.position.discards)
        if not dead or self.worse.draw(self.throw, self.position.unseen)[1]:
            return None
        text = f"{self.throw} with {listed(partners)} has none left to wait for: {gone(dead, self.went)}."
        if len(near := self.better.neighbours(self.keep)) > len(self.worse.neighbours(self.throw)):
            return worded(f"{text} {self.keep} has {live(near, 'to pair up with')}.", Leak.DEAD_CARDS)
        if self.worse.deadwood > self.better.deadwood:
            return worded(f"{text} {self._saving}.", Leak.DEAD_CARDS)
        return None

    def _growth(self) -> Reason | None:
        """Which of the two cards is nearer to the meld of four that gin needs."""
        if self.worse.has_long_meld or self.keep not in self.better.loose or self.throw not in self.worse.loose:
            return None
        (held, meld), (other_held, _) = self.better.nearest_four(self.keep), self.worse.nearest_four(self.throw)
        if held <= other_held:
            return None
        text = f"Gin needs a meld of four, and with {self.keep} you hold {number(held)} of {names(meld)}. "
        other = f"With {self.throw} you hold at most {number(other_held)}." if other_held else ""
        return worded(text + (other or f"{self.throw} can be in none without breaking a meld."), Leak.NO_GIN_SHAPE)

    def _neighbours(self) -> Reason | None:
        near, other = self.better.neighbours(self.keep), self.worse.neighbours(self.throw)
        if len(near) <= len(other) or self.keep not in self.better.loose:
            return None
        if len(self.better.meld_outs) < len(self.worse.meld_outs):
            return None
        leak = Leak.WEAKER_DRAW if self.worse.draw(self.throw, self.position.unseen)[1] else Leak.LONE_CARD
        return worded(f"{self.keep} has {live(near, 'to pair up with')}. {self.throw} has {only(other)}.", leak)

    def _deadwood(self) -> Reason | None:
        position, always = self.position, self.position.rules.scoring == "both"
        risk = (
            1.0 if always else joker_risk(position.rules, position.cards_left, position.jokers_drawn, _DRAWS_TO_FINISH)
        )
        if (self.worse.deadwood - self.better.deadwood) * risk <= _ACCOUNTS_FOR * max(self.gap, 0):
            return None
        if always:
            return worded(f"{self._saving}. The Joker scores your deadwood however the round ends.", Leak.HIGH_CARDS)
        when = f" It comes within {number(_DRAWS_TO_FINISH)} draws {percent(risk)} of the time." * (
            risk >= _WORTH_TELLING and position.cards_left >= _DRAWS_TO_FINISH
        )
        return worded(f"{self._saving}, for the second joker to score against you.{when}", Leak.HIGH_CARDS)

    @property
    def _saving(self) -> str:
        return f"Throwing {self.throw} leaves deadwood {self.better.deadwood}, not {self.worse.deadwood}"
