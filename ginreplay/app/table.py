"""A game in progress as the Follow and Play screens draw it."""

from ginreplay.app.messages import Reply
from ginreplay.game.cards import JOKER, code_of
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import Move
from ginreplay.game.round import Draw, Round
from ginreplay.game.rules import Score
from ginreplay.language import tr
from ginreplay.practice.entering import may_knock
from ginreplay.practice.game import Game
from ginreplay.views.model.basics import card_codes, position_model
from ginreplay.views.model.shown import MeldShown
from ginreplay.views.summary import result_words, rules_label, score_words


class Hand(Reply):
    melds: list[MeldShown]
    loose: list[str]
    deadwood: int


class KnockOffered(Reply):
    card: str | None
    """The discard that goes with it. None if that has been made."""
    gin: bool


class Cards(Reply):
    """Where the cards of a round lie."""

    hand: Hand
    drawn: str | None
    upcard: str | None
    taken: str | None
    gone: list[str]
    stock: int | None
    """None in a round that was joined without it."""
    jokers_drawn: int
    knocks: list[KnockOffered]


class Table(Reply):
    game: str
    """A followed game has its id before it has a file."""
    version: str
    """Changes with the game. Each step says which version it was made on."""
    due: str
    """What the game waits for, or "nothing" once the match is over."""
    rules: str
    rounds: int
    round: int
    """The number of the last round dealt, or 0."""
    next_round: int
    score: Score | None
    cards: Cards | None = None
    result: str | None = None
    """How the last round ended, if it has."""
    outcome: str | None = None
    """How the match ended, if it has."""


def table_of(game: Game, name: str) -> Table:
    match, round, upcoming = game.match, game.round, game.upcoming
    table = Table(
        game=name,
        version=game.version,
        due=game.due,
        rules=rules_label(match.rules if match else upcoming.rules),
        rounds=0,
        round=0,
        next_round=upcoming.number,
        score=upcoming.score,
    )
    if match and round:
        table.rounds, table.round = len(match.rounds), round.number
        table.score = match.score if round.over and game.due != "count" else round.deal.score
        table.cards = _cards(round)
        if game.due == "count":
            table.result = (
                tr("You knocked with deadwood {deadwood}", deadwood=round.deadwood) if round.deadwood else tr("Gin")
            )
        elif round.over:
            table.result = result_words(round)
        if match.winner and game.due == "deal":
            table.due, table.outcome = "nothing", score_words(match)
    return table


def joker_came(round: Round) -> bool:
    """Whether a joker has been drawn on the turn in play."""
    return any(isinstance(each, Draw) and each.card == JOKER and each.turn == round.turn for each in round.events)


def gin_words(gin: Move) -> str:
    return tr("Throwing {card} is gin.", card=gin.card) if gin.card else tr("This hand is gin.")


def _cards(round: Round) -> Cards:
    position = round.position
    return Cards(
        hand=Hand.model_validate(position_model(position)["shown"]),
        drawn=position.hand[-1].code if position.must_discard else None,
        upcard=code_of(position.upcard) or None,
        taken=code_of(position.taken) or None,
        gone=card_codes(position.discards),
        stock=position.stock if position.stock_known else None,
        jokers_drawn=position.jokers_drawn,
        knocks=_knocks(round),
    )


def _knocks(round: Round) -> list[KnockOffered]:
    position = round.position
    if not position.must_discard and not may_knock(round):
        return []
    knocks = (move for move in position.legal_moves if move.action == "knock")
    return [KnockOffered(card=code_of(move.card) or None, gin=deadwood(position.kept(move)) == 0) for move in knocks]
