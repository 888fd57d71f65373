"""Following a game that is played elsewhere."""

from typing import Annotated

from pydantic import Field

from ginreplay.app.in_progress import NEW, Notice, OpenGame, State, act_on, latest_unfinished, look_at, path_of
from ginreplay.app.library import Library
from ginreplay.app.messages import RefusedError, Reply, Request
from ginreplay.app.refusals import refusal_notice, score_notice
from ginreplay.app.table import gin_words, joker_came, table_of
from ginreplay.app.written import WrittenRound, written_round
from ginreplay.game.cards import DECK
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.round import Round
from ginreplay.game.rules import PRESETS, Rules
from ginreplay.language import tr, trn
from ginreplay.logs import LogError
from ginreplay.practice.actions import Followed
from ginreplay.practice.entering import may_knock
from ginreplay.practice.following import can_undo, draft_of, follow, rules_of
from ginreplay.practice.game import Game
from ginreplay.practice.pending import DealDraft
from ginreplay.practice.play import Play
from ginreplay.store import new_name
from ginreplay.views.model.basics import card_codes


class Preset(Reply):
    name: str
    stock: int
    """Its size after the deal, which tells the presets apart."""
    words: str


class Following(State):
    written: WrittenRound | None
    draft: list[str] | None
    """While a deal is being tapped in: its cards so far."""
    rules: str | None
    """The preset's name. None in a new match that has not been given one."""
    presets: list[Preset]
    advice_on: bool
    can_undo: bool
    place: str
    """Where the last round is in the game's review."""


class OpenFollow(OpenGame):
    def answer(self, library: Library) -> Following:
        name = self.game or _latest(library)
        game = look_at(library, path_of(library, new_name("follow") if name == NEW else name, may_begin=True))
        return _following(library, game, self.notice(game))


class FollowAct(Request):
    """`usual_rules` is the preset that a new match gets, unless the player chooses another."""

    game: str
    version: str
    step: Annotated[Followed, Field(discriminator="do")]
    usual_rules: str | None = None

    def answer(self, library: Library) -> Following:
        path = path_of(library, self.game, may_begin=True)
        return _following(library, *act_on(library, path, self.version, self._make))

    def _make(self, game: Game) -> Notice | None:
        usual_rules = Rules.preset(self.usual_rules) if self.usual_rules else None
        try:
            warnings = follow(_followed(game), self.step, usual_rules)
        except LogError as error:
            return refusal_notice(error, self.step, game)
        return score_notice(game.match) if warnings and game.match else None


class ListTurns(Request):
    """Those of an earlier round of the match."""

    game: str
    index: int

    def answer(self, library: Library) -> WrittenRound:
        game = look_at(library, path_of(library, self.game))
        if not game.match or self.index not in range(len(game.match.rounds)):
            raise RefusedError(tr("there is no such round"), kind="missing")
        return written_round(game, game.match.rounds[self.index], self.index)


def _latest(library: Library) -> str:
    """A first deal that is half tapped in has no log yet, so it is not among the saved games."""
    last = library.last_game
    if last and not last.saved and can_undo(last) and last.is_current:
        return library.game_at(last.path)
    return latest_unfinished(library, "follow")


def _followed(game: Game) -> Game:
    if isinstance(game, Play):
        raise RefusedError(tr("this game was dealt here, so it goes on under Play"), kind="missing")
    return game


def _following(library: Library, game: Game, notice: Notice | None) -> Following:
    table, round = table_of(_followed(game), library.game_at(game.path)), game.round
    draft, rules = draft_of(game), rules_of(game)
    if draft and not table.result:
        table.score = draft.score or game.upcoming.score
    if draft:
        prompt = _deal_prompt(draft)
    else:
        prompt = _round_prompt(game, round) if round and not table.outcome else tr("The match is over.")
    return Following(
        table=table,
        prompt=prompt,
        notice=notice,
        written=written_round(game, round, table.rounds - 1) if round else None,
        draft=card_codes(draft.cards) if draft else None,
        rules=rules.preset_name if rules else None,
        presets=[_preset(rules) for rules in PRESETS.values()],
        advice_on=game.pending.advice_on,
        can_undo=can_undo(game),
        place=f"m{len(library.read_file(game.path).matches)}-r{table.round}" if table.result else "summary",
    )


def _preset(rules: Rules) -> Preset:
    stock = len(DECK) - HAND_SIZE - 1 + rules.jokers
    return Preset(name=rules.name, stock=stock, words=trn("{count} joker", "{count} jokers", rules.jokers))


def _deal_prompt(draft: DealDraft) -> str:
    to_go = HAND_SIZE - len(draft.cards)
    return tr("Tap your ten cards: {count} to go.", count=to_go) if to_go else tr("Now tap the upcard.")


def _round_prompt(game: Game, round: Round) -> str:
    position = round.position
    if game.due == "count":
        if position.rules.scoring == "both":
            return tr("How many cards lay above the next joker?")
        return tr("How many cards lay above the second joker?")
    if gin := game.gin:
        return gin_words(gin)
    if position.upcard:
        return tr("Tap {card} to take it, or tap the card that you drew.", card=position.upcard)
    if position.taken:
        return tr("You took {card}. Tap your discard.", card=position.taken)
    if position.must_discard:
        return tr("Tap a discard. A new draw throws {card} back.", card=position.hand[-1])
    if joker_came(round):
        return tr("The joker is set aside. Tap the next card drawn.")
    if may_knock(round):
        return tr("Tap the card that you drew, unless you knocked.")
    return tr("Tap the card that you drew.")


REQUESTS = {"open": OpenFollow, "act": FollowAct, "round": ListTurns}
