"""Every control that changes a game, tapped by a finger that bounces."""

import re
import time
from itertools import cycle
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.app.screens import HAND, cell, saved_rounds, says, settle
from tests.app.tabs import PHONE
from tests.app.test_home_screen import drop

CORNER = {"x": 8, "y": 20}  # The part of a card that the next does not cover.


class BouncingFinger:
    def __init__(self, tab):
        self.tab, self.screen = tab, tab.page.context.new_cdp_session(tab.page)
        self.bounces = cycle([(0.25, 0), (0.08, 4)])  # Seconds later, and pixels off.

    def tap(self, *targets, position=None):
        for target in targets:
            control = (
                self.tab.page.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target
            )
            expect(self.tab.page.locator("[aria-busy=true]")).to_have_count(0)  # Or the control may yet move.
            control.tap(trial=True, position=position)
            box = control.bounding_box()
            offset = position or {"x": box["width"] / 2, "y": box["height"] / 2}
            x, y = box["x"] + offset["x"], box["y"] + offset["y"]
            self.tab.until_it_counts(lambda x=x, y=y: self._touch(x, y, time.time()))
            delay, drift = next(self.bounces)
            self.tab.page.wait_for_timeout(delay * 1000)
            self._touch(x + drift, y, self.touched + delay)

    def _touch(self, x, y, when):
        """It carries its own time, so a busy machine cannot stretch the gap."""
        self.touched = when
        gesture = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": when}
        for kind in ("mousePressed", "mouseReleased"):
            self.screen.send("Input.dispatchMouseEvent", {"type": kind, **gesture})


@pytest.fixture
def tab(visit):
    return visit("#home", PHONE)


@pytest.fixture
def finger(tab):
    return BouncingFinger(tab)


def test_in_follow(tab, finger, cli_json):
    def cards(codes):
        finger.tap(*(cell(tab, code) for code in codes.split()))

    def keyed(key):
        return tab.page.locator(f"[data-key={key}]")

    tab.go("#follow=new")
    finger.tap(keyed("stock-43"), "Starting score")
    tab.page.get_by_label("You").fill("20")
    finger.tap("Set the score")
    tab.outrun(" ".join(f"card-{code}" for code in HAND.split()[:-1]))
    cards("8s 9h")
    says(tab, "Stock 43")
    expect(cell(tab, "9h")).to_contain_class("upcard")
    cards("9h 8s joker Td Td Ks Ks Qs")
    finger.tap("Undo", keyed("turn-3"))
    cards("Kd")
    finger.tap("Save", "Forgot it", "Forgot it", keyed("turn-4"), "Delete", keyed("turn-2"), "Note")
    tab.page.get_by_label("Your note").fill("easy")
    finger.tap("Save the note")
    tab.page.keyboard.press("Escape")
    cards("7h")
    finger.tap("Gin", "15", keyed("count"), "14")
    settle(tab)
    expect(tab.page.locator(".hand .card")).to_have_count(0)

    finger.tap("Join late")
    tab.outrun(" ".join(f"card-{code}" for code in HAND.split()))
    tab.page.get_by_label("Stock").fill("20")
    finger.tap("Save")
    cards("9h 8s")
    finger.tap("Knock", "Skip")
    settle(tab)
    expect(tab.page.locator(".hand .card")).to_have_count(0)
    saved, turns = saved_rounds(tab, cli_json)
    assert turns == [
        "take 9h discard 8s",
        "draw joker",
        "draw Td discard Td  # easy",
        "draw Kd discard Kd",
        "? -",
        "draw 7h discard 2d gin",
        "draw 9h discard 8s knock",
    ]
    assert saved["rounds"][0]["joker_deadwood"] == 14


def test_in_follows_menu_and_offers(tab, finger, cli_json):
    page, advice = tab.page, tab.page.get_by_role("switch", name="Advice")

    def enter(codes):
        tab.outrun(" ".join(f"card-{code}" for code in codes.split()))
        settle(tab)

    tab.go("#follow=new")
    tab.tap("43 2 jokers")
    says(tab, "Tap your ten cards")
    enter(HAND)
    finger.tap("More", "Join a round late")
    page.get_by_label("Stock").fill("30")
    finger.tap("Save")
    enter("Td 8s Ks 2d")
    finger.tap(page.locator("[data-key=turn-1]"), "Threw 8", cell(tab, "2d"), "Save", "Swap turns 1 and 2")
    finger.tap(page.locator("[data-key=turn-2]"), "Add a turn before", cell(tab, "Kd"), "Save")
    finger.tap("More", "Add a note to this turn")
    page.get_by_label("Your note").fill("easy")
    finger.tap("Save the note", "More", "Change the rules", "44 3 jokers", "More", "Set the score")
    page.get_by_label("You").fill("20")
    finger.tap("Set the score", "More", "Catch up with missed turns")
    page.get_by_label("Stock").fill("20")
    finger.tap("Save")
    says(tab, "Stock 20")
    for on in (True, False):
        finger.tap(advice)
        settle(tab)
        expect(advice).to_be_checked(checked=on)
    finger.tap("More", "Leave this round, and deal again")
    says(tab, "Tap your ten cards")
    expect(page.locator(".hand .card")).to_have_count(0)

    saved, turns = saved_rounds(tab, cli_json)
    assert turns == ["draw Td discard 2d", "draw Kd discard Kd", "draw Ks discard 8s  # easy"]
    facts = re.findall(r"(?m)^(?:Rules|Score|Stock): (.*)", Path("saved.txt").read_text(encoding="utf-8"))
    assert (facts, len(saved["rounds"])) == (["three-jokers", "20-0", "30", "20"], 1)


