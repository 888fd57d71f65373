"""The one model of a review and of a hint, which the terminal, the JSON and the browser only render.

A `_json` function gives the part that is promised to programs, and a `_shown` function the part that is for people.
A `_model` function gives both. Nothing here needs a terminal.
"""
