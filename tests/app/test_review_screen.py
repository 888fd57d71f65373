"""A game's review inside the app: what it adds to the report page."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.tabs import DESKTOP, PHONE
from tests.views.games import BROKEN_MELD, GAME

NOTE = "too <b>hasty</b> # 秋"


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_turn_takes_a_note_and_opens_on_the_board_which_leaves_the_game_alone(visit, size):
    tab = visit("#home", size)
    page, game = tab.page, tab.add_log(GAME)
    tab.tap(page.locator(f".worst a[href$='{BROKEN_MELD}']"))
    tab.tap(page.get_by_role("button", name="more moves"))
    expect(page.locator(".option:not(:has(.reason))")).to_have_count(1)  # The verdict has that of the move played.
    tab.tap("Add a note")
    page.keyboard.type(NOTE)  # Its letters are also the review's keys.
    tab.check_access()
    page.keyboard.press("Enter")
    expect(page.locator(".own-note q")).to_have_text(NOTE)
    expect(page.locator(".option:not(:has(.reason))")).to_have_count(1)  # They are fetched again, and move the link.

    tab.tap(page.get_by_role("link", name="Open on the board"))
    expect(page.locator("h1")).to_contain_text("Discard Q♥")
    tab.tap("Discard 10♣")
    expect(page.locator(".news")).to_have_text("You threw 10♣.")
    page.go_back()
    page.go_back()
    expect(page.locator(".own-note q")).to_have_text(NOTE)
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("Turn 3")

    tab.go("#review=no-such-game")
    expect(page.get_by_role("alert")).to_contain_text("There is no such game")
    page.keyboard.press("ArrowRight")
    assert page.url.endswith("#review=no-such-game")
    log = tab.saved_log(game)
    assert [line.partition("#")[0].strip() for line in log.splitlines()] == GAME.splitlines()
    assert f"# {NOTE}" in next(line for line in log.splitlines() if "discard Tc" in line)


def test_the_upcards_step_shares_its_turns_note_and_composing_keeps_the_draft(visit):
    tab = visit("#home")
    page, game = tab.page, tab.add_log(GAME)
    tab.go(f"#review={game}/m1-r1-t1-upcard")
    tab.tap("Add a note")
    field = page.get_by_label("Your note on this turn")
    field.fill("ほしい")
    field.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    tab.tap("Save")
    expect(page.locator(".own-note q")).to_have_text("ほしい")
    expect(page.locator("h1")).to_contain_text("upcard")
    tab.tap("Next turn")
    tab.tap("Edit the note")
    expect(field).to_have_value("ほしい")


def test_a_review_has_no_programmers_words(visit):
    tab = visit("#home", PHONE)
    game = tab.add_log(f"{GAME}\nHand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n5d Td\n")
    summary = tab.page.locator(".review")
    expect(summary).to_contain_text(re.compile(r"Line \d+: .*10♦"))
    seen = summary.inner_text()
    tab.tap(tab.page.locator(f".worst a[href$='{BROKEN_MELD}']"))
    expect(tab.page.locator("h1")).to_have_text("Turn 2")
    seen += summary.inner_text()
    assert "Two jokers" in seen
    assert not re.search(rf"{re.escape(game)}|\.txt|two-jokers|[Ll]og line|--\w", seen)


@pytest.mark.parametrize(("stock", "links"), [("Stock: 30\n", 1), ("", 0)])
def test_a_turn_opens_on_the_board_only_if_its_stock_is_known(visit, stock, links):
    tab = visit("#home")
    tab.add_log(f"Holding: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\n{stock}draw 7h discard 5h\n")
    tab.tap(tab.page.locator(".worst a").first)
    expect(tab.page.get_by_role("button", name="Add a note")).to_be_visible()
    expect(tab.page.get_by_role("link", name="Open on the board")).to_have_count(links)
