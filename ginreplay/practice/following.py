"""Following a game by taps. Until a deal is whole, its taps go to a draft, and the log stays as it is."""

from ginreplay.game.cards import JOKER, Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs import Problem
from ginreplay.logs.scores import already_won
from ginreplay.practice import actions
from ginreplay.practice.errors import IllegalActionError
from ginreplay.practice.game import Game
from ginreplay.practice.pending import DealDraft


def draft_of(game: Game) -> DealDraft | None:
    """The deal that the next tap goes to, if it goes to one."""
    if game.match and game.match.winner and game.due == "deal":
        return None
    rounds, kept = len(game.sheet.rounds), game.pending.draft
    if kept and kept.after == rounds:
        return kept
    return DealDraft(after=rounds, cards=game.sheet.waiting_hand) if game.due in ("deal", "upcard") else None


def rules_of(game: Game) -> Rules | None:
    """None in a new match that has not been given any."""
    if game.match:
        return game.match.rules
    draft = draft_of(game)
    return (draft and draft.rules) or (game.upcoming.rules if game.has_file else None)


def can_undo(game: Game) -> bool:
    draft = draft_of(game)
    return game.saved or bool(draft and draft.cards)


def follow(game: Game, step: actions.Followed, usual_rules: Rules | None = None) -> list[Problem]:
    """Take the step, and return its warnings. A new match that has no rules yet gets the usual ones."""
    game.helped = game.pending.advice_on
    draft = draft_of(game)
    if draft and not game.saved:
        draft = draft.model_copy(update={"rules": rules_of(game) or usual_rules})
    match step:
        case actions.SwitchAdvice(on=on):
            if not draft and (on or game.helped):
                game.apply(actions.SeeAdvice())
            game.keep(advice_on=on)
        case actions.ChooseRules(preset=preset) if game.saved or not draft:
            return game.apply(actions.Correct(rules=Rules.preset(preset)))
        case actions.ChooseRules(preset=preset):
            _keep(game, draft, rules=Rules.preset(preset))
        case actions.SetHand(cards=cards):
            if len(set(cards)) < len(cards) or len(cards) > HAND_SIZE:
                raise IllegalActionError(tr("A hand is ten different cards."))
            _keep(game, draft, cards=cards)
        case actions.Undo():
            _undo(game, draft)
        case actions.Restate(stock=None):
            raise IllegalActionError(tr("The size of the stock is needed too."))
        case _:
            return _while_dealing(game, draft, step) if draft else game.apply(step)
    return []


def _while_dealing(game: Game, draft: DealDraft, step: actions.Edit) -> list[Problem]:
    match step:
        case actions.Tap(card=card):
            if card in draft.cards:
                _keep(game, draft, cards=tuple(other for other in draft.cards if other is not card))
            elif len(draft.cards) == HAND_SIZE and card != JOKER:
                return _deal(game, draft, actions.NewDeal(hand=draft.cards, upcard=card))
            elif isinstance(card, Card):
                _keep(game, draft, cards=(*draft.cards, card))
        case actions.NewDeal():
            return _deal(game, draft, step)
        case actions.Restate():
            return _deal(game, draft, step.model_copy(update={"new_round": True}))
        case actions.SetScore(score=score) if not (game.round and game.round.over):
            rules = draft.rules or game.upcoming.rules
            if rules.winner(score):
                raise IllegalActionError(already_won(score, rules).message)
            _keep(game, draft, score=score)
        case actions.Knock():
            raise IllegalActionError(tr("The deal comes first."))
        case _:
            return game.apply(step)
    return []


def _deal(game: Game, draft: DealDraft, deal: actions.NewDeal | actions.Restate) -> list[Problem]:
    first: list[actions.Action] = [actions.SetRules(rules=draft.rules)] if draft.rules else []
    if draft.score and draft.score != game.upcoming.score:
        first.append(actions.ScoreIs(score=draft.score) if game.saved else actions.StartAt(score=draft.score))
    return game.apply(*first, deal)


def _undo(game: Game, draft: DealDraft | None) -> None:
    if draft and draft.cards:
        _keep(game, draft, cards=draft.cards[:-1])
        return
    if draft and game.due not in ("deal", "upcard"):  # Back to the round that was left.
        game.keep(draft=None)
        return
    last, rounds = game.round, len(game.sheet.rounds)
    game.apply(actions.Undo())
    if last and len(game.sheet.rounds) < rounds:
        # A deal that is taken back keeps its ten cards, since it is often only the upcard that was wrong.
        score = None if game.round and game.round.over else last.deal.score
        _keep(game, None, cards=last.deal.hand, score=score, rules=None if game.saved else last.deal.rules)


def _keep(game: Game, draft: DealDraft | None, **changes: object) -> None:
    blank = DealDraft(after=len(game.sheet.rounds))
    changed = (draft or blank).model_copy(update=changes)
    # A blank draft is kept only where it shows that a round was left.
    game.keep(draft=None if changed == blank and game.due == "deal" else changed)
