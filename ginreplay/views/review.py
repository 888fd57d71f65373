"""A review in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from ginreplay.verdicts.findings import comments_among
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import figure, verdict_words
from ginreplay.verdicts.reviews import MatchReview, RoundReview
from ginreplay.verdicts.words import sentence
from ginreplay.views.hint import options_table
from ginreplay.views.model.basics import comments_shown
from ginreplay.views.model.decisions import decision_shown
from ginreplay.views.model.matches import match_shown
from ginreplay.views.model.rounds import round_shown
from ginreplay.views.model.shown import ChanceShown, CommentShown, DecisionShown, FlagShown, KnocksShown, RoundShown
from ginreplay.views.model.totals import Totals
from ginreplay.views.terminal import GRADE_STYLES, hand_words, indented, labelled, table, text

COSTLIEST = 3
"""How many errors a review ends with."""
_CHART_WIDTH = 40  # Characters for a certain win.

Row = tuple[str, str]


def match_view(match: MatchReview, every_move: bool = False) -> Iterator[RenderableType]:
    shown = match_shown(match)
    ledger = shown["ledger"] if len(match.rounds) > 1 else None  # A lone round shows its own.
    yield text(shown["heading"], "bold")
    yield text(f"{shown['result']}. {ledger['verdict']}" if ledger else f"{shown['result']}.")
    yield text(f"{shown['counts']['words']}.")
    if shown["engine"]:
        yield text(shown["engine"], "yellow")
    for round in match.rounds:
        yield ""
        yield round_view(round, every_move)
    chart = shown["chances"] if len(shown["chances"]) > 2 else None  # One round draws no line.
    if ledger or chart:
        yield ""
        yield text("The whole match", "bold")
    if ledger:
        yield indented(labelled([("Ledger", ledger["line"])]))
    if shown["partial"]:
        yield indented(text(shown["partial"]))
    if chart:
        yield ""
        yield indented(_chances_chart(chart))
    yield ""


def round_view(round: RoundReview, every_move: bool = False) -> Group:
    shown = round_shown(round)
    parts: list[RenderableType] = []
    for view in _turn_views(round, [] if every_move else shown["flags"], every_move):
        parts += ["", view]
    if every_move and shown["knocks"]:
        parts += ["", text("Other chances to knock", "bold"), indented(_knocks_table(shown["knocks"]))]
    if rows := _round_rows(shown, every_move):
        parts += ["", labelled(rows)]
    return Group(text(shown["title"], "bold"), indented(Group(*parts)))


def round_title(round: RoundReview) -> Text:
    return text(round_shown(round)["title"], "bold")


def verdict_text(decision: Decision) -> Text:
    return _verdict_text(decision, sentence(verdict_words(decision)))


def finding_notes(decision: Decision) -> list[Row]:
    """The plugins' findings, each with its grade."""
    return list(map(_comment_row, comments_shown(decision.findings)))


def totals_view(totals: Totals) -> Iterator[RenderableType]:
    rows = []
    for rank, costly in enumerate(totals.costliest[:COSTLIEST], 1):
        place = f"{costly['source']} · {costly['place']}" if totals.matches > 1 else costly["place"]
        rows.append((f"{rank}.", f"{place} · {costly['verdict']} ({costly['grade']})"))
    if rows:
        yield text("Costliest moves, gravest first", "bold")
        yield indented(labelled(rows))
    elif totals.rounds:
        moves = "move that you made without advice" if totals.assisted else "move of yours"
        yield text(f"No {moves} was flagged.", "bold")
    if rows and totals.matches > 1:
        yield text(f"In all: {totals.counts}.")
    yield from map(text, totals.lost_words())


def _turn_views(round: RoundReview, flags: Sequence[FlagShown], every_move: bool) -> Iterator[RenderableType]:
    """The turns that have something to show, in order. A repeated error is shown once, at its worst."""
    repeats = {place: flag for flag in flags if len(flag["decisions"]) > 1 for place in flag["decisions"]}
    views: list[tuple[int, RenderableType]] = []
    for place, decision in enumerate(round.decisions):
        repeat = repeats.get(place)
        has_note = decision.turn in round.notes and decision.position.must_discard
        if repeat and place == repeat["worst"]:
            views.append((decision.turn, _repeat_view(decision, round, repeat)))
        elif every_move or has_note or comments_among(decision.findings) or (decision.fault and not repeat):
            views.append((decision.turn, _decision_view(decision, round)))
    graded = {decision.turn for decision in round.decisions if decision.position.must_discard}
    for turn in round.notes.keys() - graded:
        views.append((turn, Group(text(f"Turn {turn}", "bold"), indented(labelled([("Note", round.notes[turn])])))))
    yield from (view for _, view in sorted(views, key=lambda view: view[0]))


