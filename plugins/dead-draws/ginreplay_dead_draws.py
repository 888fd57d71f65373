"""An advisor that comments on decisions."""

from collections.abc import Iterator
from itertools import combinations

from ginreplay import Advisor, Decision, Finding, best_melds, hookimpl, meld_outs


class DeadDraws(Advisor):
    """Flags holding cards for a meld whose completing cards are all gone."""

    name = "dead-draws"

    def review_decision(self, decision: Decision) -> Iterator[Finding]:
        position = decision.position
        if decision.played.action != "discard":
            return
        after = position.after(decision.played)
        loose = best_melds(after.hand).loose
        # A card that is still part of a live draw is held for that one.
        hopeful = {card for pair in combinations(loose, 2) if meld_outs(pair, after.unseen) for card in pair}
        for first, second in combinations(loose, 2):
            gone = meld_outs((first, second), after.discards)
            if gone and not {first, second} <= hopeful:
                yield Finding(
                    kind="dead-draw",
                    severity="info",
                    message=f"{first} {second} can no longer make a meld: {' and '.join(map(str, gone))} went.",
                    data={"held": [first.code, second.code], "gone": [card.code for card in gone]},
                )


@hookimpl
def ginreplay_advisors() -> list[type[Advisor]]:
    return [DeadDraws]
