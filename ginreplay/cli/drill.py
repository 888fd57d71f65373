from typing import Annotated

from typer import Argument, BadParameter, Option

from ginreplay.analysis.review import Reviewer
from ginreplay.cli.options import ChosenEffort, ChosenThresholds, Reads, Running, saved
from ginreplay.cli.screen import in_letters, need_terminal, sit_at
from ginreplay.practice.drill import Drill, mistakes
from ginreplay.verdicts.leaks import Leak


def drill(
    run: Running,
    reading: Reads,
    thresholds: ChosenThresholds,
    effort: ChosenEffort,
    logs: Annotated[list[str] | None, Argument(metavar="LOG", help="Files or folders.", show_default=False)] = None,
    leak: Annotated[Leak | None, Option(metavar="NAME", help=f"Only mistakes of one kind: {', '.join(Leak)}.")] = None,
) -> None:
    """Try your own mistakes again, in other suits.

    The costliest come first, and one that you miss comes back. With no log, it takes all your saved games.

    \b
    Examples:
      ginreplay drill
      ginreplay drill sample_logs/full-match.txt --leak early-knock
    """
    need_terminal("drill", "'ginreplay review' prints the same mistakes")
    if "-" in (logs or ()):
        raise BadParameter("the keyboard is needed for your answers, so name a file, not -")
    reviewer = Reviewer(effort, thresholds)
    found = mistakes(reading.reviews(logs or saved(), reviewer), leak)
    if not found:
        kind = f" of the kind {leak}" * bool(leak)
        run.say(f"There is nothing to drill: no unassisted mistake{kind} was found.")
        return
    from ginreplay.views.table.drill import DrillTable, tally_words

    sitting = Drill(found)
    sit_at(DrillTable(sitting, reviewer, in_letters(run)), run, lambda: tally_words(sitting))
