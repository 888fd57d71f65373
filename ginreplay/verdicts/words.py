"""Small pieces of English that reasons, findings and views share."""

from collections.abc import Iterable

from ginreplay.game.moves import Option


def plural(count: int, noun: str) -> str:
    """`1 round`, `0 rounds`, `2 matches`."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('ch') else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def percent(chance: float) -> str:
    """Never rounds a real chance to a certainty."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def move_words(option: Option) -> str:
    """The move, with a knock that leaves no deadwood called gin."""
    gin = option.move.action == "knock" and option.deadwood == 0
    return str(option.move).replace("knock", "go gin") if gin else str(option.move)
