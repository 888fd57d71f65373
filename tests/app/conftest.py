"""With GINREPLAY_SITE naming a built site's folder, the browser tests run against that in place of the server."""

import json
import os
import shutil
from pathlib import Path

import pytest

from ginreplay.app import App
from tests.app.servers import app_server, site_server
from tests.app.steps import HAND, Screen
from tests.app.tabs import DESKTOP, Tab

SITE = Path(os.environ["GINREPLAY_SITE"]).resolve() if os.environ.get("GINREPLAY_SITE") else None


def pytest_configure(config):
    config.addinivalue_line("markers", "server_only: needs 'ginreplay app', and is skipped for the static site")


def pytest_runtest_setup(item):
    if SITE and item.get_closest_marker("server_only"):
        pytest.skip("the static site has no server")


@pytest.fixture
def app():
    return App()


@pytest.fixture
def ask(app):
    """Send a request that must succeed, and return its reply."""

    def ask(request, /, **fields):
        reply = json.loads(app.respond_json(json.dumps({"ask": request, **fields})))
        assert "failure" not in reply, reply
        return reply

    return ask


@pytest.fixture
def refused(app):
    """Send a request that must fail for a reason that the player is told, and return the failure."""

    def refused(request, /, **fields):
        failure = json.loads(app.respond_json(json.dumps({"ask": request, **fields})))["failure"]
        assert failure["kind"] != "bug", failure
        return failure

    return refused


@pytest.fixture
def new(ask):
    return Screen(ask, "follow/act", ask("follow/open", game="new"))


@pytest.fixture
def follow(new):
    new.do("deal", hand=HAND, upcard="9h")
    return new


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    with site_server(SITE) if SITE else app_server(tmp_path_factory.mktemp("served") / "data") as served:
        yield served


@pytest.fixture
def visit(browser, served, shared_cache):
    """Open a tab as a player with no games. Further tabs share its browser. An error in a console fails the test."""
    if served.data:
        shutil.rmtree(served.data, ignore_errors=True)
        shutil.rmtree(shared_cache / "analysis", ignore_errors=True)
    tabs = []

    def visit(hash="", size=DESKTOP, dark=False, address=served.address):
        scheme = "dark" if dark else "light"
        context = tabs[0].page.context if tabs else browser.new_context(**size, color_scheme=scheme)
        tabs.append(Tab(context, address, touch=size.get("has_touch", False)))
        tabs[-1].go(hash)
        return tabs[-1]

    yield visit
    if tabs:
        tabs[0].page.context.close()
    assert not [error for tab in tabs for error in tab.errors]