def _decision_view(decision: Decision, round: RoundReview) -> Group:
    shown = decision_shown(decision, round)
    title = Text.assemble(text(_place(decision), "bold"), " · ", _verdict_text(decision, shown["verdict"]))
    return Group(title, indented(_details(decision, shown, [])))


def _repeat_view(worst: Decision, round: RoundReview, flag: FlagShown) -> Group:
    title = Text.assemble(text(flag["name"], "bold"), " · ", _verdict_text(worst, flag["verdict"]))
    return Group(title, indented(_details(worst, decision_shown(worst, round), [("Worst", _place(worst))])))


def _details(decision: Decision, shown: DecisionShown, first_rows: list[Row]) -> Group:
    evaluation, played = decision.evaluation, decision.evaluation.option(decision.played)
    rows = [
        *first_rows,
        ("Hand", hand_words(decision.position.hand)),
        ("Played", f"{shown['did']} ({figure(evaluation, played)})"),
    ]
    if shown["better"]:
        rows.append(
            ("Better" if decision.fault else "Best", f"{shown['better']} ({figure(evaluation, evaluation.best)})")
        )
    if decision.reason:
        rows.append(("Why", decision.reason.text))
    if shown["principle"]:
        rows.append(("Principle", shown["principle"]))
    rows += map(_comment_row, shown["comments"])
    rows += [("Note", note) for note in shown["notes"]]
    if played.rollout and evaluation.rolled_out:
        rolled_out = [option for option in evaluation.ranked if option.rollout]
        return Group(labelled(rows), options_table(evaluation, rolled_out))
    return Group(labelled(rows))


def _verdict_text(decision: Decision, verdict: str) -> Text:
    """The grade is spelt out, so that colour is never needed."""
    if decision.assisted:
        verdict += " (assisted)"
    if decision.fault:
        return text(f"{decision.severity.upper()}: {verdict}", f"bold {GRADE_STYLES[decision.severity]}")
    return text(f"{verdict} (approximate)" if decision.evaluation.approximate else verdict, "green")


def _place(decision: Decision) -> str:
    return f"Turn {decision.turn}, line {decision.line}" if decision.line else f"Turn {decision.turn}"


def _comment_row(comment: CommentShown) -> Row:
    return sentence(comment["severity"]), f"{comment['kind']}: {comment['message']} [{comment['advisor']}]"


def _round_rows(shown: RoundShown, every_move: bool) -> list[Row]:
    rows = []
    if shown["knocks"] and not every_move:
        rows.append(("Knocks", shown["knocks"]["summary"]))
    if shown["hindsight"]:
        rows.append(("Hindsight", shown["hindsight"]))
    rows += map(_comment_row, shown["comments"])
    if shown["chance"]:
        rows.append(("Match", shown["chance"]))
    if shown["partial"]:
        rows.append(("Partial", shown["partial"]))
    if shown["ledger"]:
        rows.append(("Ledger", shown["ledger"]["line"]))
        if shown["draws"]:
            rows.append(("Draws", shown["draws"]))
    return rows


def _knocks_table(knocks: KnocksShown) -> RenderableType:
    rows = table(">Turn", ">Deadwood", ">Knock", ">Wait", ">Undercut")
    for row in knocks["rows"]:
        rows.add_row(str(row["turn"]), str(row["deadwood"]), row["knock"], row["wait"], row["undercut"])
    return rows


def _chances_chart(chances: Sequence[ChanceShown]) -> RenderableType:
    rows = table("", ">Score", ">Chance", "to win the match")
    for point in chances:
        rows.add_row(point["name"], point["score"], point["figure"], "━" * round(point["chance"] * _CHART_WIDTH))
    return rows
