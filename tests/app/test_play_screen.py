"""A player's ways through Play, in Chromium, by touch on a phone and by keyboard on a desktop."""

import re

from playwright.sync_api import expect

from tests.app.screens import saved_rounds, says, settle
from tests.app.tabs import PHONE


def test_a_discard_that_outruns_the_play_screen_counts(visit, cli_json):
    tab = visit("#play")
    tab.page.get_by_label("Match number").fill("7")
    tab.tap("Deal")
    tab.tap("Take it")
    expect(tab.page.get_by_role("button", name="Discard")).to_be_disabled()
    key = tab.page.locator(".hand .slot:not(:has(.drawn))").last.get_attribute("data-key")
    tab.outrun(f"discard {key} discard")
    _, turns = saved_rounds(tab, cli_json)
    assert re.fullmatch(f"take .. discard {key.removeprefix('held-')}", turns[0])


def test_playing_a_round_by_touch_with_the_tutor_and_a_hint(visit, cli_json):
    tab = visit(size=PHONE)
    tab.tap(tab.page.get_by_role("link", name="Play a match"))
    tab.page.get_by_label("Match number").fill("7")
    tab.check_access()
    tab.tap("Deal")
    tab.tap("Draw")
    tab.tap("Hint")
    says(tab, "Expected points")
    tab.check_access()
    best = tab.page.locator(".hand .slot:has(.best)")
    if best.get_attribute("aria-pressed") == "false":
        tab.tap(best, position={"x": 8, "y": 20})
    tab.tap("Discard")
    settle(tab)

    tutor = tab.page.get_by_role("switch", name="Tutor")
    tab.tap(tutor)
    tab.tap(tab.page.locator(".hand .slot").first, position={"x": 8, "y": 20})
    tab.tap("Discard")
    says(tab, "The tutor holds it back")
    tab.tap("Play it anyway")
    settle(tab)
    tab.tap(tutor)
    for _ in range(43):  # No round has more turns.
        if tab.page.get_by_role("button", name="Next round").count():
            break
        if tab.page.get_by_role("button", name="Gin", exact=True).count():
            tab.tap("Gin")
            break
        if not tab.page.locator(".slot[aria-pressed=true]").count():
            # Only a drawn card that melds is not chosen already.
            assert "Deadwood" not in tab.page.locator(".group:has(.drawn)").text_content()
            tab.tap(tab.page.locator(".hand .slot").last)
        tab.tap("Discard")
        settle(tab)
    expect(tab.page.get_by_role("link", name="Turns", exact=True)).to_be_visible()
    tab.check_access()
    tab.tap("Next round")
    says(tab, "Round 2")
    saved, turns = saved_rounds(tab, cli_json)
    assert [round["ending"] for round in saved["rounds"]] in (["joker", "unfinished"], ["gin", "unfinished"])
    assert ["assisted" in turn for turn in turns if "discard" in turn][:4] == [True, True, False, False]
    tab.tap(tab.page.get_by_role("link", name="Go on with your game"))
    says(tab, "Match no. 7")


def test_playing_by_keyboard_through_a_reload(visit, cli_json):
    tab = visit("#play", dark=True)
    tab.page.get_by_label("Match number").fill("7")
    tab.page.keyboard.press("Enter")
    says(tab, "or draw from the stock")
    tab.page.keyboard.press("h")
    says(tab, "Expected points")
    tab.page.reload()
    says(tab, "or draw from the stock")
    tab.page.keyboard.type("u")
    says(tab, "You took")
    tab.page.keyboard.press("ArrowRight")
    chosen = tab.page.locator(".slot[aria-pressed=true]").get_attribute("data-key").removeprefix("held-")
    tab.check_access()
    tab.page.keyboard.press("Enter")
    _, turns = saved_rounds(tab, cli_json)
    assert re.fullmatch(f"take .. discard {chosen} assisted", turns[0])
    assert re.fullmatch("draw ..", turns[-1])


def test_after_a_hint_discard_throws_the_advised_card(visit, cli_json):
    tab = visit("#play")
    tab.page.get_by_label("Match number").fill("7")
    tab.tap("Deal")
    tab.tap("Draw")
    tab.tap(tab.page.locator(".hand button").first, position={"x": 8, "y": 20})
    chosen = tab.page.locator(".hand button").first.get_attribute("data-key")
    tab.tap("Hint")
    advised = tab.page.locator(".hand .slot:has(.best)").get_attribute("data-key")
    tab.tap("Discard")
    _, turns = saved_rounds(tab, cli_json)
    assert advised != chosen and f"discard {advised.removeprefix('held-')}" in turns[0]
