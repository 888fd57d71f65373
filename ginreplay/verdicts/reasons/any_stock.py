"""Reasons where the size of the stock is unknown. They give no figure that depends on it."""

from ginreplay.game.melds import best_melds
from ginreplay.game.moves import Option
from ginreplay.game.position import Position
from ginreplay.verdicts.principles import Principle
from ginreplay.verdicts.reasons import knocks
from ginreplay.verdicts.reasons.facts import Reason, fact


def at_any_stock(position: Position, best: Option, option: Option) -> Reason:
    if option.move == best.move:
        return Reason((fact("stock-unknown"),))
    if best.move.action == option.move.action == "knock":
        return knocks.lower_knock(best, option)
    if best.move.action == "knock" and not best.deadwood:
        return knocks.gin_in_hand()
    if best.move.action != "discard" or option.move.action != "discard" or best.deadwood >= option.deadwood:
        return Reason((fact("worse-at-any-stock"),))
    better, worse = (len(best_melds(position.kept(each.move)).loose) for each in (best, option))
    lower = fact("lower-at-any-stock", other=best.move.card, less=best.deadwood, more=option.deadwood)
    return Reason((lower,), Principle.KEEP_MELDS if worse > better else Principle.THROW_HIGH)
