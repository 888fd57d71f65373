"""Simulated screen recordings. The tables are invented: no real site's layout is known."""
