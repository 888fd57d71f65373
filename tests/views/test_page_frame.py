"""What stands around every view of the report page: its problems, its history and its width."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.tabs import check_access
from tests.views.games import BROKEN_MELD, GAME
from tests.views.reading import press


def test_back_and_a_reload_return_to_the_same_height(write, visit):
    write("Player: Aki\n".join([GAME] * 4))
    page = visit()
    page.get_by_role("button", name="Show more").click()
    last_round = page.locator(".rounds .name").last
    last_round.scroll_into_view_if_needed()
    height = page.evaluate("new Promise(done => requestAnimationFrame(() => done(scrollY)))")
    last_round.click()
    assert page.evaluate("scrollY") == 0 < height
    page.go_back()
    expect(last_round).to_be_in_viewport()
    assert page.evaluate("scrollY") == height
    page.evaluate("new Promise(done => { addEventListener('scroll', () => done()); scrollTo(0, 300) })")
    page.reload()
    page.locator("h1").wait_for()
    assert page.evaluate("scrollY") == 300


def test_a_link_to_a_missing_step_says_so(write, visit):
    write(GAME)
    page = visit("m9-r9-t9")
    expect(page.get_by_role("alert")).to_contain_text("no such turn")
    check_access(page)
    page.get_by_role("link", name="Summary").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_error_comes_before_warnings_and_can_be_closed(write, visit):
    chatter = "".join(f"what a {kind} day it was\n" for kind in ("fine", "long", "cold", "grey"))
    log = chatter + GAME.replace("draw 7h discard 9s", "draw 7h discard As")
    write(log, status=1)
    page = visit()
    page.set_viewport_size({"width": 390, "height": 720})
    problems, line = page.locator(".problems"), log.splitlines().index("draw 7h discard As") + 1
    expect(problems.locator("summary strong")).to_have_text(re.compile(r"1 error and \d warnings?"))
    expect(problems.locator("li").first).to_contain_text(f"Error game.txt:{line}")
    expect(page.locator(".rounds li").last).to_contain_text(f"Cut short by the error on line {line}")
    check_access(page)
    problems.locator("summary").click()
    for keys in ([], ["ArrowRight"], ["s"]):
        press(page, *keys)
        assert problems.bounding_box()["height"] < 60
        expect(problems.locator(".teaser")).to_contain_text(f"game.txt:{line}")


def test_a_review_with_no_match_shows_why(write, visit):
    write("Hand: As 2s\nUpcard: 7c\n", "--round", 2, status=1)
    page = visit()
    assert press(page, "ArrowRight", "n", "]") == "summary"
    expect(page.locator("h1")).to_have_text("There is no match to review")
    expect(page.locator(".problems li.error").first).to_contain_text("game.txt:1")


def test_an_engine_for_other_rules_is_never_out_of_sight(write, visit):
    write("Hand: As\nUpcard: 7c\n" * 5 + GAME, "--set", "gin_bonus=20", status=1)
    for link in ("summary", BROKEN_MELD):
        shown = visit(link).get_by_text("no engine has been fitted").locator("visible=true")
        expect(shown).to_be_in_viewport()


def assert_fits(page, width):
    page.set_viewport_size({"width": width, "height": 640})
    for _ in range(7):
        assert page.evaluate("document.documentElement.scrollWidth") == width, page.url
        press(page, "ArrowRight")


def test_it_fits_a_phone_and_remembers_the_theme(write, visit):
    write(f"Player: {'Aki' * 30}\n{GAME}")
    page = visit()
    assert_fits(page, 320)
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    press(page, "t")
    expect(page.locator("body")).to_have_css("background-color", light)
    expect(visit().locator("body")).to_have_css("background-color", light)


@pytest.mark.parametrize("width", [320, 375, 620])
def test_wide_letters_wrap_and_never_overflow(write, visit, width):
    """A reader's fonts may be far wider than those of this machine."""
    write("Player: Aki\n".join([GAME] * 10))  # Counts of two digits.
    page = visit()
    page.evaluate("document.styleSheets[0].insertRule('body * { letter-spacing: 0.12em }')")
    assert_fits(page, width)
