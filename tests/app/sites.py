"""What the static site's tests share. They run where GINREPLAY_SITE names a built site."""

import base64
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.tabs import Tab

SITE = Path(os.environ.get("GINREPLAY_SITE", "")).resolve()
needs_site = pytest.mark.skipif(not os.environ.get("GINREPLAY_SITE"), reason="GINREPLAY_SITE names no built site")
LOG = "Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: 5d\nKh -\n"
HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd"
SEND = """async request => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("transport.js", main));
  return send(request).catch(error => ({ rejected: error.message }));
}"""


def send(tab, ask, **fields):
    return tab.page.evaluate(SEND, {"ask": ask, **fields})


def add(tab, name, data=LOG):
    return send(tab, "games/add", name=name, data=base64.b64encode(data.encode()).decode())


def games(tab):
    rows = []
    while more := send(tab, "home/list", start=len(rows))["rows"]:
        rows += more
    return sorted(row["game"] for row in rows)


def opened(context, address, hash=""):
    tab = Tab(context, address, touch=False)
    tab.go(hash)
    return tab


def before_the_worker(context, code):
    """Run code in the worker before it opens the browser's storage."""
    source = next(SITE.glob("*/worker/main.js")).read_text("utf-8")
    context.route("**/worker/main.js", lambda route: route.fulfill(body=code + source, content_type="text/javascript"))


def shows(tab, words):
    expect(tab.page.get_by_text(words).first).to_be_visible()


def wait_until_kept_offline(tab):
    tab.page.evaluate("""async () => {
      const { onOffline } = await import(new URL("transport.js", document.querySelector("script[type=module]").src));
      await new Promise(done => onOffline(({ copy }) => copy === "whole" && done()));
    }""")
