"""Dates, as people and spreadsheets write them."""

import datetime
import re
from contextlib import suppress

from ginreplay.language import either, tr
from ginreplay.logs.problems import LogError, quoted
from ginreplay.logs.words import fold

# Spelt out, because the calendar module follows the computer's language.
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_TIME = re.compile(r"(?:t|\bat )?\d{1,2}(?::\d\d|時).*|\(.\)|.曜日?")  # at 19:45
_REIWA = re.compile(r"令和 ?(\d{1,2})")  # 令和8年
_REIWA_ZERO = 2018
# Spreadsheets count days from here. Five digits from 36526 to 73050 are the years 2000 to 2099.
_DAY_ZERO, _SERIALS = datetime.date(1899, 12, 30), range(36526, 73051)
_LONGEST = 60  # Characters: a date with its weekday, time and zone is shorter.


def parse_date(text: str) -> datetime.date:
    """The date in the text. Raises LogError where it has no reading, or more than one."""
    readings = sorted(_readings(fold(text).strip())) if len(text) <= _LONGEST else []
    if len(readings) == 1:
        return readings[0]
    word = text.strip()
    if readings:
        dates = either(readings)
        raise LogError(
            tr("the date {word} could be {dates}", word=quoted(word), dates=dates),
            mend=tr("write the year first, in full"),
            word=word,
        )
    raise LogError(tr("{word} is not a date", word=quoted(word)), mend=tr("write it like 2026-12-20"), word=word)


def _readings(folded: str) -> set[datetime.date]:
    folded = _REIWA.sub(lambda year: str(_REIWA_ZERO + int(year[1])), _TIME.sub("", folded))
    numbers = re.findall(r"[0-9]+", folded)
    words = [word for word in re.findall("[a-z]+", folded) if word not in ("st", "nd", "rd", "th", "of", "the")]
    months = [_place(word, _MONTHS) for word in words if not _place(word, _WEEKDAYS)]
    candidates = []
    if len(months) == 1 and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        candidates = [(year, str(months[0]), day)]
    elif not months and len(numbers) == 3:
        first, second, third = numbers
        candidates = [(first, second, third)]
        if "年" not in folded:
            candidates += [(third, second, first), (third, first, second)]
    elif not months and re.fullmatch(r"[0-9]{8}", folded):
        candidates = [(folded[:4], folded[4:6], folded[6:])]
    elif re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", folded) and int(numbers[0]) in _SERIALS:
        return {_DAY_ZERO + datetime.timedelta(int(numbers[0]))}
    readings = set()
    for year, month, day in candidates:
        if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2:
            with suppress(ValueError):
                full_year = f"20{year}" if len(year) == 2 else year
                readings.add(datetime.date(int(full_year), int(month), int(day)))
    return readings


def _place(word: str, names: str) -> int:
    """Which of the names the word is, or shortens, counted from 1. It is 0 for none."""
    return next((place for place, name in enumerate(names.split(), 1) if len(word) > 2 and name.startswith(word)), 0)
