"""From the entries of a text or CSV log to its rounds: which line belongs to which round."""

from collections.abc import Iterable, Iterator

from ginreplay.game.rules import Rules, Score
from ginreplay.logs.drafts import Draft
from ginreplay.logs.lines import HOLDING_KINDS, NOT_UNDERSTOOD, Entry
from ginreplay.logs.problems import Level, LogError, NoLogError
from ginreplay.logs.records import RoundRecord
from ginreplay.logs.settings import FORMAT, check_format

MOST_SKIPPED = 10  # Warnings for the prose between two rounds. A longer text gets one more, for all the rest.

_HEADERS = ("player", "date", "rules", "seed")
_SCORES = ("score", "start_score", "final_score")


def no_round() -> NoLogError:
    return NoLogError("no round was found in it", mend="a round starts with 'Hand:' and ten cards, then 'Upcard:'")


def assemble(entries: Iterable[Entry]) -> Iterator[RoundRecord | LogError]:
    """Each round or its first error, and a warning for each line that is skipped between rounds."""
    before: Draft | None = None
    headers: dict[str, object] = {"player": None, "rules": Rules()}
    for draft in _drafts(entries):
        dealt = bool(draft.lines) or draft.played
        if not (before or dealt or any(entry.kind in ("format", "error") for entry in draft.heading)):
            raise no_round()
        # The lines between two rounds speak of both, so a round is finished only once the next has been read.
        notes = list(_share(before, draft, headers, dealt))
        if before:
            yield before.finish(last=not dealt)
        yield from notes
        for kind, number, line in draft.heading:
            if kind == "format" and isinstance(number, int):
                try:
                    check_format(number)
                except LogError as error:
                    raise error.at(line) from None
        before = draft


def _drafts(entries: Iterable[Entry]) -> Iterator[Draft]:
    """Each round with the entries above it. The last draft has no round: it holds what follows them all."""
    draft: Draft | None = None
    gap: list[Entry] = []
    asides: list[Entry] = []  # Warnings, which interrupt no round.
    announced, skipped = False, 0  # Whether the gap has a Round line, and how much prose.
    for entry in entries:
        kind, value, line = entry
        inside = draft is not None and not draft.over and not announced and not (gap and draft.played)
        closed = not draft or announced or (draft.over and (gap or "joker_deadwood" in draft.lines))
        if kind == "turn" and closed and not any(step.card for step in value.steps):
            kind, value = "unknown", LogError("this line is outside a round")  # A title such as "Gin".
        if kind == "warning":
            asides.append(entry)
        elif kind == "format" and draft and value in range(1, FORMAT + 1):
            continue
        elif kind in HOLDING_KINDS and draft and inside:
            if not draft.played:
                draft.heading += gap
                gap = []
            draft.restate(entry)
        elif kind == "holding":
            if draft:
                yield draft
            draft, asides = Draft(line, asides + [each for each in gap if each.kind not in HOLDING_KINDS]), []
            draft.join(entry)
            for earlier in gap:
                if earlier.kind in HOLDING_KINDS:
                    draft.restate(earlier)
            gap, announced, skipped = [], False, 0
        elif draft and ((kind in NOT_UNDERSTOOD and inside) or (kind == "error" and not announced)):
            draft.fail(value.at(line))
        elif kind in NOT_UNDERSTOOD:
            skipped += 1
            if skipped <= MOST_SKIPPED + 1:
                gap.append(Entry("warning", _skipped(kind, value, last=skipped > MOST_SKIPPED), line))
        elif kind == "joker_deadwood" and draft:
            draft.put(entry)
        elif kind in ("hand", "upcard", "turn", "joker_deadwood"):
            if not draft or announced or _deals_again(draft, kind):
                if draft:
                    yield draft
                draft, asides = Draft(line, asides), []
            if not draft.played:
                draft.heading += gap
            elif not draft.over:
                _interrupt(draft, gap)
            if not (draft.played and draft.over):
                gap, announced, skipped = [], False, 0
            if kind == "turn":
                draft.play(value, line)
            else:
                draft.put(entry)
        else:
            gap.append(entry)
            announced = announced or kind == "round"
    if draft:
        yield draft
    yield Draft(0, asides + gap)


def _deals_again(draft: Draft, kind: str) -> bool:
    if kind == "hand":
        return draft.played or "hand" in draft.lines
    return kind == "upcard" and draft.over


def _interrupt(draft: Draft, gap: list[Entry]) -> None:
    if gap:
        mend = "move it above the round's 'Hand:', or below its last turn"
        draft.fail(LogError("this line is in the middle of a round", gap[0].line, mend=mend))


def _skipped(kind: str, cause: LogError, last: bool) -> LogError:
    if last:
        return LogError("skipped, with any more text before the next round", level="warning")
    if kind == "mislabelled":
        return LogError(f"skipped: {cause.message}", mend=cause.mend, word=cause.word, level="warning")
    return LogError("skipped: this line is not part of a round", mend="start a note with #", level="warning")


def _share(before: Draft | None, after: Draft, headers: dict[str, object], dealt: bool) -> Iterator[LogError]:
    """Give each entry between two rounds to the round that it speaks of."""
    new_match = before is None
    ended = headers["rules"]
    assert isinstance(ended, Rules)
    for kind, value, line in after.heading:
        if kind in _SCORES or value is None or (kind == "format" and isinstance(value, int)):
            continue
        if kind in HOLDING_KINDS:
            mend = "it goes under 'Holding:', or between two turns"
            yield LogError("skipped: this line is outside a round", line, mend=mend, level="warning")
        elif isinstance(value, LogError):
            # A game can be reviewed without its date or its seed.
            level: Level = "error" if kind in ("rules", "player", "error") else "warning"
            yield value.at(line, level=level, field=kind * (kind in _HEADERS))
        elif dealt:
            name = "number" if kind == "round" else kind
            after.fields[name], after.lines[name] = value, line
            new_match = new_match or (kind == "round" and value == 1) or headers.get(kind, value) != value
            if kind in ("player", "rules"):
                headers[kind] = value
        elif kind != "round" and headers.get(kind) != value:
            mend = "headers go above the rounds that they describe"
            yield LogError("no round follows this header", line, mend=mend, level="warning")
    yield from _share_scores(before, after, new_match, ended, dealt)


def _share_scores(before: Draft | None, after: Draft, new_match: bool, ended: Rules, dealt: bool) -> Iterator[LogError]:
    """A score checks the round before it, or starts the match after it."""
    headed = False  # Whether the next round's heading has begun.
    for kind, score, line in after.heading:
        headed = headed or kind in ("round", *_HEADERS)
        if kind not in _SCORES:
            continue
        check = before.fields.get("score") if before else None
        if kind != "score" or not before:
            starts = kind == "start_score" or not before
        elif score == Score(0, 0) and dealt:
            # After a knock with no count, 0-0 could also be a tie, but only a round number would show that.
            unclear = after.fields.get("number") is None and "joker_deadwood" not in before.fields
            starts = new_match or unclear or check not in (None, score)
        elif new_match:
            starts = headed or check not in (None, score)
        else:
            starts = check not in (None, score) and (score == Score(0, 0) or ended.winner(check) is not None)
        name = "start_score" if starts else "score"
        owner = after if starts or not before else before
        if isinstance(score, LogError):
            yield score.at(line, field=name)
            continue
        if owner.fields.get(name, score) != score:
            message = f"the score is {score} here, but {owner.fields[name]} on line {owner.lines[name]}"
            yield LogError(message, line, mend=f"play goes on from {score}", level="warning")
        if dealt or not starts:
            owner.fields[name], owner.lines[name] = score, line
