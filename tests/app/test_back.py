"""Back returns to what the player last saw, as they left it."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.app.screens import says
from tests.app.tabs import PHONE
from tests.views.games import BROKEN_MELD, GAME


def test_back_keeps_the_form_and_steps_through_the_review_of_a_played_round(visit):
    tab = visit("#play=new", PHONE)
    page = tab.page
    page.get_by_label("Deal number").fill("59")
    tab.tap(page.get_by_role("link", name="read them"))
    says(tab, "The first side to 101 wins")
    page.go_back()
    expect(page.get_by_label("Deal number")).to_have_value("59")
    tab.tap("Deal")
    tab.tap("Take it")
    says(tab, "You took")
    tab.outrun("held-4h knock")

    summary, step = page.locator(".review .rival"), page.locator(".review .felt h1")
    tab.tap(page.get_by_role("link", name="Turns", exact=True))
    tab.tap("Next turn")
    expect(step).to_have_text("Turn 1")
    tab.tap(page.get_by_role("link", name="Open on the board"))
    says(tab, "Change cards")
    page.go_back()
    expect(step).to_have_text("Turn 1")
    page.go_back()
    page.go_back()
    expect(summary).to_be_visible()

    tab.tap("Next round")
    expect(page.locator(".play h1")).to_have_text("Round 2")
    page.go_back()
    expect(summary).to_be_visible()
    page.reload()
    tab.tap(page.get_by_role("link", name="Back to round 2"))
    expect(page.locator(".play h1")).to_have_text("Round 2")
    tab.tap(page.get_by_role("link", name="New match"))
    expect(page.get_by_label("Deal number")).to_have_value("")


def test_back_keeps_the_answers_given_with_no_spoilers_and_the_switch(visit):
    tab = visit("#home", PHONE)
    page, game = tab.page, tab.add_log(GAME)
    switch = page.get_by_role("switch", name="No spoilers")
    tab.go(f"#review={game}/{BROKEN_MELD}")
    tab.tap(switch)
    tab.tap(page.locator(".hand").get_by_role("button", name="queen of hearts"), position={"x": 8, "y": 20})
    tab.tap("Discard Q♥")
    tab.tap(page.get_by_role("link", name="Open on the board"))
    says(tab, "Change cards")
    page.go_back()
    expect(page.locator(".pick h2")).to_contain_text("Discard Q♥")

    tab.tap(page.get_by_role("link", name="Progress"))
    says(tab, "points lost")
    tab.go(f"#review={game}")
    tab.tap(switch)
    page.go_back()
    says(tab, "points lost")
    page.go_back()
    expect(page.locator(".verdict")).to_be_visible()
    expect(switch).not_to_be_checked()


def test_take_back_is_offered_only_where_back_undoes_a_move(visit):
    tab = visit("#position=" + quote("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Ks --discards Kd"), PHONE)
    page = tab.page
    tab.tap("Discard K♠")
    says(tab, "You threw K♠.")
    page.reload()
    expect(page.get_by_role("button", name="Take back")).to_be_visible()
    tab.tap(page.get_by_role("link", name="Change cards"))
    tab.tap("See every move")
    expect(page.get_by_role("button", name="Draw at random")).to_be_visible()
    expect(page.get_by_role("button", name="Take back")).to_have_count(0)
