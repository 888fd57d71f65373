"""A log reader, for an invented site that exports one event a line and numbers its cards.

Cards 0 to 12 are the spades from ace to king; hearts, diamonds and clubs follow. 52 is a joker. See example.gin.
"""

from collections.abc import Iterator

from ginreplay import Card, LogError, MoveRecord, Reader, RoundRecord, hookimpl

HEADER = "SOLOGIN 1"
DECK = [Card(rank + suit) for suit in "shdc" for rank in "A23456789TJQK"]
JOKER = len(DECK)
Event = tuple[int, list[str]]


class NumberedCards:
    name = "numbered-cards"

    def recognises(self, text: str) -> bool:
        return text.startswith(HEADER)

    def read(self, text: str) -> Iterator[RoundRecord | LogError]:
        rounds: list[list[Event]] = []
        for line, words in enumerate(map(str.split, text.splitlines()[1:]), start=2):
            if words and (words[0] == "DEAL" or not rounds):
                rounds.append([])
            if words:
                rounds[-1].append((line, words))
        for events in rounds:
            try:
                yield read_round(events)
            except LogError as error:
                yield error  # Yielded, not raised, so that one bad round does not cost the rest.


def read_round(events: list[Event]) -> RoundRecord:
    """The rules are not checked here: ginreplay replays the records, and reports an illegal move at its line."""
    (first_line, deal), *rest = events
    if deal[0] != "DEAL" or len(deal) != 12:
        raise LogError("a round starts with DEAL, ten cards and the upcard", first_line)
    *hand, upcard = (card(word, first_line) for word in deal[1:])
    moves, count = [], None
    for line, words in rest:
        match words:
            case ["UP"]:
                moves.append(MoveRecord(action="take", line=line))
            case ["IN", word]:
                moves.append(
                    MoveRecord(action="draw", card="joker" if word == str(JOKER) else card(word, line), line=line)
                )
            case ["OUT", word]:
                moves.append(MoveRecord(action="discard", card=card(word, line), line=line))
            case ["KNOCK", word] if word.isdecimal():
                moves.append(MoveRecord(action="knock", line=line))
                count = int(word)
            case _:
                raise LogError("not an event", line, mend="the events are UP, IN n, OUT n and KNOCK count")
    return RoundRecord(hand=tuple(hand), upcard=upcard, moves=tuple(moves), joker_deadwood=count, line=first_line)


def card(word: str, line: int) -> Card:
    if not word.isdecimal() or int(word) >= JOKER:
        raise LogError(f"{word!r} is not a card number", line, mend="cards run from 0 to 51")
    return DECK[int(word)]


@hookimpl
def ginreplay_readers() -> list[Reader]:
    return [NumberedCards()]
