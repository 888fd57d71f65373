"""Judging a move, saying why, and the reviewed rounds and matches that every view shows."""
