"""The one editor of text logs. Given a log's records before and after a change, it rewrites the lines that differ."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from ginreplay.language import tr
from ginreplay.logs.files import LINE_END
from ginreplay.logs.lines import read_line, split_note
from ginreplay.logs.markdown import with_cell
from ginreplay.logs.problems import LogError
from ginreplay.logs.records import Heading
from ginreplay.logs.text_log import LineReader
from ginreplay.logs.text_writer import MOVE, Statement, continues_turn, statement_lines, statements
from ginreplay.logs.words import fold

_LINE = re.compile(rf".*?(?:{LINE_END.pattern})|.+", re.DOTALL)
_AFTER_THE_DEAL = (MOVE, "joker_deadwood", "score")
_PLAYS = ("turn", "marks", "result")


def lines_of(text: str) -> list[str]:
    """The lines as the reader numbers them, each with its ending."""
    return _LINE.findall(text)


def appended(lines: Sequence[str], *more: str) -> list[str]:
    return [*lines[:-1], *lines_of(_joined("".join(lines[-1:]), more, _newline(lines)))]


def edited(lines: Sequence[str], old: Sequence[Heading], new: Sequence[Heading], player: str | None) -> list[str]:
    """The lines, changed to say `new` in place of `old`, the last records on them. Raises LogError.

    Each field and move of `new` goes on the line that it names. With none, it goes beside its neighbours.
    """
    end = len(lines) + 1
    before, after = _by_line(old, end), _by_line(new, end)
    editor = _Editor(lines, before, player)
    for number in sorted(before):
        editor.change(number, after[number])
    first = min(before, default=end)
    rest = lines_of("".join(editor.lines[first - 1 :]))
    return appended([*lines[: first - 1], *rest], *statement_lines(after[end]))


def _by_line(records: Sequence[Heading], end: int) -> dict[int, list[Statement]]:
    """The statements that go on each line. Those for line `end` are to be appended."""
    said = [statement for record in records for statement in statements(record)]
    by_line: dict[int, list[Statement]] = defaultdict(list)
    number = end
    for index, statement in enumerate(said):
        below = next((min(later.line, end) for later in said[index:] if later.line), end)
        goes_on_last_line = number == end - 1 and continues_turn(said[index - 1], statement)
        if below == end:
            number = number if goes_on_last_line else end
        elif statement.line or statement.label not in _AFTER_THE_DEAL:
            number = below
        by_line[number].append(statement._replace(line=None))
    return by_line


class _Editor:
    """Changes lines in order, from the top. Each keeps its place in `lines`, though it may become several or none."""

    def __init__(self, lines: Sequence[str], stated: dict[int, list[Statement]], player: str | None) -> None:
        self.lines, self._stated, self._player = list(lines), stated, fold(player or "")
        self._newline = _newline(lines)
        self._columns: dict[int, list[str]] = {}  # Of each row of a table.
        self._turn_lines: set[int] = set()
        # Each stated line, with those that only add to it: the rest of a hand, "pass", or "discard it".
        self._own = {number: [number] for number in stated}
        self._spelt_out: set[int] = set()  # Rows that must become plain lines, since one above them has.
        reader, above = LineReader(player), min(stated, default=len(lines) + 1)
        for number, line in enumerate(lines[above - 1 :], above):
            goes_on = reader.continues(text := _without_ending(line))
            if any(entry.kind in _PLAYS for entry in reader.entries(text)):
                self._turn_lines.add(number)
            self._columns[number] = reader.columns
            if number in stated:
                above = number
            elif goes_on or number in self._turn_lines:
                self._own[above if goes_on else self._turn_line_for(number, above)].append(number)

    def change(self, number: int, new: list[Statement]) -> None:
        old, own, spelt_out = self._stated[number], sorted(self._own[number]), number in self._spelt_out
        if old == new and not spelt_out:
            return
        if not spelt_out and _only_the_note_differs(old, new):
            for other in self._turn_lines.intersection(own):
                self._set_note(other, new[-1].value.note if other == number else "")
            return
        self._end_table(number)
        as_written = [_without_ending(self.lines[other - 1]) for other in own] == statement_lines(old)
        start = next((start for start in range(len(new)) if new[start : start + len(old)] == old), None)
        if start is None or as_written or spelt_out:
            for other in own:
                self._replace(other, statement_lines(new) if other == number else [])
        else:  # The player's own spelling stays, with the new lines around it.
            first, last = own[0] - 1, own[-1] - 1
            self.lines[first] = _joined("", statement_lines(new[:start]), self._newline) + self.lines[first]
            self.lines[last] = _joined(self.lines[last], statement_lines(new[start + len(old) :]), self._newline)

    def _turn_line_for(self, number: int, above: int) -> int:
        """For a line with no move, such as `pass`, the line of its turn. Under the deal, that is the first turn."""
        below = min((later for later in self._stated if later > number), default=above)
        return below if self._stated[above][-1].label != MOVE and self._stated[below][0].label == MOVE else above

    def _replace(self, number: int, lines: list[str]) -> None:
        """A comment stays. A note on a turn is among the turn's moves already."""
        comment = read_line(_without_ending(self.lines[number - 1]), self._player).note
        if comment and number not in self._turn_lines:
            lines = [*lines, f"# {comment}"]
        self.lines[number - 1] = _joined("", lines, self._newline)

    def _set_note(self, number: int, note: str) -> None:
        line = self.lines[number - 1]
        text = _without_ending(line)
        if not (columns := self._columns[number]):
            words, old_note = split_note(text, self._player)
            noted = f"{words.rstrip()}  # {note}" if note else words.rstrip() if old_note else text
        elif "notes" in columns:
            noted = with_cell(text, columns.index("notes"), note)
        else:
            raise LogError(tr("this table has no room for a note"), mend=tr("give it a column called notes"))
        self.lines[number - 1] = noted + line[len(text) :]

    def _end_table(self, number: int) -> None:
        """A plain line ends a table, so the rows below it must become plain lines too."""
        rows = list(takewhile(self._columns.get, range(number, len(self.lines) + 1)))
        if number < max(self._stated) and "" in self._columns[number]:
            raise LogError(tr("this table has a column that would be lost"), mend=tr("change the row in an editor"))
        self._spelt_out.update(rows[1:])


def _only_the_note_differs(old: list[Statement], new: list[Statement]) -> bool:
    """Whether both are the same moves, with any note at the end of the line, where it can be written."""
    if any(statement.label != MOVE for statement in old + new) or any(each.value.note for each in new[:-1]):
        return False
    return [each.value.changed(note="") for each in old] == [each.value.changed(note="") for each in new]


def _newline(lines: Sequence[str]) -> str:
    return "\r\n" if lines and lines[0].endswith("\r\n") else "\n"


def _without_ending(line: str) -> str:
    return LINE_END.split(line, maxsplit=1)[0]


def _joined(text: str, more: Sequence[str], newline: str) -> str:
    if more and text and not LINE_END.match(text[-1]):
        text += newline
    return text + "".join(line + newline for line in more)
