"""A review in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from ginreplay.game.cards import Card
from ginreplay.language import sentences, tr, trn
from ginreplay.verdicts.findings import comments_among
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import severity_words, with_figure
from ginreplay.verdicts.reviews import Ledger, MatchReview, RoundReview
from ginreplay.views.hint import options_table
from ginreplay.views.model.decisions import decision_shown
from ginreplay.views.model.ledgers import full_ledger_words
from ginreplay.views.model.matches import match_shown
from ginreplay.views.model.rounds import round_shown
from ginreplay.views.model.shown import (
    ChanceShown,
    CommentShown,
    CostlyShown,
    DecisionShown,
    FlagShown,
    FoundShown,
    KnocksShown,
    LedgerShown,
    RoundShown,
)
from ginreplay.views.model.totals import Totals
from ginreplay.views.summary import heading_words
from ginreplay.views.terminal import SEVERITY_STYLES, hand_words, indented, labelled, table, text

COSTLIEST = 3
"""How many errors a review ends with."""
_CHART_WIDTH = 40  # Characters for a certain win.

_Row = tuple[str, str]


def match_view(match: MatchReview, every_move: bool = False) -> Iterator[RenderableType]:
    shown = match_shown(match)
    ledger = shown["ledger"] if len(match.rounds) > 1 else None  # A lone round shows its own.
    yield text(heading_words(match), "bold")
    yield text(sentences(tr("{label}.", label=shown["result"]), ledger["verdict"] if ledger else ""))
    yield text(tr("{label}.", label=shown["counts"]["words"]))
    if shown["engine"]:
        yield text(shown["engine"], "yellow")
    for round in match.rounds:
        yield ""
        yield round_view(round, every_move)
    # A chart needs more than one round.
    chart = shown["chances"] if len(shown["chances"]) > 2 and (shown["was_close"] or every_move) else None
    if ledger or chart:
        yield ""
        yield text(tr("The whole match"), "bold")
    if ledger:
        yield indented(labelled(_ledger_rows(ledger, match.ledger if every_move else None)))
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
        parts += ["", text(tr("Chances to knock"), "bold"), indented(_knocks_table(shown["knocks"]))]
    if rows := _round_rows(round, shown, every_move):
        parts += ["", labelled(rows)]
    return Group(text(shown["title"], "bold"), indented(Group(*parts)))


def totals_view(totals: Totals) -> Iterator[RenderableType]:
    def place(shown: CostlyShown | FoundShown) -> str:
        return f"{shown['source']} · {shown['place']}" if totals.matches > 1 else shown["place"]

    rows = []
    for rank, costly in enumerate(totals.costliest[:COSTLIEST], 1):
        rows.append((f"{rank}.", f"{place(costly)} · {costly['verdict']} ({severity_words(costly['grade']).lower()})"))
        rows.append(("", hand_words(map(Card, costly["hand"]))))
    if rows:
        yield text(tr("Costliest moves, gravest first"), "bold")
        yield indented(labelled(rows))
    if unflagged := totals.unflagged_words():
        yield text(unflagged, "bold")
    if totals.findings:
        found = [comment_row(each["comment"], f"{place(each)} · ") for each in totals.findings]
        if more := totals.finding_count - len(found):
            found.append(("", trn("{count} more is beside its turn.", "{count} more are beside their turns.", more)))
        yield text(tr("Advisors' findings"), "bold")
        yield indented(labelled(found))
    if rows and totals.matches > 1:
        yield text(tr("In all: {counts}.", counts=totals.counts))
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
        note = labelled([(tr("Note"), round.notes[turn])])
        views.append((turn, Group(text(tr("Turn {turn}", turn=turn), "bold"), indented(note))))
    yield from (view for _, view in sorted(views, key=lambda view: view[0]))


def _decision_view(decision: Decision, round: RoundReview) -> Group:
    shown = decision_shown(decision, round)
    title = Text.assemble(text(_place(decision), "bold"), " · ", verdict_text(decision, shown["verdict"]))
    return Group(title, indented(_details(decision, shown, [])))


def _repeat_view(worst: Decision, round: RoundReview, flag: FlagShown) -> Group:
    title = Text.assemble(text(flag["name"], "bold"), " · ", verdict_text(worst, flag["verdict"]))
    return Group(title, indented(_details(worst, decision_shown(worst, round), [(tr("Worst"), _place(worst))])))


def _details(decision: Decision, shown: DecisionShown, first_rows: list[_Row]) -> Group:
    evaluation, played = decision.evaluation, decision.evaluation.option(decision.played)
    rows = [
        *first_rows,
        (tr("Hand"), hand_words(decision.position.hand)),
        (tr("Played"), with_figure(shown["did"], evaluation, played)),
    ]
    if shown["better"]:
        label = tr("Better") if decision.fault else tr("Best")
        rows.append((label, with_figure(shown["better"], evaluation, evaluation.best)))
    if decision.reason:
        rows.append((tr("Why"), decision.reason.text))
    if shown["principle"]:
        rows.append((tr("Principle"), shown["principle"]))
    rows += map(comment_row, shown["comments"])
    rows += [(tr("Note"), note) for note in shown["notes"]]
    if played.rollout and evaluation.rolled_out:
        rolled_out = [option for option in evaluation.ranked if option.rollout]
        return Group(labelled(rows), options_table(evaluation, rolled_out))
    return Group(labelled(rows))


def verdict_text(decision: Decision, verdict: str) -> Text:
    """The severity is spelt out, so that colour is never needed."""
    if decision.assisted:
        verdict = tr("{verdict} (assisted)", verdict=verdict)
    if decision.fault:
        severity = severity_words(decision.severity).upper()
        return text(f"{severity}: {verdict}", f"bold {SEVERITY_STYLES[decision.severity]}")
    approximate = decision.evaluation.approximate and decision.evaluation.priced
    return text(tr("{verdict} (approximate)", verdict=verdict) if approximate else verdict, "green")


def _place(decision: Decision) -> str:
    if decision.line:
        return tr("Turn {turn}, line {line}", turn=decision.turn, line=decision.line)
    return tr("Turn {turn}", turn=decision.turn)


def comment_row(comment: CommentShown, place: str = "") -> _Row:
    return severity_words(comment["severity"]), f"{place}{comment['kind']}: {comment['message']} [{comment['advisor']}]"


def _round_rows(round: RoundReview, shown: RoundShown, every_move: bool) -> list[_Row]:
    rows = []
    if shown["knocks"] and (shown["knocks"]["notable"] or every_move):
        rows.append((tr("Knocks"), shown["knocks"]["summary"]))
    if shown["hindsight"]:
        rows.append((tr("Hindsight"), shown["hindsight"]))
    if shown["rival"]:
        rows.append((tr("Rival"), shown["rival"]["words"]))
    rows += map(comment_row, shown["comments"])
    if shown["chance"]:
        rows.append((tr("Match"), shown["chance"]))
    if shown["partial"]:
        rows.append((tr("Partial"), shown["partial"]))
    if shown["ledger"]:
        rows += _ledger_rows(shown["ledger"], round.ledger if every_move else None)
        if shown["draws"]:
            rows.append((tr("Draws"), shown["draws"]))
    return rows


def _ledger_rows(shown: LedgerShown, in_full: Ledger | None) -> list[_Row]:
    return [(tr("Ledger"), shown["line"]), *([(tr("In full"), full_ledger_words(in_full))] if in_full else [])]


def _knocks_table(knocks: KnocksShown) -> RenderableType:
    rows = table(*(f">{name}" for name in (tr("Turn"), tr("Deadwood"), tr("Knock"), tr("Wait"), tr("Undercut"))), "")
    for row in knocks["rows"]:
        rows.add_row(str(row["turn"]), str(row["deadwood"]), row["knock"], row["wait"], row["undercut"], row["mark"])
    return rows


def _chances_chart(chances: Sequence[ChanceShown]) -> RenderableType:
    rows = table("", ">" + tr("Score"), ">", tr("Chance to win the match"))
    for point in chances:
        rows.add_row(point["name"], point["score"], point["figure"], "━" * round(point["chance"] * _CHART_WIDTH))
    return rows
