"""Bringing games in among the saved ones, so that each is there once, and no move or note is lost.

Two copies of a game are compared by their states. If one copy's states lead on from the other's, it is the later.
If they part, both devices changed the game, and both versions are kept.
"""

import time
from collections import defaultdict
from collections.abc import Collection
from itertools import takewhile
from typing import Literal, NamedTuple

from ginreplay.store.games import SavedGame, Store
from ginreplay.store.info import GameInfo, fingerprint
from ginreplay.store.names import is_generated, new_name, original_name

Outcome = Literal[
    "added",
    "updated",
    "known",
    "both kept",
    "earlier set aside",
    "deleted",
    "restored",
    "still deleted",
    "changed but deleted",
]
_MARKS = ("own", "daily", "second_try", "last_round", "repeats")  # A copy that came as a single log lacks these.


class Merged(NamedTuple):
    game: SavedGame
    outcome: Outcome


class Merger:
    """One import. `arriving` are the ids of all its games, so that none of those is taken for a copy of another."""

    def __init__(self, store: Store, arriving: Collection[str] = ()) -> None:
        self._store = store
        self._by_id: defaultdict[str, list[SavedGame]] = defaultdict(list)
        self._by_state: defaultdict[str, list[SavedGame]] = defaultdict(list)
        for game in store.games:
            self._by_id[game.info.id].append(game)
            for state in set(game.info.states) if game.info.id not in arriving else ():
                self._by_state[state].append(game)

    def exported(self, name: str, info: GameInfo, data: bytes | None) -> Merged:
        """A game from an export. One that was erased there has no log."""
        versions = self._versions(info)
        for game in versions:
            if (states := _joined(game.info.states, info.states)) is not None:
                return self._combine(game, info, data, states)
        # The first releases kept no states, so two devices may have none in common.
        for game in versions:
            pair = game.info, info
            strangers = set(game.info.states).isdisjoint(info.states)
            if strangers and any(each.origin == "found" and len(each.states) == 1 for each in pair):
                if data is None:
                    return self._combine(game, info, None, game.info.states)
                return self._by_clock(game, info, data)
        game = self._add(name, info, data)
        if info.deleted:
            return Merged(game, "still deleted")
        return Merged(game, "both kept" if any(each.has_log for each in versions) else "added")

    def of_layout_1(self, name: str, data: bytes, changed: float) -> Merged:
        """A game from an export that tells only when it last changed."""
        info = GameInfo.new(name, data, "found", changed).but(backed_up=fingerprint(data))
        if not (versions := self._versions(info)):
            return Merged(self._add(name, info, data), "added")
        game = next((game for game in versions if info.state in game.info.states), versions[0])
        return self._by_clock(game, info, data)

    def opened(self, name: str, data: bytes, modified: float | None = None) -> Merged:
        """A log by itself, which may be a downloaded copy of a saved game. A pasted one has no name."""
        name = original_name(name) if name else new_name("pasted")
        info = GameInfo.new(name, data, "opened", time.time())
        info = info.but(changed=modified or info.changed)
        # Each log that is kept beside another takes the next id, or an import would take it for a state of that one.
        versions, free_id = [], info.id
        while same_id := self._by_id[free_id]:
            versions += same_id
            free_id = fingerprint(free_id.encode())
        versions = [game for game in (*versions, *self._by_state[info.state]) if game.has_log]
        versions.sort(key=lambda game: (game.info.deleted, game.info.state != info.state))
        if game := next((game for game in versions if info.state in game.info.states), None):
            outcome: Outcome = "known"
        elif game := next((game for game in versions if is_generated(name) and not game.info.own), None):
            # Two downloads of one game from another device.
            outcome = self._by_clock(game, info.but(id=game.info.id), data).outcome
        elif game := next((game for game in versions if _holds(data, game.path.read_bytes())), None):
            self._store.update(game, game.info.after_change(data), data)
            outcome = "updated"
        elif game := next((game for game in versions if _holds(game.path.read_bytes(), data)), None):
            outcome = "known"
        else:
            game, outcome = self._add(name, info.but(id=free_id), data), "both kept" if versions else "added"
            self._by_state[info.state].append(game)
        if game.info.deleted:  # The player asked for this very game.
            self._store.set_deleted(game, False)
            outcome = "restored"
        return Merged(game, outcome)

    def _versions(self, info: GameInfo) -> list[SavedGame]:
        """The saved games that are this game: by its id, or else because one began as a copy of the other's log."""
        versions = self._by_id[info.id]
        if not versions:
            related = dict.fromkeys(game for state in info.states for game in self._by_state.get(state, ()))
            versions = [game for game in related if _is_copy(game.info, info) or _is_copy(info, game.info)]
        # An earlier state fits several versions. If it was deleted, prefer a version that has been deleted as often.
        return sorted(
            versions, key=lambda game: (game.info.deletions < info.deletions, not game.has_log, game.info.deleted)
        )

    def _by_clock(self, game: SavedGame, info: GameInfo, data: bytes) -> Merged:
        """The later change wins. The other version goes among the deleted games, if it has anything of its own."""
        here = game.info
        if info.state == here.state:
            return self._combine(game, info, data, here.states)
        data_here = game.path.read_bytes() if game.has_log else b""
        if (info.changed, len(data), info.state) > (here.changed, len(data_here), here.state):
            set_aside = self._set_aside(game, here, data_here, data)
            merged = self._combine(game, info, data, here.states + info.states)
        else:
            is_new = game.has_log and info.state not in here.states
            set_aside = is_new and self._set_aside(game, info, data, data_here)
            merged = self._combine(game, info, data, here.states)
        return Merged(game, "earlier set aside") if set_aside else merged

    def _set_aside(self, game: SavedGame, info: GameInfo, data: bytes, later: bytes) -> bool:
        id = fingerprint(f"{info.id} {info.state}".encode())
        if _holds(later, data) or self._by_id[id]:
            return False
        self._add(game.path.name, info.but(id=id, origin="made", states=(info.state,), deletions=1), data)
        return True

    def _combine(self, game: SavedGame, info: GameInfo, data: bytes | None, states: tuple[str, ...]) -> Merged:
        """Leave the game in the last of these states that has a log, and deleted or not as was last decided."""
        here = game.info
        deletions = max(here.deletions, info.deletions)
        is_later = states[-1] != here.state
        comes_back = not game.has_log and deletions % 2 == 0
        if data is None or (comes_back and states[-1] != info.state):
            states = info.states if data else here.states
        takes_log = data is not None and (is_later or comes_back)
        combined = (info if takes_log else here).but(
            states=states,
            deletions=deletions,
            **{mark: getattr(here, mark) or getattr(info, mark) for mark in _MARKS},
            played=max((each.own, each.played) for each in (here, info))[1],
            changed=max(here.changed, info.changed),
            backed_up=info.state if states[-1] == info.backed_up else here.backed_up,
        )
        if combined != here or takes_log:
            self._store.update(game, combined, data if takes_log else None)

        if not combined.deleted:
            if data is not None and (comes_back or here.deleted):
                return Merged(game, "restored")
            return Merged(game, "updated" if takes_log else "known")
        if game.has_log and not here.deleted:
            return Merged(game, "deleted")
        return Merged(game, "changed but deleted" if takes_log and not info.deleted else "still deleted")

    def _add(self, name: str, info: GameInfo, data: bytes | None) -> SavedGame:
        game = self._store.add(name, info, data)
        self._by_id[info.id].append(game)
        return game


