"""Rules and numbers, as they are typed in a log or on the command line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ginreplay.game.rules import PRESETS, Rules, RulesError, UnknownSettingError
from ginreplay.language import listed, template, tr
from ginreplay.logs.problems import QUOTED_WIDTH, LogError, quoted
from ginreplay.logs.words import fold

FORMAT = 2  # The newest, in which every log is written.
MOST_DIGITS = 40  # Enough for a 128-bit seed.

_RULES_MEND = template("write a preset, then any changes: 'two-jokers, knock_limit=10'")
PRESET = re.compile(  # two-jokers, 3 jokers, ジョーカー3枚
    r"(?:two|2|three|3)[\s_-]*jokers?\b(?!\s*=)"
    r"|(?:ジョーカー\s?[はが×x]?\s?[2二3三]枚?|(?:[2二3三]枚?の?|ツー|スリー)[\s・]?ジョーカー)(?:入り|あり)?(?:の?ルール)?"
)
_SETTING = re.compile(r"([^=:,;]{1,40}?)\s*[=:]\s*([^\s,;()]*)")  # knock_limit=10
_BETWEEN = re.compile(r"""(?:[\s,;、.()"'`-]|with\b|and\b)*""")  # , and
_NUMBER = re.compile(rf"([+-]?[0-9]{{1,{MOST_DIGITS}}})(?:[.,]0{{1,2}})?")  # 14.0


@dataclass(frozen=True, slots=True)
class RulesChoice:
    """What the command line says: `rules` replaces a log's whole Rules line, and `settings` apply last."""

    rules: Rules | None = None
    settings: Mapping[str, int | str] = field(default_factory=dict)

    def apply(self, written: Rules | None) -> Rules:
        """The rules in force, given those that the log names, if any."""
        return (self.rules or written or Rules()).changed(self.settings)


AS_WRITTEN = RulesChoice()


def parse_rules(text: str) -> Rules:
    """A preset and any changed settings, such as `two-jokers, knock_limit=10`."""
    folded = fold(text)
    name, at = Rules().name, _skip(folded, 0)
    if preset := PRESET.match(folded, at):
        name, at = "two-jokers" if re.search("two|[2二ツ]", preset[0]) else "three-jokers", preset.end()
    elif "=" not in (first := re.split("[,;]", folded)[0].strip()) and ":" not in first:
        message = tr(
            "there are no rules called {word}; the presets are {presets}", word=quoted(first), presets=listed(PRESETS)
        )
        raise LogError(message, mend=tr(_RULES_MEND), word=first)
    return PRESETS[name].changed(_settings(folded, at))


def parse_settings(settings: Iterable[str]) -> dict[str, int | str]:
    """Values of `--set`, such as `knock_limit=10`. Of two for one setting, the later holds."""
    return {name: value for text in settings for name, value in _settings(fold(text), 0).items()}


def parse_number(text: str, option: str = "") -> int:
    """A whole number, which a spreadsheet may have written as 14.0."""
    if found := _NUMBER.fullmatch(fold(text).strip(" \t.。!()[]")):
        return int(found[1])
    word = text.strip()
    if option:
        raise LogError(tr("{option} must be a whole number, not {word}", option=option, word=quoted(word)), word=word)
    raise LogError(tr("{word} is not a whole number", word=quoted(word)), word=word)


def check_format(number: int) -> None:
    """Refuse a log that this version cannot be sure to understand."""
    if number > FORMAT:
        message = tr(
            "this log is in format {number}, and this version of ginreplay reads only up to format {newest}",
            number=number,
            newest=FORMAT,
        )
        raise LogError(message, mend=tr("install a newer ginreplay"), word=str(number))
    if number < 1:
        raise LogError(
            tr("there is no format {number}", number=number),
            mend=tr("the formats are 1 to {newest}", newest=FORMAT),
            word=str(number),
        )


def _settings(folded: str, at: int) -> dict[str, int | str]:
    settings: dict[str, int | str] = {}
    while (at := _skip(folded, at)) < len(folded):
        found = _SETTING.match(folded, at)
        if not found:
            word = re.split("[,;]", folded[at:])[0]
            raise LogError(
                tr("{word} is not a setting with a value, such as knock_limit=10", word=quoted(word)), word=word
            )
        name, text = re.sub(r"[\s-]+", "_", found[1]), found[2].strip(".\"'`")
        value: int | str = int(number[1]) if (number := _NUMBER.fullmatch(text)) else text[:QUOTED_WIDTH]
        try:
            Rules().changed({name: value})
        except RulesError as error:
            word = found[1] if isinstance(error, UnknownSettingError) else text
            raise LogError(str(error), mend=tr("a setting reads like knock_limit=10"), word=word) from None
        if settings.setdefault(name, value) != value:
            raise LogError(tr("{name} is set twice", name=name), mend=tr("keep one value"), word=found[0])
        at = found.end()
    return settings


def _skip(folded: str, at: int) -> int:
    between = _BETWEEN.match(folded, at)
    return between.end() if between else at
