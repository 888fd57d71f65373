from pathlib import Path

import pytest


@pytest.fixture
def write(cli):
    """Review a log onto review.html."""

    def write(log, *options, status=0):
        Path("game.txt").write_text(log, encoding="utf-8")
        return cli("review", "game.txt", "--html", "review.html", "--depth", 0, *options, status=status)

    return write
