"""Why a step did not count, in a player's words, with the ways to put it right."""

from ginreplay.app.in_progress import Notice, Offer, changed_elsewhere
from ginreplay.app.written import catch_ups_in
from ginreplay.game.match import Match
from ginreplay.game.moves import CardSeen, ClashError, IllegalMoveError, NotHeldError
from ginreplay.game.round import Round
from ginreplay.language import template, tr
from ginreplay.logs import LogError
from ginreplay.practice.actions import Correct, Followed, Knock, Tap
from ginreplay.practice.corrections import swap_for
from ginreplay.practice.errors import ChangedError, LaterTurnError, MatchWonError, PassesGinError
from ginreplay.practice.game import Game

_WHERE_SEEN = {
    "dealt": template("{card} has been in your hand since the deal."),
    "upcard": template("{card} is the upcard."),
    "taken": template("{card} has been in your hand since you took it."),
    "declined": template("{card} has been gone since the deal."),
    "drawn": template("{card} has been in your hand since turn {turn}."),
    "discarded": template("{card} has been gone since turn {turn}."),
    "held": template("You listed {card} as in your hand."),
    "gone": template("{card} was gone when you listed your hand."),
}


def refusal_notice(error: LogError, step: Followed, game: Game) -> Notice:
    if isinstance(error, ChangedError):
        return changed_elsewhere()
    if isinstance(error, PassesGinError) and isinstance(step, Tap):
        play_on = Offer(label=tr("Play on"), step=Tap(card=step.card, insist=True))
        offers = [Offer(label=tr("Go gin"), step=Knock()), play_on]
        return Notice(message=tr("You have gin."), mend=tr("Did you really play on?"), offers=offers)
    notice = Notice(message=cause_words(error))
    if isinstance(step, Correct):
        notice.offers = _offers_after(step, error, game)
        if isinstance(error, LaterTurnError):
            notice.message, notice.mend = tr("That does not fit turn {turn}.", turn=error.turn), notice.message
    elif isinstance(cause := error.__cause__, ClashError) and isinstance(step, Tap) and game.round:
        notice.offers = [_offer_to_correct(cause.earlier, game.round)]
        if cause.card in game.round.position.hand:
            notice.mend = tr("The card drawn comes first, and then the discard.")
    return notice


def score_notice(match: Match) -> Notice | None:
    """A warning for the latest entered score that its round cannot have given."""
    scores = [*(round.deal.score for round in match.rounds[1:]), match.score]
    for round, after in reversed(list(zip(match.rounds, scores, strict=True))):
        before = round.deal.score
        if round.over and before and after and not (round.points and before.plus(round.points) == after):
            return Notice(
                message=tr("Round {number} does not lead to a score of {score}.", number=round.number, score=after),
                mend=tr("Play goes on from that score. A card, the count or the rules may be wrong."),
                refused=False,
            )
    return None


def cause_words(error: LogError) -> str:
    """The cause in the app's words. The error's own message has card codes, and speaks of a log's lines."""
    match cause := error.__cause__:
        case ClashError():
            return tr(_WHERE_SEEN[cause.earlier.how], card=cause.card, turn=cause.earlier.turn)
        case NotHeldError():
            return tr("{card} is not in your hand at that point.", card=cause.card)
        case IllegalMoveError():
            return str(cause).replace(cause.card.code, str(cause.card)) if cause.card else str(cause)
    return error.message


def _offers_after(correct: Correct, error: LogError, game: Game) -> list[Offer]:
    if isinstance(error, MatchWonError):
        return [Offer(label=tr("Make the later rounds a new match"), step=correct.model_copy(update={"insist": True}))]
    offers = []
    if swap := swap_for(game.sheet, correct):
        first, second = sorted(swap.turns)
        offers.append(Offer(label=tr("Swap turns {first} and {second}", first=first, second=second), step=swap))
    if isinstance(error, LaterTurnError):
        if error.remedy:
            offers.append(Offer(label=tr("Change the later turns to match"), step=error.remedy))
        elif not swap and error.turn in game.turns(correct.round):
            offers.append(Offer(label=tr("See turn {turn}", turn=error.turn), place=f"turn-{error.turn}"))
    return offers


def _offer_to_correct(seen: CardSeen, round: Round) -> Offer:
    if seen.how in ("drawn", "discarded"):
        return Offer(label=tr("Correct turn {turn}", turn=seen.turn), place=f"turn-{seen.turn}")
    if seen.how in ("held", "gone"):
        number = max(number for number, event in catch_ups_in(round).items() if event.turn == seen.turn)
        return Offer(label=tr("Correct that list"), place=f"catch-up-{number}")
    return Offer(label=tr("Correct the deal"), place="deal")
