"""Following a game that is played elsewhere."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.app.sitting import NEW, Notice, Offer, State, act_on, latest_unfinished, look_at, moved_on
from ginreplay.app.steps import Start
from ginreplay.app.table import joker_came, table_of
from ginreplay.game.cards import DECK, JOKER, Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.round import Round
from ginreplay.game.rules import PRESETS
from ginreplay.logs import LogError
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.turn import THROWN_BACK, Turn
from ginreplay.practice.actions import Correct, Count, Deal, Knock, Note, Restate, SeeAdvice, SetScore, Tap, Undo
from ginreplay.practice.entering import may_knock
from ginreplay.practice.errors import ClashError, LaterTurnError, PassesGinError
from ginreplay.practice.game import Game
from ginreplay.practice.play import Play
from ginreplay.views.model.basics import card_codes

_LABEL = "follow"  # In the names of the files.


class Written(Reply):
    number: int
    turn: Turn
    words: str
    held: list[str]
    """The ten cards before it."""
    note: str


class WrittenRound(Reply):
    index: int
    number: int
    hand: list[str]
    upcard: str | None
    """None in a round that was joined late."""
    turns: list[Written]
    count: int | None
    counts: list[int]
    """What the Joker's deadwood can be. There are none unless the round ended in a knock."""


class Stock(Reply):
    stock: int
    words: str


class Following(State):
    written: WrittenRound | None
    waiting_hand: list[str]
    """Ten cards that a terminal has written down without their upcard."""
    place: str
    """Where the last round is in the game's review."""
    can_undo: bool
    stocks: list[Stock]
    """The sizes that the stock can have after the deal, which tell the presets apart."""


class Open(Request):
    """With no game, the latest unfinished one. `version` is the one that the tab shows, if any."""

    game: str = ""
    version: str | None = None

    def answer(self, library: Library) -> Following:
        name = self.game or latest_unfinished(library, "follow")
        if name == NEW:
            with Game.new(_LABEL) as game:
                return _following(library, game, None)
        game = look_at(library, name)
        return _following(library, game, None if self.version in (None, game.version) else moved_on())


class Act(Request):
    """With no game, the step must be the first deal of a new one. `helped` marks its moves as assisted."""

    game: str | None = None
    version: str = ""
    step: Annotated[
        Deal | Restate | Tap | Knock | Count | SetScore | Correct | Note | Undo | SeeAdvice, Field(discriminator="do")
    ]
    start: Start | None = None
    helped: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_start(cls, fields: Any) -> Any:
        if isinstance(step := fields.get("step"), dict) and "start" in step:
            fields["start"] = step.pop("start")
        return fields

    def answer(self, library: Library) -> Following:
        if self.game is not None:
            return _following(library, *act_on(library, self.game, self.version, self._make))
        with Game.new(_LABEL) as game:
            return _following(library, game, self._make(game))

    def _make(self, game: Game) -> Notice | None:
        game.helped = self.helped
        try:
            warnings = game.apply(*(self.start.actions() if self.start else []), self.step)
        except LogError as error:
            return self._refusal(error, game)
        return Notice(message=warnings[0].message, mend=warnings[0].mend, refused=False) if warnings else None

    def _refusal(self, error: LogError, game: Game) -> Notice:
        match error:
            case PassesGinError() if isinstance(self.step, Tap):
                play_on = Tap(card=self.step.card, insist=True)
                offers = [Offer(label="Go gin", step=Knock()), Offer(label="Play on", step=play_on)]
                return Notice(message="you have gin", mend="did you really play on?", offers=offers)
            case ClashError() if isinstance(self.step, Tap):
                label = f"Correct turn {error.turn}" if error.turn else "Correct the deal"
                return Notice(message=_clash_words(error, game), offers=[Offer(label=label, turn=error.turn)])
            case LaterTurnError():
                offer = Offer(label=f"See turn {error.turn}", turn=error.turn)
                if error.remedy:
                    offer = Offer(label="Change the later turns to match", step=error.remedy)
                return Notice(message=error.message, mend=error.mend, offers=[offer])
        return Notice(message=error.message, mend=error.mend)


