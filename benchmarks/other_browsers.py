"""The main journeys on a built site, in Firefox and WebKit: xvfb-run python benchmarks/other_browsers.py SITE [NAME...]

It needs Firefox with geckodriver, and WebKitGTK's WebKitWebDriver, on the PATH.
"""

import base64
import io
import shutil
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from urllib.parse import quote

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT))
from tests.app.servers import site_server  # noqa: E402

PATIENCE = 240  # Seconds. Python starts slowly on a busy machine.
TIME_TO_SEE = 0.5  # Seconds. The app takes a quicker tap for half of a double tap.
DRAWN_WITHIN = 0.3  # Seconds after a tap, by which the screen says that it is busy.
POSITION = quote("As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd")
# A driver cannot read a download, so this keeps the file as the page offers it.
CATCH_DOWNLOAD = """
const make = URL.createObjectURL, reader = new FileReader();
HTMLAnchorElement.prototype.click = () => {};
reader.onload = () => { window.downloaded = reader.result.split(",")[1]; };
URL.createObjectURL = blob => (reader.readAsDataURL(blob), make(blob));
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    )


class Player:
    def __init__(self, driver, host):
        self.driver, self.host = driver, host

    def go(self, hash):
        self.driver.get(self.host.address + hash)

    def come_back(self):
        """As after a phone has dropped the tab. A driver's own reload would bypass the offline copy."""
        address = self.driver.current_url
        self.driver.get("about:blank")
        self.driver.get(address)

    def wait(self, condition, awaited):
        return WebDriverWait(self.driver, PATIENCE, ignored_exceptions=[WebDriverException]).until(condition, awaited)

    def sees(self, words):
        self.wait(lambda driver: words in driver.execute_script("return document.body.textContent"), words)

    def tap(self, path):
        self.wait(lambda driver: driver.find_element(By.XPATH, path), path)
        time.sleep(TIME_TO_SEE)
        self.wait(lambda driver: driver.find_element(By.XPATH, path).click() or True, path)

    def press(self, label):
        self.settle()
        self.tap(f"//*[self::a or self::button][normalize-space()='{label}' or @aria-label='{label}']")

    def tap_cards(self, codes, wait=True):
        for code in codes.split():
            if wait:
                self.settle()
            self.tap(f"//*[contains(@class, 'pad')]//*[@data-card='{code}']")

    def choose_file(self, path):
        chooser = self.wait(lambda driver: driver.find_element(By.CSS_SELECTOR, "input[type=file]"), "a file chooser")
        self.driver.execute_script("arguments[0].hidden = false", chooser)
        chooser.send_keys(str(path))

    def settle(self):
        time.sleep(DRAWN_WITHIN)
        self.wait(lambda driver: not driver.find_elements(By.CSS_SELECTOR, "[aria-busy=true]"), "the taps to be saved")


def follow_a_round_through_a_reload(player):
    player.go("#follow=new")
    player.tap("//button[starts-with(normalize-space(), '43')]")
    player.tap_cards("4h 5h 6h 9s 9d Jc Qc Kc 2d 8s 9h  9h 8s")
    player.settle()
    player.come_back()
    player.tap_cards("Kd  7h 2d", wait=False)  # Python is still starting.
    player.press("Gin")
    player.press("14")
    player.sees("39")


def review_it(player):
    player.go("#home")
    player.press("Review")
    player.sees("Step through the turns")


def play_with_a_hint(player):
    player.go("#play=new")
    for label in ("Deal", "Draw", "Hint"):
        player.press(label)
    player.sees("Expected points")


def open_a_log_and_train_on_it(player):
    player.go("#home")
    player.choose_file(ROOT / "sample_logs" / "first-review.txt")
    player.sees("Step through the turns")
    player.go("#train")
    player.wait(lambda driver: driver.find_elements(By.CSS_SELECTOR, "#screen .hand .card"), "a puzzle")


def read_a_recording_in_hevc(player):
    """It is stored on its side, as an iPhone's may be."""
    player.go("#home")
    player.choose_file(ROOT / "tests" / "video" / "round.mov")
    for doubt in ("read as two jokers", "deadwood is read as 8"):
        player.sees(doubt)
        player.press("That is right")
    player.sees("against the Joker's 8")


def export(player):
    player.go("#home")
    player.driver.execute_script(CATCH_DOWNLOAD)
    player.tap("//button[@data-key='export']")
    data = player.wait(lambda driver: driver.execute_script("return window.downloaded"), "the export")
    names = zipfile.ZipFile(io.BytesIO(base64.b64decode(data))).namelist()
    assert sum(name.endswith(".txt") for name in names) == 3, names


def use_the_board_offline(player):
    player.sees("now works offline")
    player.host.faults = {"*": "down"}
    player.go(f"#position={POSITION}")
    player.come_back()
    player.sees("Discard Q♥")


JOURNEYS = (
    *(follow_a_round_through_a_reload, review_it, play_with_a_hint),
    *(open_a_log_and_train_on_it, export, read_a_recording_in_hevc, use_the_board_offline),
)
BROWSERS = {"firefox": firefox, "webkit": webkit}


def passes(name, site):
    with BROWSERS[name]() as driver, site_server(site) as host:
        driver.set_window_size(500, 900)
        for journey in JOURNEYS:
            label = f"{name} {driver.capabilities['browserVersion']}: {journey.__name__.replace('_', ' ')}"
            try:
                journey(Player(driver, host))
            except WebDriverException as error:
                picture = Path(tempfile.gettempdir()) / f"ginreplay-{name}.png"
                driver.save_screenshot(picture)
                print(f"{label}: FAILED at {error.msg}. See {picture}", flush=True)
                return False
            print(f"{label}: passed", flush=True)
    return True


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    results = [passes(name, Path(sys.argv[1]).resolve()) for name in sys.argv[2:] or BROWSERS]
    sys.exit(not all(results))
