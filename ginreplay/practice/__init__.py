"""A game in progress, with undo, saving and resuming, and the drill of a player's own mistakes."""
