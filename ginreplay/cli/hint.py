import os
import sys
from collections import deque
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from ginreplay.analysis.hints import hint_at, hint_in
from ginreplay.analysis.review import warn_of_engine
from ginreplay.cli.options import ChosenEffort, ChosenInput, LogInput, RunWithJson
from ginreplay.cli.run import BAD_INPUT, Run
from ginreplay.engine import Effort, engine_info
from ginreplay.game.cards import Card
from ginreplay.game.moves import IllegalMoveError
from ginreplay.language import tr
from ginreplay.logs import LogError, Problem, parse_card
from ginreplay.logs.positions import parse_question, read_position
from ginreplay.verdicts.hints import Hint
from ginreplay.views.hint import hint_view
from ginreplay.views.model.hints import hint_json

_POSITION_OPTIONS = ("--upcard", "--discards", "--jokers-drawn", "--taken", "--stock", "--score")


class HintCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Keep the position's words in their order, for the parser that reads them everywhere else too."""
        takes_value = {flag: not getattr(option, "is_flag", False) for option in self.params for flag in option.opts}
        position, words = [], iter(args)
        for word in words:
            flag = word.partition("=")[0]
            if flag in _POSITION_OPTIONS or not flag.startswith("--"):
                position.append(f'"{word}"')
            elif takes_value.get(word):
                next(words, None)
        ctx.meta["position"] = " ".join(position)
        return super().parse_args(ctx, args)


def hint(
    context: typer.Context,
    run: RunWithJson,
    log_input: ChosenInput,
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
    details = zip(_POSITION_OPTIONS, (upcard, discards, jokers_drawn, taken, stock, score), strict=True)
    given = [flag for flag, value in details if value is not None]
    stream = cards == ["-"]
    if bool(cards) == bool(log):
        raise typer.BadParameter("give a hand, or --log FILE, or - for positions on standard input")
    if given and (log or stream):
        raise typer.BadParameter(f"{given[0]} goes only with a hand")
    if why is not None and stream:
        raise typer.BadParameter("--why goes only with a hand or a log")
    if stream:
        _answer_stream(run, log_input, effort)
        return

    asked = None if why is None else parse_card(why)
    if log:
        answer, only_hand = _hint_at_end(log, log_input, effort, asked), False
    else:
        question = parse_question(context.meta["position"], log_input.rules)
        answer, only_hand = hint_at(question.position, effort, log_input.panel, why=asked), question.only_hand
    warn_of_engine(answer.position.rules, log or "ginreplay", run.report)
    if run.json:
        run.document(hint_json(answer))
    else:
        run.show(hint_view(answer, only_hand))


def _hint_at_end(log: str, log_input: LogInput, effort: Effort, why: Card | None) -> Hint:
    last = deque(log_input.matches([log]), maxlen=1)
    if log_input.run.status == BAD_INPUT or not last:
        raise LogError(tr("there is no hint, because the log has an error"))
    return hint_in(last[0].rounds[-1], effort, log_input.panel, why)


def _answer_stream(run: Run, log_input: LogInput, effort: Effort) -> None:
    rules = log_input.rules.apply(None)
    warn_of_engine(rules, "ginreplay", run.report)
    warning = engine_info(rules).warning
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            answer = hint_at(read_position(line.decode("utf-8-sig", "replace"), rules), effort, log_input.panel)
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
