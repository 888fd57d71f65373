"""The app in Chromium against the real server: advice beside the engine's own time, and Home beside its size."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median

import simulated
from playwright.sync_api import sync_playwright

from ginreplay import Rules, read_log
from ginreplay.engine import Effort, engine_for
from ginreplay.game.round import Choice, Draw
from ginreplay.logs import write_match

SAMPLE = Path(__file__).parent.parent / "sample_logs" / "full-match.txt"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
PAUSE = 300  # Milliseconds from advice to the next tap. A quick player takes longer.
VISITS = 9

# Milliseconds from a click until the frame that shows what `selector` matches.
TIMED_CLICK = """async ([target, selector]) => {
    const start = performance.now();
    const shown = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(resolve);
        });
        observer.observe(document.body, {subtree: true, childList: true});
    });
    document.querySelector(target).click();
    await shown;
    return performance.now() - start;
}"""


@contextmanager
def app_page(browser, data):
    command = [sys.executable, "-m", "ginreplay", "app", "--no-browser", "--port", "0"]
    environment = os.environ | {"GINREPLAY_DATA": data}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as server:
        try:
            with browser.new_context(**PHONE) as context:
                page = context.new_page()
                page.set_default_timeout(120_000)
                page.goto(server.stdout.readline().decode())
                page.evaluate("fetch('ask', {method: 'POST', body: JSON.stringify({ask: 'review/warm-up'})})")
                yield page
        finally:
            server.kill()


def engine_time(position):
    engine = engine_for(position.rules)
    start = time.perf_counter()
    engine.evaluate(position, Effort())
    return 1000 * (time.perf_counter() - start)


def follow(page, round):
    """Tap a round in. For each tap that brings a discard to advise on, the times to the screen and in the engine."""
    for card in (*round.deal.hand, round.deal.upcard):
        page.dispatch_event(f'[data-card="{card.code}"]', "click")
    for event, following in zip(round.events, [*round.events[1:], None], strict=True):
        card = event.card if isinstance(event, Draw) else event.move.card or event.position.upcard
        target = f'[data-card="{getattr(card, "code", card)}"]'
        if isinstance(following, Choice) and following.position.must_discard:
            page.wait_for_selector(".follow[aria-busy=false] .leading, .follow[aria-busy=false] .why")
            page.wait_for_timeout(PAUSE)
            screen = page.evaluate(TIMED_CLICK, [target, ".follow[aria-busy=false] .why"])
            page.wait_for_timeout(PAUSE)
            yield screen, engine_time(following.position)
        elif isinstance(event, Draw) or event.move.action == "discard":
            page.dispatch_event(target, "click")
    if round.knocked:
        page.dispatch_event("[data-key=knock]", "click")
        page.dispatch_event(f"[data-key=count-{round.joker_deadwood}]", "click")


def advice(browser):
    [match] = read_log(SAMPLE)
    engine_time(match.rounds[0].deal)
    with tempfile.TemporaryDirectory() as data, app_page(browser, data) as page:
        page.dispatch_event("text=Follow a game", "click")
        page.dispatch_event("[data-key=stock-43]", "click")
        page.dispatch_event("[role=switch]", "click")
        times = [pair for round in match.rounds for pair in follow(page, round)]
    screens, engines = zip(*times, strict=True)
    for name, average in (("median", median), ("mean", fmean)):
        screen, engine = average(screens), average(engines)
        figure = f"{screen / (1.5 * engine + 50):.2f} ({screen:.0f} ms; the engine {engine:.0f} ms)"
        yield f"advice on screen over 1.5 times the engine's time plus 50 ms, {name}", figure
    within = sum(screen <= 1.5 * engine + 50 for screen, engine in times)
    yield "turns whose advice came within that", f"{within} of {len(times)}"


def home_time(browser, logs):
    """Milliseconds until the list of games shows. Each visit finds other files, so nothing in memory can help."""
    with tempfile.TemporaryDirectory() as data, app_page(browser, data) as page:
        games = Path(data, "games")
        games.mkdir(exist_ok=True)
        times = []
        for visit in range(VISITS):
            for number, log in enumerate(logs):
                (games / f"{number}.txt").write_text(f"# {visit}\n{log}", encoding="utf-8")
            page.dispatch_event("a[href='#rules']", "click")
            page.wait_for_selector(".lessons")
            times.append(page.evaluate(TIMED_CLICK, ["a[href='#home']", "[data-game]"]))
    return median(times)


def home(browser):
    logs = [write_match(match) for match in simulated.matches(Rules(), 100)]
    few, many = home_time(browser, logs), home_time(browser, logs * 10)
    yield "Home with 1,000 saved rounds over 100", f"{many / few:.2f} ({many:.0f} ms and {few:.0f} ms)"


def measure():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield from advice(browser)
        yield from home(browser)


if __name__ == "__main__":
    for name, figure in measure():
        print(f"{name}: {figure}", flush=True)
