from typing import Annotated

from typer import Argument, BadParameter, Option

from ginreplay.cli.options import ChosenInput, ChosenReviewer, RunWithoutJson
from ginreplay.cli.screen import need_terminal, needs_ascii, run_table
from ginreplay.logs import RulesChoice
from ginreplay.store import played_games
from ginreplay.verdicts.leaks import Leak


def drill(
    run: RunWithoutJson,
    log_input: ChosenInput,
    reviewer: ChosenReviewer,
    logs: Annotated[list[str] | None, Argument(metavar="LOG", help="Files or folders.", show_default=False)] = None,
    leak: Annotated[Leak | None, Option(metavar="NAME", help=f"Only mistakes of one kind: {', '.join(Leak)}.")] = None,
    fresh: Annotated[
        int | None, Option(metavar="N", min=0, max=1000, help="Fresh puzzles in the sitting. Default: 3 to 10.")
    ] = None,
) -> None:
    """Try your own mistakes again, and fresh puzzles like them.

    The suits are changed. A position that you miss comes back soon, and one that you solve ever later. With no log, it
    takes all your saved games, and with no games it deals only puzzles.

    \b
    Examples:
      ginreplay drill
      ginreplay drill --leak dead-cards --fresh 20
      ginreplay drill sample_logs/full-match.txt --leak early-knock
    """
    need_terminal("drill", "'ginreplay review' prints the same mistakes")
    if "-" in (logs or ()):
        raise BadParameter("the keyboard is needed for your answers, so name a file, not -")
    from ginreplay.practice.drill import Drill, mistakes
    from ginreplay.views.drill import tally_words
    from ginreplay.views.table.drill import DrillTable

    found = mistakes(log_input.reviews(log_input.matches(logs or played_games()), reviewer))
    if logs and run.errors and not found:
        return  # A log that cannot be read is no request for puzzles.
    rules = None if log_input.rules == RulesChoice() else log_input.rules.apply(None)
    drill = Drill(found, reviewer, leak, rules=rules, fresh=fresh)
    if first := drill.question():
        run_table(DrillTable(drill, first, needs_ascii(run)), run, lambda: tally_words(drill))
    else:
        run.say(tally_words(drill))
