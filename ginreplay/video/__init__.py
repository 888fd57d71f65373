"""Reading a game from a screen recording or a screenshot."""