def _joined(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...] | None:
    """The one history that both are a part of, or None if they part. A copy's history starts in the middle."""
    for first, second in (ours, theirs), (theirs, ours):
        if second[0] in first:
            start = first.index(second[0])
            shared = min(len(first) - start, len(second))
            if first[start : start + shared] == second[:shared]:
                return first + second[shared:]
    # A game that was brought up to date from a single log lacks the states in between.
    for full, gapped in (ours, theirs), (theirs, ours):
        places = [full.index(state) for state in takewhile(full.__contains__, gapped)]
        if places and places == sorted(set(places)) and (len(places) == len(gapped) or places[-1] == len(full) - 1):
            return full + gapped[len(places) :]
    return None


def _is_copy(copy: GameInfo, original: GameInfo) -> bool:
    """Two plays of one seed can have the same log, so a found one is no copy."""
    could_be = copy.origin == "opened" or (copy.origin == "found" and copy.kind != "play")
    return could_be and copy.states[0] in original.states


def _holds(later: bytes, earlier: bytes) -> bool:
    """Whether the later log only adds to the earlier: more lines, or more words at the end of a line."""
    old, new = ([line.split() for line in data.strip().splitlines()] for data in (earlier, later))
    return len(old) <= len(new) and all(words == more[: len(words)] for words, more in zip(old, new, strict=False))
