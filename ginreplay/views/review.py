"""A review in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from ginreplay.verdicts.findings import Finding
from ginreplay.verdicts.judge import Decision
from ginreplay.verdicts.remarks import better_words, cost_words
from ginreplay.verdicts.reviews import Costly, MatchReview, RoundReview
from ginreplay.verdicts.words import percent, sentence
from ginreplay.views import summary
from ginreplay.views.hint import options_table
from ginreplay.views.terminal import GRADE_STYLES, hand_words, indented, labelled, table, text


def match_view(match: MatchReview, every_move: bool = False) -> Iterator[RenderableType]:
    yield text(summary.heading_words(match), "bold")
    ledger = match.ledger if len(match.rounds) > 1 else None
    yield text(f"{summary.score_words(match)}. {summary.luck_verdict(ledger, match.given_for_match) if ledger else ''}")
    for round in match.rounds:
        yield ""
        yield round_view(round, every_move)
    if ledger:
        yield from ("", text("The whole match", "bold"))
        yield indented(labelled([("Ledger", summary.ledger_words(ledger, match.given_for_match))]))
    yield ""


def round_view(round: RoundReview, every_move: bool = False) -> Group:
    parts: list[RenderableType] = []
    for decision in round.decisions:
        if every_move or not all(map(_is_knock_passed, decision.findings)):
            parts += ["", decision_view(decision)]
    if chances := [
        (each.turn, found) for each in round.decisions for found in each.findings if _is_knock_passed(found)
    ]:
        parts += ["", text("Other chances to knock", "bold"), indented(_knocks_table(chances))]
    rows = [_finding_row(finding) for finding in round.findings]
    if round.ledger:
        rows.append(("Ledger", summary.ledger_words(round.ledger, round.given_for_match)))
        rows += [("Draws", words)] if (words := summary.draws_words(round)) else []
    if rows:
        parts += ["", labelled(rows)]
    return Group(round_title(round), indented(Group(*parts)))


def round_title(round: RoundReview) -> Text:
    before = round.deal.score
    score = f" · score {before.plus(round.points)}" if before and round.points else ""
    return text(f"Round {round.number} · {summary.result_words(round)}{score}", "bold")


def decision_view(decision: Decision) -> Group:
    evaluation, played = decision.evaluation, decision.evaluation.option(decision.played)
    rows = [
        ("Hand", hand_words(decision.position.hand)),
        ("You", f"{summary.played_words(decision)} ({played.value:+.1f})"),
    ]
    if played.move != decision.best:
        rows.append(
            ("Better" if decision.fault else "Best", f"{better_words(decision)} ({evaluation.best.value:+.1f})")
        )
    if decision.reason:
        rows.append(("Why", decision.reason.text))
    rows += finding_notes(decision)
    details: list[RenderableType] = [labelled(rows)]
    if played.rollout and decision.evaluation.rolled_out:
        details.append(options_table(evaluation, [option for option in evaluation.options if option.rollout]))
    return Group(
        Text.assemble(
            text(_place(decision), "bold"), " · " if decision.fault else " · engine: ", verdict_text(decision)
        ),
        indented(Group(*details)),
    )


def finding_notes(decision: Decision) -> list[tuple[str, str]]:
    """The findings that the verdict and the table of knocks do not already show."""
    return [
        _finding_row(each) for each in decision.findings if not (_is_knock_passed(each) or is_verdict(each, decision))
    ]


def verdict_text(decision: Decision) -> Text:
    """The grade in words, so that colour is never needed."""
    signed = next((f" [{each.advisor}]" for each in decision.findings if is_verdict(each, decision)), "")
    assisted = " (assisted)" * decision.assisted
    if decision.fault:
        words = f"{decision.severity.upper()}: {fault_words(decision)}, cost {cost_words(decision)}{assisted}"
        return Text.assemble(text(words, f"bold {GRADE_STYLES[decision.severity]}"), text(signed, "dim"))
    return text(no_fault_words(decision) + " (approximate)" * decision.evaluation.approximate + assisted, "green")


def no_fault_words(decision: Decision) -> str:
    if decision.for_match:
        return f"right for the match, giving up {decision.loss:.1f} points"
    if decision.evaluation.too_close(decision.evaluation.option(decision.played)):
        return "too close to call"
    return "best" if decision.loss < 0.05 else f"fine, {decision.loss:.2f} behind the best"


def fault_words(decision: Decision) -> str:
    return {"discard": "bad discard", "upcard": "upcard misjudged"}.get(
        decision.fault or "", str(decision.fault).replace("-", " ")
    )


def totals_view(totals: summary.Totals) -> Iterator[RenderableType]:
    if totals.costliest:
        yield text("Costliest moves, gravest first", "bold")
        several = len({costly.source for costly in totals.costliest}) > 1 or len(totals.rounds) > 1
        yield indented(
            labelled((f"{rank}.", _costly_words(costly, several)) for rank, costly in enumerate(totals.costliest, 1))
        )
    elif totals.rounds:
        yield text("No move of yours was flagged.", "bold")
    yield from map(text, totals.lost_words())


def _costly_words(costly: Costly, with_source: bool) -> str:
    decision = costly.decision
    place = f"{costly.source}, round" if with_source else "Round"
    what = f"{fault_words(decision)}, {cost_words(decision)} ({decision.severity})"
    return f"{place} {costly.round}, turn {decision.turn}: {what}"


def _place(decision: Decision) -> str:
    return f"Turn {decision.turn}" + (f", line {decision.line}" if decision.line else "")


def _is_knock_passed(finding: Finding) -> bool:
    return (finding.advisor, finding.kind) == ("knock", "knock-passed")


def is_verdict(finding: Finding, decision: Decision) -> bool:
    return finding.kind == decision.fault and finding.advisor in ("discard", "knock", "upcard")


def _finding_row(finding: Finding) -> tuple[str, str]:
    if (finding.advisor, finding.kind) == ("knock", "hindsight-knock"):
        return "Hindsight", f"{finding.message} [knock]"
    return sentence(finding.severity), f"{finding.kind}: {finding.message} [{finding.advisor}]"


def _knocks_table(chances: list[tuple[int, Finding]]) -> RenderableType:
    for_match = any("knock_win_chance" in finding.data for _, finding in chances)
    knocks = table(">Turn", ">Deadwood", ">Knock", ">Wait", ">Undercut", *[">Match: knock", ">wait"] * for_match)
    for turn, finding in chances:
        figures = {name: value for name, value in finding.data.items() if isinstance(value, int | float)}
        knocks.add_row(
            str(turn),
            str(figures["deadwood"]),
            f"{figures['knock_value']:+.1f}",
            f"{figures['wait_value']:+.1f}",
            percent(figures["undercut_chance"]),
            *(f"{figures[name]:.1%}" for name in ("knock_win_chance", "wait_win_chance") if name in figures),
        )
    return knocks
