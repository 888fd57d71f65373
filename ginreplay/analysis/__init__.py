"""Whole jobs: reviewing games, giving hints, statistics and the arena."""