class ListTurns(Request):
    """Those of an earlier round of the match."""

    game: str
    index: int

    def answer(self, library: Library) -> WrittenRound:
        game = look_at(library, self.game)
        if not game.match or self.index not in range(len(game.match.rounds)):
            raise RefusedError("there is no such round", kind="missing")
        return _written_round(game, game.match.rounds[self.index], self.index)


def _following(library: Library, game: Game, notice: Notice | None) -> Following:
    if isinstance(game, Play):
        raise RefusedError("this game was dealt here, so it goes on under Play", kind="missing")
    table, round = table_of(game, library.game_at(game.path)), game.round
    undealt = len(DECK) - HAND_SIZE - 1
    return Following(
        table=table,
        prompt="The match is over." if table.outcome else _prompt(game),
        notice=notice,
        written=_written_round(game, round, table.rounds - 1) if round else None,
        waiting_hand=card_codes(game.sheet.waiting_hand),
        place=f"m{len(library.read_file(game.path).matches)}-r{table.round}" if table.result else "summary",
        can_undo=game.can_undo,
        stocks=[Stock(stock=undealt + rules.jokers, words=f"{rules.jokers} jokers") for rules in PRESETS.values()],
    )


def _prompt(game: Game) -> str:
    round = game.round
    if not round or game.due in ("deal", "upcard"):
        return "Tap the deal."
    position = round.position
    if game.due == "count":
        joker = "next" if position.rules.scoring == "both" else "second"
        return f"How many cards lay above the {joker} joker?"
    if gin := game.gin:
        return f"Throwing {gin.card} is gin." if gin.card else "This hand is gin."
    if position.upcard:
        return f"Tap {position.upcard} to take it, or tap the card that you drew."
    if position.taken:
        return f"You took {position.taken}. Tap your discard."
    if position.must_discard:
        return f"Tap a discard. A new draw throws {position.hand[-1]} back."
    if joker_came(round):
        return "The joker is set aside. Tap the next card drawn."
    return "Tap the card that you drew, unless you knocked." if may_knock(round) else "Tap the card that you drew."


def _clash_words(clash: ClashError, game: Game) -> str:
    since = f"turn {clash.turn}" if clash.turn else "the deal"
    if game.round and clash.card in game.round.position.hand:
        return f"{clash.card} has been in your hand since {since}. The card drawn comes first, and then the discard"
    return f"{clash.card} has been gone since {since}"


def _written_round(game: Game, round: Round, index: int) -> WrittenRound:
    held = {event.turn: event.position.hand for event in round.events if not event.position.must_discard}
    upcard = round.deal.upcard.code if round.deal.upcard else FORGOTTEN
    turns = [
        Written(
            number=number,
            turn=turn,
            words=_turn_words(turn, round.deal.upcard),
            held=card_codes(sorted(held.get(number, ()))),
            note=turn.note,
        )
        for number, turn in game.turns(index).items()
    ]
    return WrittenRound(
        index=index,
        number=round.number,
        hand=card_codes(round.deal.hand),
        upcard=None if round.joined else upcard,
        turns=turns,
        count=round.joker_deadwood,
        counts=round.possible_counts if round.knocked else [],
    )


def _turn_words(turn: Turn, upcard: Card | None) -> str:
    parts = ["drew a joker"] if turn.joker_first else []
    if turn.drawn == JOKER:
        parts.append("drew a joker")
    elif turn.drawn == FORGOTTEN:
        parts.append("threw back a forgotten card")
    else:
        parts.append(f"took {upcard}" if turn.drawn is upcard else f"drew {turn.drawn}")
    if turn.thrown:
        parts.append("threw it back" if turn.discard == THROWN_BACK else f"threw {turn.discard}")
    if turn.knock:
        parts.append("knocked")
    return ", ".join(parts)


REQUESTS = {"open": Open, "act": Act, "round": ListTurns}
