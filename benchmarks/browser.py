"""The static site in Chromium, against a bare Pyodide and a native core: python benchmarks/browser.py [SITE]"""

import base64
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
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

STARTS = 3
COLLECTED_WITHIN = 30_000  # Milliseconds. With memory to spare, Chromium collects only once a tab has been idle.
POSITION = quote("As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd")
BARE_PAGE = "<script>new Worker('bare.js', {type: 'module'}).onmessage = () => document.write('ready')</script>"
BARE_WORKER = "import {loadPyodide} from './pyodide.mjs'; postMessage((await loadPyodide()).runPython('1'))"
TIMED_SEND = """async request => {
  const { send } = await import(new URL("transport.js", document.querySelector("script[type=module]").src));
  const start = performance.now(), reply = await send(request);
  if (reply.failure) throw new Error(reply.failure.message);
  return { seconds: (performance.now() - start) / 1000, game: reply.game, reviewed: Boolean(reply.review) };
}"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def first_visit(browser, address, text):
    """Seconds until the text is on the page, with nothing cached."""
    with browser.new_context() as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(address)
        page.wait_for_function("text => document.body.innerText.includes(text)", arg=text, polling=20, timeout=120_000)
        return time.perf_counter() - start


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
        game = page.evaluate(TIMED_SEND, {"ask": "games/add", "data": log})["game"]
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
        size = sum(len(gzip.compress(file.read_bytes())) for file in site.rglob("*") if file.is_file())
        yield "the folder, compressed", f"{size / 1e6:.1f} MB"

        bare = shutil.copytree(fetch_from_npm(PYODIDE), Path(scratch) / "bare")
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "bare.js").write_text(BARE_WORKER)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with served(site) as ours, served(bare) as theirs:
            visits = (f"{ours}#position={POSITION}", "Discard Q♥"), (theirs, "ready")
            times = [[first_visit(browser, *visit) for visit in visits] for _ in range(STARTS)]
            advice, start = map(median, zip(*times, strict=True))
            yield "the first advice", f"{advice:.1f} s; {advice / start:.2f} times a bare Pyodide's {start:.1f} s"

            page, matches = browser.new_page(), list(simulated.matches(Rules(), 100))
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
