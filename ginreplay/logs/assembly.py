"""From the entries of a text or CSV log to its rounds: which line belongs to which round."""

from collections.abc import Iterable, Iterator
from typing import Any

from ginreplay.game.rules import Rules
from ginreplay.language import tr
from ginreplay.logs.drafts import RoundDraft
from ginreplay.logs.grammar import ParsedTurn
from ginreplay.logs.labels import HOLDING_KINDS, SCORE_KINDS, Entry
from ginreplay.logs.lines import NOT_UNDERSTOOD
from ginreplay.logs.problems import Level, LogError, NoLogError
from ginreplay.logs.records import HEADERS, Heading, RoundRecord
from ginreplay.logs.scores import START
from ginreplay.logs.settings import FORMAT, check_format

MOST_SKIPPED = 10  # Warnings for the prose between two rounds. A longer text gets one more, for all the rest.


def no_round() -> NoLogError:
    return NoLogError(
        tr("no round was found in it"), mend=tr("a round starts with 'Hand:' and ten cards, then 'Upcard:'")
    )


def assemble(entries: Iterable[Entry], upcoming: RoundDraft | None = None) -> Iterator[RoundRecord | LogError]:
    """Each round or its first error, and a warning for each line that is skipped between rounds.

    If the log is still being written, `upcoming` is filled with what it says of the next round.
    """
    before: RoundDraft | None = None
    headers: dict[str, Any] = {"player": None, "rules": Rules()}
    last_turn_number = 0
    for draft in _RoundSplitter().drafts(entries, upcoming):
        dealt = bool(draft.lines) or draft.played
        if draft is upcoming:
            dealt = dealt or not before or any(entry.kind in ("round", *HEADERS) for entry in draft.heading)
        if not (before or dealt or any(entry.kind in ("format", "error") for entry in draft.heading)):
            raise no_round()
        # The lines between two rounds may be about either, so a round is finished only once the next has been read.
        problems = list(_assign_heading(before, draft, headers, dealt))
        if before:
            yield before.finish(last=not (dealt or upcoming))
            yield from before.warnings
            if misnumbered := before.numbering.warning(last_turn_number):
                yield misnumbered
            last_turn_number = before.numbering.last
        yield from problems
        _check_formats(draft.heading)
        before = draft


def _check_formats(heading: list[Entry]) -> None:
    for kind, number, line in heading:
        if kind == "format" and isinstance(number, int):
            try:
                check_format(number)
            except LogError as error:
                raise error.at(line) from None


class _RoundSplitter:
    """Gives each entry to the round that is being read, or keeps it for the heading of the next."""

    def __init__(self) -> None:
        self._draft: RoundDraft | None = None
        self._gap: list[Entry] = []  # What has come since the round's last line.
        self._warnings: list[Entry] = []  # These interrupt no round, so they are kept out of the gap.
        self._announced = False  # Whether the gap has a Round line.
        self._skipped = 0  # Lines of prose in the gap.

    def drafts(self, entries: Iterable[Entry], upcoming: RoundDraft | None) -> Iterator[RoundDraft]:
        """Each round with the entries above it. The last draft has no round: it holds what follows them all."""
        for entry in entries:
            before = self._draft
            self._take(entry)
            if before and before is not self._draft:
                yield before
        last, draft = upcoming or RoundDraft(0, []), self._draft
        if upcoming and draft and draft.fields.keys() == {"hand"} and not (draft.played or draft.error):
            last.heading, last.fields, last.lines = draft.heading, draft.fields, draft.lines
        elif draft:
            yield draft
        last.heading += self._warnings + self._gap
        yield last

    @property
    def _open_round(self) -> RoundDraft | None:
        """The round that a line here would be inside of."""
        draft = self._draft
        if not draft or draft.over or self._announced or (self._gap and draft.played):
            return None
        return draft

    def _take(self, entry: Entry) -> None:
        kind, value, line = entry
        draft = self._draft
        if kind == "turn":
            self._take_turn(value, line)
        elif kind == "warning":
            self._warnings.append(entry)
        elif kind in NOT_UNDERSTOOD:
            self._take_prose(entry)
        elif kind == "error" and draft and not self._announced:
            draft.fail(value.at(line))
        elif kind == "format" and draft and value in range(1, FORMAT + 1):
            pass
        elif kind in HOLDING_KINDS and self._open_round:
            self._round_for(entry).restate(entry)
        elif kind == "holding":
            self._join(entry)
        elif kind == "joker_deadwood" and draft:
            draft.put(entry)
        elif kind in ("hand", "upcard", "joker_deadwood"):
            self._round_for(entry).put(entry)
        elif kind in ("result", "marks") and (not draft or self._announced):
            pass  # A table has them in a row that deals no round, such as a row of totals.
        elif kind == "result" and draft:
            draft.end(value, line)
        elif kind == "marks" and draft:
            draft.mark(value)
        else:
            self._gap.append(entry)
            self._announced = self._announced or kind == "round"

    def _take_turn(self, turn: ParsedTurn, line: int) -> None:
        draft = self._draft
        closed = not draft or self._announced or (draft.over and (self._gap or "joker_deadwood" in draft.lines))
        if closed and not any(step.card for step in turn.steps):  # A title such as "Gin".
            self._take_prose(Entry("unknown", LogError(tr("this line is outside a round")), line))
        else:
            self._round_for(Entry("turn", turn, line)).play(turn, line)

    def _take_prose(self, entry: Entry) -> None:
        if draft := self._open_round:
            draft.fail(entry.value.at(entry.line))
            return
        self._skipped += 1
        if self._skipped <= MOST_SKIPPED + 1:
            warning = _skipped(entry.kind, entry.value, last=self._skipped > MOST_SKIPPED)
            self._gap.append(Entry("warning", warning, entry.line))

    def _join(self, holding: Entry) -> None:
        above = [entry for entry in self._gap if entry.kind in HOLDING_KINDS]
        self._gap = [entry for entry in self._gap if entry.kind not in HOLDING_KINDS]
        draft = self._round_for(holding)
        draft.join(holding)
        for entry in above:
            draft.restate(entry)

    def _round_for(self, entry: Entry) -> RoundDraft:
        """The round that a deal or a move belongs to, which may be a new one. The gap above it is closed."""
        draft = self._draft
        if not draft or self._starts_round(draft, entry.kind):
            held = draft.held if draft else frozenset()
            draft = self._draft = RoundDraft(entry.line, self._warnings, held_before=held)
            self._warnings = []
        if not draft.played:
            draft.heading += self._gap
        elif draft.over:
            return draft
        elif self._gap:
            mend = tr("move it above the round's 'Hand:', or below its last turn")
            draft.fail(LogError(tr("this line is in the middle of a round"), self._gap[0].line, mend=mend))
        self._gap, self._announced, self._skipped = [], False, 0
        return draft

    def _starts_round(self, draft: RoundDraft, kind: str) -> bool:
        if self._announced:
            return True
        if kind == "hand":
            return draft.played or "hand" in draft.lines
        if kind == "holding":
            return not self._open_round
        return kind == "upcard" and draft.over


