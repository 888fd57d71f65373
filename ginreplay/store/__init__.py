"""The player's saved games: which game a log is, their order, deleting them, and merging two devices' games."""

from ginreplay.store.games import (
    SavedGame,
    Store,
    all_games,
    find,
    game_of_day,
    is_deleted,
    mark,
    own_games,
    played_games,
    saved_games,
    write,
)
from ginreplay.store.info import GameInfo, Kind
from ginreplay.store.names import is_new_name, new_name

__all__ = [
    "GameInfo",
    "Kind",
    "SavedGame",
    "Store",
    "all_games",
    "find",
    "game_of_day",
    "is_deleted",
    "is_new_name",
    "mark",
    "new_name",
    "own_games",
    "played_games",
    "saved_games",
    "write",
]
