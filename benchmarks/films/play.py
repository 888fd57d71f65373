"""Chromium's own recording of simulated rounds on the app's Play screen."""

import base64
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from ginreplay.game.moves import DRAW, TAKE
from ginreplay.game.rules import Rules

from .tables import simulated_round

sys.path.append(str(Path(__file__).parents[2]))
from tests.app.servers import app_server

RECORD = """async () => {
  const size = { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio, frameRate: 15 };
  const screen = await navigator.mediaDevices.getDisplayMedia({ preferCurrentTab: true, video: size });
  window.recorder = new MediaRecorder(screen, { mimeType: "video/webm;codecs=vp9" });
  recorder.start();
}"""
STOP = """async () => {
  const video = await new Promise((done) => { recorder.ondataavailable = done; recorder.stop(); });
  return new Uint8Array(await video.data.arrayBuffer()).toBase64();
}"""


def record_play(path, seed, rounds, size=(390, 844), density=2):
    """Save the recording, and return the rounds that were played."""
    played = [simulated_round(Rules(), seed, number)[0] for number in range(1, rounds + 1)]
    switches = ["--auto-accept-this-tab-capture", f"--force-device-scale-factor={density}"]
    with tempfile.TemporaryDirectory() as data, app_server(data) as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=switches)
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, device_scale_factor=density)
        page.set_default_timeout(120_000)
        page.goto(f"{app.address}#play=new")
        page.get_by_label("Deal number").fill(str(seed))
        page.evaluate(RECORD)
        for round in played:
            page.locator("[data-key=deal]" if round.number > 1 else "form button:text-is('Deal')").click()
            page.locator("[data-key=take]").wait_for()
            for choice in round.choices:
                page.wait_for_timeout(1200)
                _play(page, choice.move)
            page.locator(".banner").wait_for()
            page.wait_for_timeout(7000)
        Path(path).write_bytes(base64.b64decode(page.evaluate(STOP)))
    return played


def _play(page, move):
    version = page.locator("[data-version]").get_attribute("data-version")
    if move.card:
        page.keyboard.type(move.card.code)
        page.wait_for_timeout(400)
    page.keyboard.press({TAKE: "u", DRAW: "d"}.get(move, "g" if move.action == "knock" else "Enter"))
    page.locator(f"[data-version]:not([data-version='{version}'])").wait_for()
