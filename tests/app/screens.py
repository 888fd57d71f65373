"""What the browser tests of Home, Follow and Play share."""

from functools import partial
from pathlib import Path

from playwright.sync_api import expect

HAND = "4h 5h 6h 9s 9d Jc Qc Kc 2d 8s"


def cell(tab, code):
    return tab.page.locator(f'.pad [data-card="{code}"]')


def tap_cards(tab, codes):
    """By position, like a finger, which does not wait for the screen."""
    before = None
    for code in codes.split():
        tab.taps += 1
        tap = partial(tab.page.touchscreen.tap, *tab.cells[code])
        tab.until_it_counts(tap) if before in (None, code) else tap()
        before = code


def find_cells(tab):
    expect(cell(tab, "As")).to_be_visible()
    tab.cells = tab.page.evaluate("""() => Object.fromEntries([...document.querySelectorAll(".pad .cell")].map(cell => {
        const box = cell.getBoundingClientRect();
        return [cell.dataset.card, [box.x + box.width / 2, box.y + box.height / 2]];
    }))""")


def settle(tab):
    expect(tab.page.locator("[data-version]")).to_have_attribute("aria-busy", "false")


def says(tab, words):
    expect(tab.page.locator("#screen")).to_contain_text(words)


def fits(tab):
    return tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def saved_rounds(tab, cli_json):
    """The game in the address as `check` reads it, and its turns as lines."""
    settle(tab)
    Path("saved.txt").write_text(text := tab.saved_log(tab.game), encoding="utf-8")
    checked = cli_json("check", "saved.txt")
    assert (checked["errors"], checked["warnings"]) == ([], [])
    return checked["matches"][0], [line for line in text.splitlines() if line.startswith(("draw", "take", "?"))]
