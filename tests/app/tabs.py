"""A browser tab on the app, used only through its screens, so that it works on either transport."""

import os
import warnings
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 90_000  # Milliseconds. The engine may have to compile, or Python to start inside the browser.
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}  # Preloading would break the security policy.
# The app stops a tap that comes too soon at the document, so the tap never reaches the root element.
WATCH_TAPS = """
addEventListener("click", () => {
    window.tapIgnored = true;
    document.documentElement.addEventListener("click", () => (window.tapIgnored = false), {capture: true, once: true});
}, true)"""
# On a busy machine a touch's click comes late, or not at all, if the browser took it for a long press.
WAS_IGNORED = """async () => {
    for (let waits = 0; window.tapIgnored === null && waits < 100; waits++)
        await new Promise((later) => setTimeout(later, 20));
    return window.tapIgnored === null || window.tapIgnored;
}"""

expect.set_options(timeout=PATIENCE)


class Tab:
    def __init__(self, context, address, touch):
        self.page, self.address, self.touch = context.new_page(), address, touch
        self.taps = 0
        self.errors = []
        self.page.add_init_script(WATCH_TAPS)
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def go(self, hash=""):
        self.page.goto(self.address + hash)

    def tap(self, target, **options):
        """Tap a locator, or the button with this name. On a desktop, click it."""
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target, exact=True)
        self.taps += 1
        self.until_it_counts(lambda: target.tap(**options) if self.touch else target.click(**options))

    def until_it_counts(self, tap):
        """A script is quicker than a player, so the app may take its tap for the bounce of the one before."""
        for _ in range(PATIENCE // 100):
            self.page.evaluate("window.tapIgnored = null")
            tap()
            if not self.page.evaluate(WAS_IGNORED):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("the tap never counted")

    def outrun(self, keys):
        """Press the buttons with these keys before the screen can be drawn again, as happens on a slow phone."""
        press = "keys => keys.forEach(key => document.querySelector(`[data-key='${key}']`).click())"
        self.page.evaluate(press, keys.split())

    @property
    def game(self):
        """The id of the game in the address."""
        return unquote(self.page.url.partition("=")[2].partition("/")[0])

    def choose_file(self, button, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def download(self, target):
        with self.page.expect_download() as download:
            self.tap(target)
        return Path(download.value.path()).read_bytes()

    def add_log(self, text, name="game.txt"):
        """Open a log on the home screen, which leads to its review. Returns its id."""
        self.go("#home")
        self.choose_file("Open a log", name, text.encode())
        self.wait_for_review()
        return self.game

    def wait_for_review(self):
        self.page.wait_for_url(lambda address: "#review=" in address)

    def saved_log(self, game):
        """Download a game from the home screen."""
        self.go("#home")
        return self.download(self.page.locator(f'[data-game="{game}"]').get_by_title("Download")).decode()

    def check_access(self):
        check_access(self.page)


def check_access(page):
    """axe-core finds nothing serious in either theme, and nothing sticks out sideways."""
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"the page is {width} wide"
    if not AXE.exists() and "GINREPLAY_NEED_BROWSER" not in os.environ:
        warnings.warn("axe-core is not installed, so it was left out: run 'npm install'", stacklevel=2)
        return
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    # Only colours differ between the themes.
    for rules in ({}, {"runOnly": ["color-contrast", "link-in-text-block"]}):
        found = page.evaluate("options => axe.run(options).then(all => all.violations)", AXE_OPTIONS | rules)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, [(node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]]
        page.evaluate("document.querySelector('.theme').click()")