def test_in_play(tab, finger, cli_json):
    tab.go("#play=new")
    tab.page.get_by_label("Deal number").fill("59")
    for on in (True, False):
        finger.tap(tab.page.locator(".choice", has_text="Tutor"), position={"x": 22, "y": 22})  # On its box.
        expect(tab.page.get_by_role("checkbox")).to_be_checked(checked=on)
    finger.tap("Deal", "Take it")
    finger.tap(tab.page.locator("[data-key=held-4h]"), position=CORNER)
    finger.tap("Knock", "Play this deal again")
    says(tab, "Round 1 again")
    tab.page.go_back()
    finger.tap("Next round", "Draw", "Hint")
    expect(tab.page.locator(".hand .best")).to_be_visible()
    finger.tap("Discard", tab.page.get_by_role("switch", name="Tutor"))
    finger.tap(*[tab.page.locator(".hand button").first] * 2, position=CORNER)
    finger.tap("Play it anyway")
    _, turns = saved_rounds(tab, cli_json)
    assert turns[0] == "take As discard 4h knock"
    assert ["discard" in turn for turn in turns[1:] if "joker" not in turn] == [True, True, False]
    expect(tab.page.locator("[data-game]")).to_have_count(2)


def test_on_home_the_board_and_train(tab, finger):
    page, games = tab.page, tab.page.locator("[data-game]")
    for turn in ("9h 2d", "Td -", "Ts -"):
        tab.go("#home")
        finger.tap("Paste a log")
        page.get_by_label("A game as text").fill(f"Hand: {HAND}\nUpcard: 9h\n{turn}\n")
        finger.tap("Save and review")
        tab.wait_for_review()
    tab.go("#home")
    for left in (2, 1):
        finger.tap(games.first.get_by_title("Delete"))
        expect(games).to_have_count(left)
    finger.tap(page.locator(".deleted summary"), page.get_by_role("button", name="Restore").first)
    page.reload()
    expect(games).to_have_count(2)

    tab.go("#position=" + quote("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Ks --discards Kd"))
    finger.tap("Discard K♠")
    expect(page.locator(".news")).to_have_text("You threw K♠.")

    tab.go("#train=upcard")
    finger.tap("Take the upcard")
    expect(page.locator(".verdict")).to_be_visible()
    finger.tap("Next →")
    expect(page.locator(".question h2")).to_be_visible()


def test_on_homes_undo_erase_edit_and_import(tab, finger, root):
    page, games, deal = tab.page, tab.page.locator("[data-game]"), f"Hand: {HAND}\nUpcard: 9h\n"
    broken = f"{deal}9h 8s\nRound 2\n{deal}9h 3d\n"
    drop(tab, f"{deal}Td -\n", f"{deal}Ts -\n", broken)
    for name in ("Delete night 1", "Delete night 2"):
        finger.tap(page.get_by_role("button", name=name))
    expect(games).to_have_count(1)
    finger.tap("Undo")
    expect(games).to_have_count(2)
    finger.tap(page.locator(".deleted summary"), "Erase them for good", "Erase")
    expect(page.locator(".deleted")).to_be_hidden()

    choosers = []
    page.on("filechooser", lambda each: choosers.append(each))
    with page.expect_file_chooser() as chooser:
        finger.tap("Import")
    chooser.value.set_files(root / "tests/store/exports/layout-2.zip")
    expect(games).to_have_count(3)

    finger.tap("Edit")
    page.get_by_label("A game as text").fill(mended := broken.replace("3d", "2d"))
    finger.tap("Save and review")
    tab.wait_for_review()
    assert (tab.saved_log("night 3.txt"), len(choosers)) == (mended, 1)
    expect(games).to_have_count(3)
    expect(page.locator("dialog")).to_have_count(0)
