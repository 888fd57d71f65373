"""Telling a log of two-player gin from one of the solo game."""

import re

from ginreplay.game.cards import Card
from ginreplay.game.melds import HAND_SIZE
from ginreplay.logs.cards import cards_in
from ginreplay.logs.lines import read_line, tidy
from ginreplay.logs.sentences import OPPONENT, two_players
from ginreplay.logs.words import fold

OPENING_LINES = 30  # A two-player log shows itself in its deal and its first turns.


def refuse_two_players(lines: list[str]) -> None:
    """Raise LogError if two hands are dealt from one deck, or two people move in turn."""
    last_hand: set[Card] = set()  # Until a move or an upcard shows that it was the only one.
    movers: list[str] = []
    player, has_hand = None, False
    for number, text in enumerate(lines[:OPENING_LINES], 1):
        line = read_line(text, player)
        kinds = {entry.kind for entry in line.entries}
        if "joker_deadwood" in kinds or ("hand" in kinds and movers):
            return
        player = next((name for kind, name, _ in line.entries if kind == "player" and isinstance(name, str)), player)
        has_hand = has_hand or bool(kinds & {"hand", "holding"})

        label, _, value = tidy(fold(text)).partition(":")
        cards = set() if kinds & {"holding", "gone"} else set(cards_in(value) or ())
        second_hand = len(cards) == len(last_hand) == HAND_SIZE and cards.isdisjoint(last_hand)
        opponents_hand = "hand" not in kinds and OPPONENT.match(label) and (cards or re.search("hand|手札", label))
        if kinds & {"turn", "round", "upcard"}:
            last_hand = set()
        elif cards:
            last_hand = cards

        if line.subject and line.subject not in movers[-1:]:
            movers.append(line.subject)
        take_turns = line.subject in movers[:-1] or (len(movers) > 1 and not has_hand)
        if second_hand or opponents_hand or OPPONENT.match(line.subject) or take_turns:
            raise two_players().at(number)