def _skipped(kind: str, cause: LogError, last: bool) -> LogError:
    if last:
        return LogError(tr("skipped, with any more text before the next round"), level="warning")
    if kind == "mislabelled":
        return LogError(tr("skipped: {cause}", cause=cause.message), mend=cause.mend, word=cause.word, level="warning")
    return LogError(tr("skipped: this line is not part of a round"), mend=tr("start a note with #"), level="warning")


def _assign_heading(
    before: RoundDraft | None, after: RoundDraft, headers: dict[str, Any], dealt: bool
) -> Iterator[LogError]:
    """Give each entry between two rounds to the round that it is about."""
    player, rules = headers["player"], headers["rules"]
    for kind, value, line in after.heading:
        if kind in SCORE_KINDS or (kind == "format" and isinstance(value, int)):
            continue
        if kind in HOLDING_KINDS:
            mend = tr("it goes under 'Holding:', or between two turns")
            yield LogError(tr("skipped: this line is outside a round"), line, mend=mend, level="warning")
        elif isinstance(value, LogError):
            # A game can be reviewed without its date or its seed.
            level: Level = "error" if kind in ("rules", "player", "error") else "warning"
            yield value.at(line, level=level, field=kind if kind in HEADERS else "")
        else:
            if not dealt and kind != "round" and headers.get(kind) != value:
                mend = tr("headers go above the rounds that they describe")
                yield LogError(tr("no round follows this header"), line, mend=mend, level="warning")
            name = "number" if kind == "round" else kind
            if value is not None or name not in after.fields:
                after.fields[name], after.lines[name] = value, line
            if kind in ("player", "rules"):
                headers[kind] = value
    new_match = not before or Heading.model_construct(**after.fields).marks_new_match(player, rules)
    yield from _assign_scores(before, after, new_match, rules, dealt)


def _assign_scores(
    before: RoundDraft | None, after: RoundDraft, new_match: bool, rules: Rules, dealt: bool
) -> Iterator[LogError]:
    """A score checks the round before it, or starts the match after it."""
    headed = False  # Whether the next round's heading has begun.
    for kind, score, line in after.heading:
        headed = headed or kind in ("round", *HEADERS)
        if kind not in SCORE_KINDS:
            continue
        check = before.fields.get("score") if before else None
        differs = check not in (None, score)
        if kind == "final_score" and not before:
            mend = tr("a final score goes under the last round, and 'Score:' above the first is where the match starts")
            yield LogError(tr("skipped: no round comes before this score"), line, mend=mend, level="warning")
            continue
        if kind != "score" or not before:
            starts = kind == "start_score" or not before
        elif score == START and dealt:
            # After a knock with no count, 0-0 could also be a tie, but only a round number would show that.
            unclear = after.fields.get("number") is None and "joker_deadwood" not in before.fields
            starts = new_match or unclear or differs
        elif new_match:
            starts = headed or differs
        else:
            starts = differs and (score == START or rules.winner(check) is not None)
        name = "start_score" if starts else "score"
        owner = after if starts or not before else before
        if isinstance(score, LogError):
            yield score.at(line, field=name)
            continue
        if owner.fields.get(name, score) != score:
            message = tr(
                "the score is {score} here, but {earlier} on line {line}",
                score=score,
                earlier=owner.fields[name],
                line=owner.lines[name],
            )
            yield LogError(message, line, mend=tr("play goes on from {score}", score=score), level="warning")
        owner.fields[name], owner.lines[name] = score, line
