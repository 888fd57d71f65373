"""The engine for one set of rules."""

from collections.abc import Sequence

from ginreplay.engine import Effort, Evaluation, Luck, models
from ginreplay.engine.lines import Lines, plays
from ginreplay.engine.match_play import MatchPlay
from ginreplay.engine.network import assemble
from ginreplay.engine.search import Search, State
from ginreplay.engine.survey import survey
from ginreplay.game.cards import JOKER, Card, to_bits
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import Move
from ginreplay.game.position import Position
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Rules, Score

# A net that stands in for other rules is surveyed on the spot, over few enough deals to take a moment.
_QUICK_SURVEY = 20_000


class Engine:
    def __init__(self, rules: Rules) -> None:
        model, self.warning = models.find(rules)
        self.net = assemble(model.weights, rules)
        if self.warning:
            model = survey(self.net, rules, _QUICK_SURVEY)
        self.mean_deal = model.mean_deal
        self.match_play = MatchPlay(self.net, rules, model.ends)

    def study(self, effort: Effort) -> "Study":
        return Study(self, effort)

    def evaluate(self, position: Position, effort: Effort, played: Move | None = None) -> Evaluation:
        return self.study(effort).evaluate([(position, played)])[0]

    def win_chance(self, score: Score) -> float:
        return self.match_play.win_chance(score)

    def is_close(self, score: Score | None) -> bool:
        return False

    def next_values(self, position: Position, hand: int) -> list[float]:
        search, unseen, drawn = Search(self.net), position.unseen_bits, position.jokers_drawn
        after = [(hand | card.bit, unseen ^ card.bit, position.forgotten) for card in position.unseen]
        worths = [values[drawn] for values in search.draws(after)] if position.cards_left else [0.0] * len(after)
        [valued] = search.hands([(hand, unseen, position.forgotten)], 1)
        return [*worths, -valued.deadwood if drawn else valued.values[1]]


class Study:
    """The engine's work on one round, which shares much between its decisions and its luck."""

    def __init__(self, engine: Engine, effort: Effort) -> None:
        self._engine, self._effort, self._search = engine, effort, Search(engine.net, effort.jobs)

    def evaluate(self, choices: Sequence[tuple[Position, Move | None]]) -> list[Evaluation]:
        """Value every move of each position. A move that was played is never left out of a harder look."""
        depth = 0 if self._effort.depth == 0 else 1
        ways = [plays(position) for position, _ in choices]
        self._search.hands([state for some in ways for _, state in some], depth)  # One batch for the kernel.
        evaluations = []
        for (position, played), some in zip(choices, ways, strict=True):
            lines = Lines(self._search, position, some, depth)
            lines.refine(self._effort, played)
            options = lines.options()
            for_points = Evaluation(
                options, options[0], approximate=position.forgotten > 0, rolled_out=self._effort.rollouts > 0
            )
            evaluations.append(self._engine.match_play.weigh(position, for_points, played))
        return evaluations

    def adjusted_win_chance(self, round: Round) -> float:
        assert round.deal.score and round.points
        return self._engine.win_chance(round.deal.score.plus(round.points))

    def deal_luck(self, deal: Position) -> float:
        assert deal.upcard
        return (
            self._search.draws([(to_bits(deal.hand) | deal.upcard.bit, deal.unseen_bits, 0)])[0][0]
            - self._engine.mean_deal
        )

    def luck(self, draws: Sequence[Draw]) -> list[Luck]:
        """Each draw's value less the mean over all that might have come. It averages nothing, however wrong the net."""
        before = [(to_bits(draw.position.hand), draw.position.unseen_bits, draw.position.forgotten) for draw in draws]
        after: list[State] = [
            (hand | draw.card.bit, unseen ^ draw.card.bit, forgotten)
            for draw, (hand, unseen, forgotten) in zip(draws, before, strict=True)
            if isinstance(draw.card, Card)
        ]
        cards = iter(self._search.draws(after) if after else ())
        lucks = []
        for draw, state, valued in zip(draws, before, self._search.hands(before, 1), strict=True):
            position, drawn = draw.position, draw.position.jokers_drawn
            if_joker = (-deadwood(position.hand) if drawn else valued.values[1]) - valued.values[drawn]
            if draw.card == JOKER:
                lucks.append(Luck(0.0, if_joker))
                continue
            no_joker = -if_joker * position.jokers_left / position.cards_left  # The two cancel on average.
            then = next(cards) if draw.card else self._search.hands([(*state[:2], state[2] + 1)], 1)[0].values
            lucks.append(Luck(then[drawn] - valued.values[drawn] - no_joker, no_joker))
        return lucks
