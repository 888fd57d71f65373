from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.tabs import PATIENCE


@pytest.fixture
def write(cli):
    """Review a log onto review.html."""

    def write(log, *options, status=0):
        Path("game.txt").write_text(log, encoding="utf-8")
        return cli("review", "game.txt", "--html", "review.html", "--depth", 0, *options, status=status)

    return write


@pytest.fixture
def visit(browser):
    """Open review.html. Every test also fails on a console error, a dialog, or a request for anything else."""
    page, trouble, address = browser.new_page(), [], Path("review.html").resolve().as_uri()
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith((address, "data:")) or trouble.append(request.url))

    def visit(link=""):
        page.goto("about:blank")
        page.goto(f"{address}#{link}" if link else address)
        page.locator("h1").wait_for()
        return page

    expect.set_options(timeout=10_000)  # The page has no engine to wait for.
    yield visit
    expect.set_options(timeout=PATIENCE)
    page.close()
    assert trouble == []
