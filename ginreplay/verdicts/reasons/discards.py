"""Reasons to throw one card and not another: which difference between the two hands accounts for the gap."""

from collections.abc import Sequence

from ginreplay.game.cards import DECK, JOKER
from ginreplay.game.melds import meld_outs
from ginreplay.game.round import Choice
from ginreplay.game.rules import Score
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons.comparison import Comparison, outs_fact
from ginreplay.verdicts.reasons.facts import Fact, Reason, fact, gone
from ginreplay.verdicts.reasons.shapes import is_set

# Shares of the gap that lower deadwood accounts for.
_MOST = 0.5  # From here it is a reason.
_NEARLY_ALL = 0.75  # From here it outweighs a small lead in draws.
_SOME = 0.3  # The share is an estimate, so from here it is the reason if nothing else favours the better hand.
FEWEST_PIPS = 3  # A smaller saving convinces nobody.
_MELDS_IN_GIN = 3
_PLAIN_BLUNDER = 5.0  # Points. A broken meld that costs this much needs no list of draws.


def discard_reason(hands: Comparison, earlier: Sequence[Choice]) -> Reason:
    """The cause of the gap, and the draws that matter most to each hand."""
    reason = _Causes(hands, earlier).first()
    if reason.principle == Principle.KEEP_MELDS and hands.gap >= _PLAIN_BLUNDER:
        return reason
    return reason._replace(facts=(*reason.facts, *hands.unnamed_draws(reason.facts)))


