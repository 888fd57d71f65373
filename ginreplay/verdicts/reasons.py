"""Why one move beats another, in a sentence or two made from facts of the position."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ginreplay.game.cards import Card, names
from ginreplay.game.melds import meld_outs
from ginreplay.game.moves import DRAW, TAKE, Option
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.shapes import Shape
from ginreplay.verdicts.words import bracketed, counted, listed, percent

# Deadwood is given as the reason only where it can account for this share of the gap between two moves...
_ACCOUNTS_FOR = 0.4
_DRAWS_TO_FINISH = 6  # ...counting the risk of the second joker over the draws that a hand typically still needs.


class Reason(NamedTuple):
    text: str
    leak: Leak
    """The habit that the worse move would show."""


_NO_SIMPLE_FACT = Reason("No single fact separates these moves: the gap is a sum of small chances.", Leak.OTHER)


def explain(
    position: Position, better: Option, worse: Option, earlier: Sequence[Choice] = (), *, for_match: bool = False
) -> Reason:
    """What the better move has that the worse one lacks. `earlier` choices tell when each card went."""
    went = {card: choice.turn for choice in earlier if (card := _card_given_up(choice))}
    knocks = better.move.action == "knock", worse.move.action == "knock"
    if all(knocks):
        text = f"Knocking on {better.move.card} leaves deadwood {better.deadwood}, not {worse.deadwood}."
        return Reason(text, Leak.HIGH_CARDS)
    if any(knocks):
        knock, waiting = (better, worse) if knocks[0] else (worse, better)
        say = _for_the_match if for_match else _knock_now if knocks[0] else _wait
        return Reason(say(position, knock, waiting, went), Leak.LATE_KNOCK if knocks[0] else Leak.EARLY_KNOCK)
    if position.upcard:
        reason = _upcard(position, position.upcard, better, worse)
        return reason._replace(leak=Leak.UPCARD)
    assert better.move.card and worse.move.card
    return _Swap(position, worse.move.card, better.move.card, better.value - worse.value, went).reason()


def _card_given_up(choice: Choice) -> Card | None:
    return choice.position.upcard if choice.move == DRAW else choice.move.card


def _gone(cards: Sequence[Card], went: Mapping[Card, int]) -> str:
    """`K♥ and K♠ went on turns 2 and 5`."""
    if not all(card in went for card in cards):
        return f"{listed(cards)} {'are' if len(cards) > 1 else 'is'} gone"
    turns = sorted({went[card] for card in cards})
    return f"{listed(sorted(cards, key=went.__getitem__))} went on turn{'s' * (len(turns) > 1)} {listed(turns)}"


def _live(cards: Sequence[Card], purpose: str) -> str:
    return f"{counted(len(cards), 'live card')} {purpose}{bracketed(cards)}"


def _joker_risk(position: Position, draws: int) -> float:
    """The exact chance that the second joker comes before that many more cards."""
    jokers, chances = position.rules.jokers, [1.0 - position.jokers_drawn, float(position.jokers_drawn)]
    for left in range(position.cards_left, max(position.cards_left - draws, -1), -1):
        none_drawn = chances[0] * left / (left + jokers)
        chances = [none_drawn, (sum(chances) - none_drawn) * left / (left + jokers - 1)]
    return 1 - sum(chances)


def _for_the_match(position: Position, knock: Option, waiting: Option, went: Mapping[Card, int]) -> str:
    return (
        f"At {position.score} the match matters more than points: "
        f"knocking wins it {knock.win_chance:.1%} of the time, and playing on {waiting.win_chance:.1%}."
    )


def _knock_now(position: Position, knock: Option, waiting: Option, went: Mapping[Card, int]) -> str:
    if knock.deadwood == 0:
        return "Gin cannot be bettered, and each further draw risks a joker and shortens the count."
    shape, odds = Shape(position, position.kept(waiting.move)), position.knock_odds(knock.deadwood)
    if shape.gin_outs:
        outs = f"Playing on leaves only {_live(shape.gin_outs, 'for gin')} among {len(position.unseen)} unseen"
    else:
        outs = "No live card gives gin" + (f": {_gone(shape.dead_gin_outs, went)}" if shape.dead_gin_outs else "")
    if position.rules.scoring == "both":
        return f"{outs}. A knock gives the Joker just {knock.deadwood}, and each draw shortens your count."
    return f"{outs}. A knock with deadwood {knock.deadwood} is undercut {percent(odds.undercut_chance)} of the time."


def _wait(position: Position, knock: Option, waiting: Option, went: Mapping[Card, int]) -> str:
    shape, rules = Shape(position, position.kept(waiting.move)), position.rules
    if shape.gin_outs:
        hope = f"Playing on leaves {_live(shape.gin_outs, 'for gin')}"
    elif shape.meld_outs:
        hope = f"Playing on leaves {_live(shape.meld_outs, 'for a new meld')}"
    else:
        risk = percent(_joker_risk(position, 1))
        hope = f"There is time to improve: the chance that the next draw ends the round is {risk}"
    bonus = f" gives up the {rules.gin_bonus}-point gin bonus" if rules.gin_bonus else ""
    undercut = position.knock_odds(knock.deadwood).undercut_chance
    cost = f" is undercut {percent(undercut)} of the time" if undercut else ""
    cost = f" hands the Joker those {knock.deadwood} points" if rules.scoring == "both" else cost
    costs = " and".join(filter(None, [bonus, cost])) or " scores that much less than gin"
    return f"{hope}. A knock with deadwood {knock.deadwood}{costs}."


def _upcard(position: Position, upcard: Card, better: Option, worse: Option) -> Reason:
    take = better if better.move == TAKE else worse
    before = Shape(position, position.hand)
    after = Shape(position, (*(card for card in position.hand if card is not take.then_discard), upcard))
    partners, outs = after.draw(upcard, position.unseen)
    if take is worse:
        if after.meld_of(upcard):
            return _NO_SIMPLE_FACT
        melding = meld_outs(position.hand, position.unseen)
        hope = f"the stock has {_live(melding, 'that would')}" if melding else "a draw may, or may pair up better"
        hope = hope if melding else "taking it gives up a draw from the stock"
        return Reason(
            f"{upcard} completes no meld{' worth having' * bool(meld_outs(position.hand, [upcard]))}, and {hope}.",
            Leak.UPCARD,
        )
    if meld := after.meld_of(upcard):
        text = f"{upcard} makes the meld {names(meld)}, and takes deadwood from {before.deadwood} to {after.deadwood}."
    elif outs:
        text = f"{upcard} goes with {listed(partners)}, which leaves {_live(outs, 'for a meld')}."
    elif after.deadwood < before.deadwood:
        text = f"Swapping {take.then_discard} for {upcard} takes deadwood from {before.deadwood} to {after.deadwood}."
    else:
        return _NO_SIMPLE_FACT
    return Reason(text, Leak.UPCARD)


class _Swap:
    """Two discards differ by one card: the better hand has `keep` where the worse one has `throw`."""

    def __init__(self, position: Position, keep: Card, throw: Card, gap: float, went: Mapping[Card, int]) -> None:
        self.position, self.keep, self.throw, self.gap, self.went = position, keep, throw, gap, went
        self.better, self.worse = (
            Shape(position, tuple(card for card in position.hand if card is not gone)) for gone in (throw, keep)
        )

    def reason(self) -> Reason:
        """The first fact that favours the better hand, weightiest first."""
        facts = [self._gin, self._meld, self._draws, self._growth, self._neighbours, self._deadwood]
        if self.position.rules.scoring == "both":  # The Joker always scores the deadwood, so it outranks long shots.
            facts.insert(3, facts.pop())
        if len(self.worse.loose) > len(self.better.loose):
            facts.insert(0, self._meld)
        return next(filter(None, (fact() for fact in facts)), _NO_SIMPLE_FACT)

    def _meld(self) -> Reason | None:
        meld = self.better.meld_of(self.keep)
        if not meld or len(self.worse.loose) <= len(self.better.loose):
            return None
        verb = "breaks" if len(meld) == 3 else "shortens"
        costs = [f"deadwood {self.worse.deadwood}, not {self.better.deadwood}"] * (
            self.worse.deadwood > self.better.deadwood
        )
        costs = costs or [f"{counted(len(self.worse.loose), 'loose card')}, not {len(self.better.loose)}"]
        text = f"Throwing {self.keep} {verb} the meld {names(meld)} and leaves {costs[0]}."
        if len(meld) == 4 and all(len(other) == 3 for other in self.worse.melds):
            text += " Gin needs a meld of four or more."
        return Reason(text, Leak.BROKEN_MELD)

    def _gin(self) -> Reason | None:
        better, worse = self.better.gin_outs, self.worse.gin_outs
        if len(better) <= len(worse):
            return None
        text = f"Throwing {self.throw} leaves {_live(better, 'for gin')}. "
        text += (
            f"Throwing {self.keep} leaves {counted(len(worse), '').strip('s ') if worse else 'none'}{bracketed(worse)}"
        )
        dead = [card for card in self.worse.dead_gin_outs if card not in self.better.dead_gin_outs]
        if dead and len(worse) + len(self.worse.dead_gin_outs) >= len(better) + len(self.better.dead_gin_outs):
            return Reason(f"{text}: {_gone(dead, self.went)}.", Leak.DEAD_CARDS)
        return Reason(f"{text}.", Leak.WEAKER_DRAW if worse else Leak.NO_GIN_SHAPE)

    def _draws(self) -> Reason | None:
        partners, outs = self.better.draw(self.keep, self.position.unseen)
        other_partners, other_outs = self.worse.draw(self.throw, self.position.unseen)
        if len(outs) <= len(other_outs) or len(self.better.meld_outs) < len(self.worse.meld_outs):
            return self._dead_draw()
        text = f"Keeping {self.keep} with {listed(partners)} leaves {_live(outs, 'for a meld')}. "
        dead_partners, dead = self.worse.draw(self.throw, self.position.discards)
        other = f"{self.throw} with {listed(sorted({*other_partners, *dead_partners}))}" if other_outs or dead else ""
        has = f"has only {listed(other_outs)}" if other_outs else "has none"
        if dead:
            return Reason(f"{text}{other} {has}: {_gone(dead, self.went)}.", Leak.DEAD_CARDS)
        if other_outs:
            return Reason(f"{text}{other} {has}.", Leak.WEAKER_DRAW)
        if meld := self.worse.meld_of(self.throw):
            return Reason(f"{text}That is worth more than {self.throw} in {names(meld)}.", Leak.BROKEN_DRAW)
        return Reason(f"{text}No one card would meld {self.throw} with your loose cards.", Leak.BROKEN_DRAW)

    def _dead_draw(self) -> Reason | None:
        partners, dead = self.worse.draw(self.throw, self.position.discards)
        if not dead or self.worse.draw(self.throw, self.position.unseen)[1]:
            return None
        text = f"{self.throw} with {listed(partners)} waits for nothing: {_gone(dead, self.went)}."
        if len(near := self.better.neighbours(self.keep)) > len(self.worse.neighbours(self.throw)):
            return Reason(f"{text} {self.keep} has {_live(near, 'to pair up with')}.", Leak.DEAD_CARDS)
        if self.worse.deadwood > self.better.deadwood:
            return Reason(
                f"{text} Keeping it leaves deadwood {self.worse.deadwood}, not {self.better.deadwood}.", Leak.DEAD_CARDS
            )
        return None

    def _growth(self) -> Reason | None:
        """Gin needs a meld of four or more."""
        if len(self.worse.melds) == 3 and not self.worse.can_grow and len(self.better.melds) < 3:
            text = f"Gin needs a meld of four, and no live card extends {listed(map(names, self.worse.melds), 'or')}."
            return Reason(f"{text} Throwing {self.throw} makes room for a new meld.", Leak.NO_GIN_SHAPE)
        fours = self.better.fours(self.keep)
        if not fours or self.worse.fours(self.throw) or any(len(meld) > 3 for meld in self.worse.melds):
            return None
        if self.keep not in self.better.loose or self.throw not in self.worse.loose:
            return None
        nearest = max(fours, key=lambda meld: len(set(meld) & set(self.better.cards)))
        text = f"Gin needs a meld of four. {self.keep} can still be in one ({names(nearest)})"
        return Reason(f"{text}, and {self.throw} cannot without breaking a meld.", Leak.NO_GIN_SHAPE)

    def _neighbours(self) -> Reason | None:
        near, other = self.better.neighbours(self.keep), self.worse.neighbours(self.throw)
        if len(near) <= len(other) or self.keep not in self.better.loose:
            return None
        outs = len(self.better.meld_outs), len(self.worse.meld_outs)
        if outs[0] < outs[1]:
            return None
        has = f"has only {counted(len(other), '').strip('s ')}{bracketed(other)}" if other else "has none"
        text = f"{self.keep} has {_live(near, 'to pair up with')}. {self.throw} {has}."
        return Reason(
            text, Leak.LONE_CARD if not self.worse.draw(self.throw, self.position.unseen)[1] else Leak.WEAKER_DRAW
        )

    def _deadwood(self) -> Reason | None:
        saved, always = self.worse.deadwood - self.better.deadwood, self.position.rules.scoring == "both"
        risk = 1.0 if always else _joker_risk(self.position, _DRAWS_TO_FINISH)
        if saved <= 0 or saved * risk < _ACCOUNTS_FOR * self.gap:
            return None
        text = f"Throwing {self.throw} leaves deadwood {self.better.deadwood}, not {self.worse.deadwood}. "
        if always:
            return Reason(f"{text}The Joker scores your deadwood however the round ends.", Leak.HIGH_CARDS)
        when = f"within {counted(_DRAWS_TO_FINISH, 'draw')} {percent(risk)} of the time"
        return Reason(f"{text}The second joker, which scores it against you, comes {when}.", Leak.HIGH_CARDS)
