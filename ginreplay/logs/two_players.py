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
    dealt: set[Card] = set()
    movers: list[str] = []
    player, has_hand = None, False
    for number, text in enumerate(lines[:OPENING_LINES], 1):
        line = read_line(text, player)
        player = next((name for kind, name, _ in line.entries if kind == "player" and isinstance(name, str)), player)
        kinds = {entry.kind for entry in line.entries}
        if "joker_deadwood" in kinds or ("hand" in kinds and movers):
            return
        has_hand = has_hand or "hand" in kinds
        label, _, value = tidy(fold(text)).partition(":")
        hand = set(cards_in(value) or ())
        second_hand = len(hand) == len(dealt) == HAND_SIZE and hand.isdisjoint(dealt)
        opponents_hand = "hand" not in kinds and OPPONENT.match(label) and (hand or re.search("hand|手札", label))
        dealt = set() if kinds & {"turn", "round", "upcard"} else hand or dealt
        if line.subject and line.subject not in movers[-1:]:
            movers.append(line.subject)
        two_move = line.subject in movers[:-1] or (len(movers) > 1 and not has_hand)
        if second_hand or opponents_hand or OPPONENT.match(line.subject) or two_move:
            raise two_players().at(number)