class _Causes:
    """Each method gives a reason only where its cause is what separates the two hands."""

    def __init__(self, hands: Comparison, earlier: Sequence[Choice]) -> None:
        self.hands, self.earlier = hands, earlier
        self.better, self.worse = hands.better, hands.worse

    def first(self) -> Reason:
        return (
            self._match_deadwood()
            or self._gin_outs()
            or self._broken_meld()
            or self._spare_card()
            or self._stuck_melds()
            or self._more_outs()
            or self._makes_four()
            or self._room_to_grow()
            or self._deadwood(_MOST)
            or self._neighbours()
            or self._deadwood(_SOME)
            or self._shorter_meld()
            or self._spare_end()
            or self._no_plain_cause()
        )

    def _match_deadwood(self) -> Reason | None:
        """At a close score, a few pips can decide whether a joker loses the match, or a knock can win it."""
        hands, better, worse = self.hands, self.better, self.worse
        score, rules = hands.position.score, hands.position.rules
        if not hands.map.for_match or score is None or better.shape.deadwood >= worse.shape.deadwood:
            return None
        if better.shape.melded > worse.shape.melded or len(better.shape.gin_outs) > len(worse.shape.gin_outs):
            return None
        less, more = better.shape.deadwood, worse.shape.deadwood
        survives, loses = (rules.winner(score.plus(Score(0, pips))) for pips in (less, more))
        if loses == "joker" and survives is None:
            kind = "joker-loses-match" if hands.position.jokers_drawn else "second-joker-loses-match"
            danger = fact(kind, score=tuple(score), deadwood=more, joker=JOKER)
            return Reason((danger, fact("survives", card=worse.card, deadwood=less)), Principle.CUT_DEADWOOD)
        if len(better.outs) + len(better.longer) > len(worse.outs) or hands.pips_saved < FEWEST_PIPS:
            return None
        saving = fact("deadwood-at-close-score", score=tuple(score), card=worse.card, less=less, more=more, joker=JOKER)
        return Reason((saving, *hands.outs_facts()), Principle.CUT_DEADWOOD)

    def _gin_outs(self) -> Reason | None:
        better, worse = self.better.shape, self.worse.shape
        lead = len(better.gin_outs) - len(worse.gin_outs)
        if lead <= 0:
            return None
        facts = self.hands.gin_facts()
        if spare := self._spare():
            return Reason((*spare.facts, *facts), spare.principle)
        broken = self._broken()
        if broken and better.melded > worse.melded and (broken.kind == "breaks-meld" or not worse.has_long_meld):
            return Reason((broken, *facts), Principle.KEEP_MELDS)
        dead = [card for card in worse.dead_gin_outs if card not in better.dead_gin_outs]
        if len(dead) >= lead:
            return Reason((*facts, gone(dead, self.earlier)), Principle.LIVE_CARDS)
        if not worse.gin_outs and len(worse.melds) == _MELDS_IN_GIN:
            return Reason(tuple(facts), Principle.NEED_FOUR)
        return Reason(tuple(facts), Principle.GIN_OUTS)

    def _broken_meld(self) -> Reason | None:
        better, worse = self.better.shape, self.worse.shape
        broken = self._broken()
        if not broken or better.melded <= worse.melded:
            return None
        if broken.kind == "shortens-meld":
            needed = not worse.has_long_meld
            return Reason((broken._replace(kind="shortens-only-four"),), Principle.KEEP_MELDS) if needed else None
        return Reason((self._with_cost(broken),), Principle.KEEP_MELDS)

    def _shorter_meld(self) -> Reason | None:
        """A meld that gin does not need so long still holds a card that would otherwise be loose."""
        broken = self._broken()
        if not broken or self.better.shape.melded <= self.worse.shape.melded:
            return None
        return Reason((self._with_cost(broken),), Principle.KEEP_MELDS)

    def _broken(self) -> Fact | None:
        card, meld = self.better.card, self.better.shape.meld_of(self.better.card)
        if not meld:
            return None
        shortens = any(set(other) < set(meld) for other in self.worse.shape.melds)
        return fact("shortens-meld" if shortens else "breaks-meld", card=card, meld=meld)

    def _with_cost(self, broken: Fact) -> Fact:
        loose = {"more": len(self.worse.shape.loose), "less": len(self.better.shape.loose)}
        return fact(f"{broken.kind}-loose", **broken.details, **loose)

    def _spare_card(self) -> Reason | None:
        spare = self._spare()
        if not spare:
            return None
        return spare._replace(facts=(*spare.facts, *self._better_draws()))

    def _spare(self) -> Reason | None:
        """The better move throws a melded card that gin has no use for."""
        better, card = self.better.shape, self.worse.card
        meld = self.worse.shape.meld_of(card)
        rest = tuple(held for held in meld if held is not card)
        if rest not in better.melds or not better.has_long_meld:
            return None
        if len(rest) > 3:
            return Reason((fact("spare-in-run", card=card, meld=rest),), Principle.SPARE_FIFTH)
        four = max(better.melds, key=len)
        return Reason((fact("spare-fourth", card=card, meld=four),), Principle.SPARE_FOURTH)

    def _spare_end(self) -> Reason | None:
        """Either move takes an end off the same long run."""
        card = self.worse.card
        run = self.better.shape.drawing(card).meld_of(card)
        if len(run) < 5 or self.better.card not in run:
            return None
        spare = fact("spare-in-run", card=card, meld=tuple(held for held in run if held is not card))
        return Reason((spare, *self._better_draws()), Principle.SPARE_FIFTH) if card in (run[0], run[-1]) else None

    def _stuck_melds(self) -> Reason | None:
        worse = self.worse.shape
        if len(worse.melds) < _MELDS_IN_GIN or worse.can_grow or len(self.better.shape.melds) == _MELDS_IN_GIN:
            return None
        facts = fact("melds-cannot-grow", melds=worse.melds, card=self.worse.card), *self._better_draws()
        return Reason(facts, Principle.NEED_FOUR)

    def _better_draws(self) -> list[Fact]:
        return [self.hands.draws_fact("best-draws", self.better, self.better.draws)] if self.better.draws else []

    def _more_outs(self) -> Reason | None:
        hands, better, worse = self.hands, self.better, self.worse
        if len(better.outs) <= len(worse.outs):
            return None
        if hands.net_gain(hands.melding) <= 0 and hands.deadwood_share >= _MOST:
            return None  # The worse hand's few outs are worth as much as the better one's many.
        lead = len(better.outs) - len(worse.outs)
        if len(worse.dead_outs) >= lead:
            facts, principle = hands.outs_facts(gone(worse.dead_outs, self.earlier)), Principle.LIVE_CARDS
        elif len(worse.shared_outs) >= lead:
            shared = fact("shared-outs", card=worse.card, cards=worse.shared_outs)
            facts, principle = hands.outs_facts(shared), Principle.COUNT_ONCE
        else:
            facts, principle = hands.outs_facts(), self._more_outs_principle()
        return Reason((*facts, *self._also_deadwood()), principle)

    def _also_deadwood(self) -> list[Fact]:
        matters = self.hands.deadwood_share >= _MOST and self.hands.pips_saved >= FEWEST_PIPS
        return [self.hands.deadwood_fact("also-deadwood")] if matters else []

    def _more_outs_principle(self) -> Principle:
        better, worse = self.better, self.worse
        if all(effect.kind.startswith(("borrowed", "freeing")) for effect in better.outs.values()):
            return Principle.BORROW
        possible = worse.shape.outs_with(worse.card, DECK)
        if not possible and not worse.outs and worse.card in worse.shape.loose:
            return Principle.LONE_FIRST
        if len(possible) == 1 and possible[0].rank != worse.card.rank and len(better.outs) > 1 and worse.outs:
            return Principle.OPEN_ENDS
        return Principle.MORE_OUTS

    def _makes_four(self) -> Reason | None:
        hands, better, worse = self.hands, self.better, self.worse
        if better.fours <= worse.fours and len(better.longer) <= len(worse.longer):
            return None
        if len(better.outs) + len(better.longer) < len(worse.outs) and hands.net_gain(hands.melding) <= 0:
            return None
        if hands.deadwood_share >= _MOST and hands.net_gain(hands.melding) <= 0:
            return None
        facts = *hands.outs_facts(), *self._also_deadwood()
        if better.fours and not worse.shape.has_long_meld:
            return Reason(facts, Principle.NEED_FOUR)
        return Reason(facts, Principle.MORE_OUTS if worse.outs else Principle.LONE_FIRST)

    def _deadwood(self, share: float) -> Reason | None:
        hands, better, worse = self.hands, self.better, self.worse
        if hands.deadwood_share < share or (share < _MOST and hands.pips_saved < FEWEST_PIPS):
            return None
        deadwood = hands.deadwood_fact()
        if not better.outs and not worse.outs and not better.longer and not worse.longer:
            return Reason((deadwood, fact("neither-adds-outs", cards=(better.card, worse.card))), Principle.THROW_HIGH)
        melds, draws = len(better.shape.melds), better.shape.draws
        if len(worse.outs) > len(better.outs) and draws and melds + draws >= _MELDS_IN_GIN:
            enough = outs_fact("spare-outs" if melds else "spare-outs-no-meld", worse, melds=melds, held=draws)
            return Reason((deadwood, enough, *hands.own_outs_facts(better)), Principle.SPARE_DRAW)
        if len(worse.outs) > len(better.outs):
            outweighed = outs_fact("outweighed-outs", worse)
            return Reason((deadwood, outweighed, *hands.own_outs_facts(better)), Principle.THROW_HIGH)
        return Reason((*hands.outs_facts(), hands.deadwood_fact("so-deadwood")), Principle.THROW_HIGH)

    def _room_to_grow(self) -> Reason | None:
        better, worse = self.better, self.worse
        if not worse.outs or len(better.outs) < len(worse.outs) or worse.shape.has_long_meld:
            return None
        (meld, cards), (other_meld, fewer) = better.growth, worse.growth
        if len(cards) <= len(fewer) or self.hands.deadwood_share >= _NEARLY_ALL:
            return None
        kind = "room-to-grow" if fewer else "no-room-to-grow"
        facts = *self.hands.outs_facts(), fact(kind, meld=meld, cards=cards, other=other_meld, fewer=fewer)
        if is_set(other_meld) and not is_set(meld):
            return Reason(facts, Principle.RUN_OVER_PAIR)
        if dead := meld_outs(other_meld, self.hands.position.discards):
            return Reason((*facts, gone(dead, self.earlier)), Principle.LIVE_CARDS)
        return Reason(facts, Principle.NEED_FOUR)

    def _neighbours(self) -> Reason | None:
        hands, better, worse = self.hands, self.better, self.worse
        lead = len(better.neighbours) - len(worse.neighbours)
        if lead <= 0 or len(better.outs) < len(worse.outs):
            return None
        if hands.net_gain([*better.neighbours, *worse.neighbours]) <= 0:
            return None
        facts = [
            fact("neighbours", card=better.card, cards=better.neighbours),
            fact("fewer-neighbours" if worse.neighbours else "no-neighbours", card=worse.card, cards=worse.neighbours),
        ]
        if len(worse.dead_neighbours) - len(better.dead_neighbours) >= lead:
            facts.append(gone(worse.dead_neighbours, self.earlier))
        return Reason((*hands.outs_facts(), *facts), Principle.NEIGHBOURS)

    def _no_plain_cause(self) -> Reason:
        facts = self.hands.outs_facts()
        others = [draw for draw in self.better.draws if draw.card not in self.hands.melding]
        if not others:
            return Reason((*facts, fact("other-small-chances" if facts else "small-chances")))
        deciding = self.hands.draws_fact("deciding-draws" if facts else "best-draws", self.better, others, 1)
        return Reason((*facts, deciding), Principle.NEIGHBOURS)
