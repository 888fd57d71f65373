import os
import sys
from collections import deque
from dataclasses import replace
from itertools import takewhile
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from ginreplay.analysis.hints import hint_at, hint_in
from ginreplay.analysis.review import warn_of_engine
from ginreplay.cli.options import ChosenEffort, Reading, Reads, Reporting
from ginreplay.cli.run import Run
from ginreplay.engine import Effort, engine_info
from ginreplay.game.moves import IllegalMoveError
from ginreplay.logs import LogError, Problem, parse_card
from ginreplay.logs.positions import read_position
from ginreplay.views.hint import hint_view
from ginreplay.views.model import hint_json


class HintCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Once the hand has been given, the cards after --discards are all discards, with or without quotes."""
        if "--discards" in args and not args[0].startswith("-"):
            start = args.index("--discards") + 1
            end = start + len(list(takewhile(lambda word: not word.startswith("-"), args[start:])))
            if end > start:
                args[start:end] = [" ".join(args[start:end])]
        return super().parse_args(ctx, args)


def hint(
    run: Reporting,
    reading: Reads,
    effort: ChosenEffort,
    cards: Annotated[
        list[str] | None,
        Argument(metavar="CARDS", help="The hand, or - for positions as JSON lines.", show_default=False),
    ] = None,
    upcard: Annotated[str | None, Option(metavar="CARD", help="The upcard, on the first turn.")] = None,
    discards: Annotated[
        list[str] | None, Option(metavar="CARDS", help="The cards gone so far, a declined upcard too.")
    ] = None,
    jokers_drawn: Annotated[int | None, Option(metavar="0|1", min=0, max=1, help="Default: 0.")] = None,
    taken: Annotated[str | None, Option(metavar="CARD", help="The upcard just taken, which cannot be thrown.")] = None,
    stock: Annotated[int | None, Option(metavar="N", help="The stock's size, jokers included.")] = None,
    score: Annotated[str | None, Option(metavar="YOU-JOKER", help="The match score before this round.")] = None,
    why: Annotated[
        str | None, Option(metavar="CARD", help="Why not throw this card? Shows the draws that make the difference.")
    ] = None,
    log: Annotated[str | None, Option(metavar="FILE", help="Take the position at the end of this log.")] = None,
) -> None:
    """Rank the moves in a position.

    Eleven cards: what to discard. Ten with --upcard: take or draw. Ten alone: knock or draw.

    \b
    Examples:
      ginreplay hint As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd
      ginreplay hint As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd --why 5d
      ginreplay hint --log sample_logs/in-progress.txt
    """
    if cards and not log and len(cards) == 1 and os.path.isfile(cards[0]):  # noqa: PTH113 (a long hand is no error)
        log, cards = cards[0], None
    given = {"upcard": upcard, "discards": discards and " ".join(discards), "jokers_drawn": jokers_drawn}
    given |= {"taken": taken, "stock": stock, "score": score}
    details: dict[str, object] = {name: value for name, value in given.items() if value is not None}
    if bool(cards) == bool(log):
        raise typer.BadParameter("give a hand, or --log FILE, or - for positions on standard input")
    if details and (log or cards == ["-"]):
        raise typer.BadParameter(f"--{next(iter(details)).replace('_', '-')} goes only with a hand")
    if why is not None and cards == ["-"]:
        raise typer.BadParameter("--why goes only with a hand or a log")
    asked = None if why is None else parse_card(why)
    if cards == ["-"]:
        _answer_stream(run, reading, effort)
        return
    if log:
        last = deque(reading.matches([log]), maxlen=1)
        if run.status == 1 or not last:
            raise LogError("there is no hint, because the log has an error")
        answer = hint_in(last[0].rounds[-1], effort, reading.panel)
    else:
        position = read_position({"hand": " ".join(cards or ()), **details}, reading.rules.apply(None))
        answer = hint_at(position, effort, reading.panel)
    answer = replace(answer, why=asked)
    warn_of_engine(answer.position.rules, log or "ginreplay", run.report)
    if run.json:
        run.document(hint_json(answer))
    else:
        run.show(hint_view(answer, only_hand=not (log or details.keys() - {"score"})))


def _answer_stream(run: Run, reading: Reading, effort: Effort) -> None:
    rules = reading.rules.apply(None)
    warn_of_engine(rules, "ginreplay", run.report)
    warning = engine_info(rules).warning
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            answer = hint_at(read_position(line.decode("utf-8-sig", "replace"), rules), effort, reading.panel)
        except (LogError, IllegalMoveError) as error:
            run.report(Problem("-", number, str(error), mend=error.mend))
            if run.json:
                run.line({"error": str(error)})
            continue
        if not run.json:
            run.show([*hint_view(answer), ""])
        elif warning:
            run.line({**hint_json(answer), "warning": warning})
        else:
            run.line(hint_json(answer))
