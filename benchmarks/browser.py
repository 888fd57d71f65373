"""The static site in Chromium, against a bare Pyodide and a native core: python benchmarks/browser.py [SITE]"""

import base64
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import quote

import simulated
from playwright.sync_api import sync_playwright

from ginreplay import Rules
from ginreplay.app import App
from ginreplay.logs import write_match

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT))
from static_site.tools import PYODIDE, fetch_from_npm  # noqa: E402
from tests.app.servers import site_server  # noqa: E402

STARTS = 3
PATIENCE = 120_000  # Milliseconds.
COLLECTED_WITHIN = 30_000  # Milliseconds. With memory to spare, Chromium collects only once a tab has been idle.
POSITION = quote("As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd")
BARE_PAGE = "<script>new Worker('bare.js', {type: 'module'}).onmessage = () => document.write('<p>ready')</script>"
BARE_WORKER = "import {loadPyodide} from './pyodide.mjs'; postMessage((await loadPyodide()).runPython('1'))"
PAINTED = "selector => document.querySelector(selector) && performance.now()"  # It is tried at each frame.
TIMED_SEND = """async request => {
  const { send } = await import(new URL("transport.js", document.querySelector("script[type=module]").src));
  const start = performance.now(), reply = await send(request);
  if (reply.failure) throw new Error(reply.failure.message);
  return { seconds: (performance.now() - start) / 1000, game: reply.game, reviewed: Boolean(reply.review) };
}"""


def first_visit(browser, address, text):
    """Seconds until the text is on the page, with nothing cached."""
    with browser.new_context() as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(address)
        page.wait_for_function("text => document.body.innerText.includes(text)", arg=text, polling=20, timeout=PATIENCE)
        return time.perf_counter() - start


def return_visits(browser, ours, theirs, match):
    """Seconds until a screen is drawn, in a browser that has been to both sites before."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(theirs)
        page.get_by_text("ready").wait_for(timeout=PATIENCE)
        page.goto(ours)
        log = base64.b64encode(write_match(match).encode()).decode()
        game = page.evaluate(TIMED_SEND, {"ask": "games/add", "name": "game.txt", "data": log})["game"]
        page.evaluate(TIMED_SEND, {"ask": "follow/open", "game": game})
        page.evaluate(TIMED_SEND, {"ask": "home/list"})
        page.get_by_text("now works offline").wait_for(timeout=PATIENCE)
        page.close()

        def visit(address, selector):
            with context.new_page() as page:
                page.goto(address, wait_until="commit")
                return page.wait_for_function(PAINTED, arg=selector, timeout=PATIENCE).json_value() / 1000

        visits = (ours, "[data-game]"), (f"{ours}#follow={game}", "[data-version]"), (theirs, "p")
        times = [[visit(*each) for each in visits] for _ in range(STARTS)]
    home, game, start = map(median, zip(*times, strict=True))
    for name, seconds in (("Home", home), ("the open game", game)):
        yield f"a return to {name}", f"{seconds:.2f} s; {seconds / start:.2f} times a bare Pyodide's {start:.1f} s"


def hints(page, matches):
    choices = [choice for match in matches for round in match.rounds for choice in round.choices]
    positions = [str(replace(choice.position, score=None)) for choice in choices[:201]]
    app, native, site = App(), [], []
    allowed = os.sched_getaffinity(0)
    for position in positions:
        request = {"ask": "board/advise", "position": position}
        site.append(page.evaluate(TIMED_SEND, request)["seconds"])
        os.sched_setaffinity(0, sorted(allowed)[:1])
        start = time.perf_counter()
        assert "failure" not in json.loads(app.respond_json(json.dumps(request)))
        native.append(time.perf_counter() - start)
        os.sched_setaffinity(0, allowed)
    site, native = site[1:], native[1:]  # The first loads the engine.
    for name, of in (("median", median), ("95th percentile", lambda times: quantiles(times, n=20)[-1])):
        yield f"a default hint, {name}", f"{of(site):.3f} s; {of(site) / of(native):.1f} times one native core"
    yield "200 default hints, in all", f"{sum(site) / sum(native):.1f} times one native core"


def reviews(page, matches):
    seconds = 0
    for match in matches:
        log = base64.b64encode(write_match(match).encode()).decode()
        game = page.evaluate(TIMED_SEND, {"ask": "games/add", "name": "game.txt", "data": log})["game"]
        reply = {"reviewed": False}
        while not reply["reviewed"]:
            reply = page.evaluate(TIMED_SEND, {"ask": "review/game", "game": game})
            seconds += reply["seconds"]
    yield "a default review, a round", f"{seconds / sum(len(match.rounds) for match in matches):.2f} s"


def memory(browser):
    """Megabytes that only the tab's process holds, compiled code included, as Linux counts them."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    sizes = []
    for process in processes:
        if process["type"] == "renderer":
            lines = Path(f"/proc/{process['id']}/smaps_rollup").read_text().splitlines()
            sizes.append(sum(int(line.split()[1]) for line in lines if line.startswith("Private_Dirty")) / 1024)
    return max(sizes)


def measure(site=None):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        if not site:
            site = Path(scratch) / "site"
            subprocess.run([sys.executable, "-m", "static_site", site], cwd=ROOT, check=True, capture_output=True)
        bare = shutil.copytree(fetch_from_npm(PYODIDE), Path(scratch) / "bare")
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "bare.js").write_text(BARE_WORKER)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with site_server(site) as host, site_server(bare) as bare_host:
            ours, theirs = host.address, bare_host.address
            with browser.new_page() as page:
                page.goto(ours)
                page.get_by_text("now works offline").wait_for(timeout=PATIENCE)
            size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in host.sent)
            yield "the first visit, with its offline copy, compressed", f"{size / 1e6:.1f} MB"

            visits = (f"{ours}#position={POSITION}", "Discard Q♥"), (theirs, "ready")
            times = [[first_visit(browser, *visit) for visit in visits] for _ in range(STARTS)]
            advice, start = map(median, zip(*times, strict=True))
            yield "the first advice", f"{advice:.1f} s; {advice / start:.2f} times a bare Pyodide's {start:.1f} s"

            matches = list(simulated.matches(Rules(), 100))
            yield from return_visits(browser, ours, theirs, matches[0])

            page = browser.new_page()
            page.goto(ours)
            yield from hints(page, matches)
            yield from reviews(page, matches)
            at_once = memory(browser)
            page.wait_for_timeout(COLLECTED_WITHIN)
            figure = f"{memory(browser):.0f} MB; {at_once:.0f} MB before the browser collects its garbage"
            yield "the tab's memory after those hints and 100 rounds", figure


if __name__ == "__main__":
    for name, figure in measure(Path(sys.argv[1]) if sys.argv[1:] else None):
        print(f"| {name} | {figure} |", flush=True)
