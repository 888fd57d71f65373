"""Reasons to knock, and to play on."""

from ginreplay.game.moves import Option
from ginreplay.game.odds import joker_risk
from ginreplay.game.position import Position
from ginreplay.verdicts.reasons.phrases import Went, gone, live
from ginreplay.verdicts.reasons.shapes import Shape
from ginreplay.verdicts.words import percent


def for_the_match(position: Position, knock: Option, waiting: Option) -> str:
    return (
        f"At {position.score} it is the match that counts: "
        f"knocking wins it {knock.win_chance:.1%} of the time, and playing on {waiting.win_chance:.1%}."
    )


def knock_now(position: Position, knock: Option, waiting: Option, went: Went) -> str:
    if knock.deadwood == 0:
        return "Gin cannot be bettered, and each further draw risks a joker and shortens the count."
    shape = Shape(position, position.kept(waiting.move))
    if shape.gin_outs:
        outs = f"Playing on leaves {live(shape.gin_outs, 'for gin')} among {len(position.unseen)} unseen"
    else:
        outs = "No live card gives gin" + (f": {gone(shape.dead_gin_outs, went)}" if shape.dead_gin_outs else "")
    if position.rules.scoring == "both":
        return f"A knock gives the Joker just {knock.deadwood}, and each draw shortens your count. {outs}."
    undercut = position.knock_odds(knock.deadwood).undercut_chance
    risk = f"is undercut {percent(undercut)} of the time" if undercut else "cannot be undercut"
    return f"{outs}. A knock with deadwood {knock.deadwood} {risk}."


def wait(position: Position, knock: Option, waiting: Option) -> str:
    shape, rules = Shape(position, position.kept(waiting.move)), position.rules
    if shape.gin_outs:
        hope = f"Playing on leaves {live(shape.gin_outs, 'for gin')}"
    elif shape.useful:
        hope = f"Playing on leaves {live(shape.useful, 'to go into a meld')}"
    else:
        risk = joker_risk(rules, position.cards_left, position.jokers_drawn, 1)
        hope = f"There is time to improve: the next draw ends the round {percent(risk)} of the time"
    costs = [f"gives up the {rules.gin_bonus}-point gin bonus"] if rules.gin_bonus else []
    if rules.scoring == "both":
        costs.append(f"gives the Joker {knock.deadwood}")
    elif undercut := position.knock_odds(knock.deadwood).undercut_chance:
        costs.append(f"is undercut {percent(undercut)} of the time")
    return f"{hope}. A knock with deadwood {knock.deadwood} {' and '.join(costs) or 'scores that much less than gin'}."
