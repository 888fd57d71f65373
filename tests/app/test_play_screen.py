"""A player's ways through Play, in Chromium, by touch on a phone and by keyboard on a desktop."""

import datetime
import re

from playwright.sync_api import expect

from tests.app.conftest import SITE
from tests.app.screens import saved_rounds, says, settle
from tests.app.tabs import PHONE
from tests.app.test_small_screens import FAULTS, SIZES

# Throws the last loose card, and knocks as soon as it can.
PLAY_OUT = """async () => {
    const find = (selector) => document.querySelector(selector);
    while (!find(".banner") || find("[data-version]").ariaBusy === "true") {
        const move = find("[data-key=draw], [data-key=knock][aria-disabled=false]");
        const last = [...document.querySelectorAll(".hand button")].at(-1);
        if (find("[data-version]").ariaBusy === "false") (move ?? last).click();
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
}"""


def test_a_discard_that_outruns_the_play_screen_counts(visit, cli_json):
    tab = visit("#play")
    tab.page.get_by_label("Deal number").fill("7")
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
    tab.page.get_by_label("Deal number").fill("7")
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
            assert tab.page.locator(".meld .drawn").count()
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
    says(tab, "Deal no. 7")


def test_playing_by_keyboard_through_a_reload(visit, cli_json):
    tab = visit("#play", dark=True)
    tab.page.get_by_label("Deal number").fill("7")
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
    tab.page.get_by_label("Deal number").fill("7")
    tab.tap("Deal")
    tab.tap("Draw")
    tab.tap(tab.page.locator(".hand button").first, position={"x": 8, "y": 20})
    chosen = tab.page.locator(".hand button").first.get_attribute("data-key")
    tab.tap("Hint")
    advised = tab.page.locator(".hand .slot:has(.best)").get_attribute("data-key")
    tab.tap("Discard")
    _, turns = saved_rounds(tab, cli_json)
    assert advised != chosen and f"discard {advised.removeprefix('held-')}" in turns[0]


def test_a_hint_leaves_a_card_that_was_picked_while_it_was_coming(visit):
    tab = visit("#play=day-2026-12-31")
    tab.tap("Draw")
    says(tab, "You drew J♠")
    tab.outrun("hint held-5h")
    expect(tab.page.locator(".hand .slot:has(.best)")).not_to_have_attribute("data-code", "5h")
    expect(tab.page.locator(".slot[aria-pressed=true]")).to_have_attribute("data-code", "5h")


def test_todays_deal_is_found_played_compared_and_shared(visit):
    tab = visit("#rules", PHONE)
    page = tab.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.clock.set_fixed_time(datetime.datetime(2026, 12, 31, 23, 30))
    tab.go("#home")
    tab.tap(page.get_by_role("link", name="Today's deal"))
    for number in (1, 2, 3):
        expect(page.locator("h1")).to_have_text(f"Today's deal {number}/3")
        expect(page.get_by_text("the engine plays the same cards")).to_have_count(int(number == 1))
        page.evaluate(PLAY_OUT)
        if number < 3:
            tab.tap("Next round")
    expect(page.locator(".banner h1")).to_contain_text("engine")
    expect(page.locator(".final")).to_contain_text("Round 3")
    expect(page.locator(".lesson .versus")).to_contain_text("The engine")
    expect(page.locator(".lesson .first")).to_be_in_viewport()
    tab.check_access()
    tab.tap("Both hands at the end")
    expect(page.get_by_role("button", name="Both hands a turn later")).to_be_disabled()

    you, engine = page.locator(".total b").all_text_contents()
    tab.tap("Share your result")
    tab.tap("Copy")
    expect(page.locator("#toast")).to_contain_text("copied")
    text = page.evaluate("navigator.clipboard.readText()")
    assert f"Me {you}, the engine {engine}" in text
    assert text.endswith("#play=day-2026-12-31" if SITE else "deal number 20261231.")
    assert not re.search("[♠♥♦♣?]", text) and (tab.address in text) == bool(SITE)

    tab.tap("Play this deal again")
    expect(page.locator("h1")).to_have_text("Round 3 again")
    tab.go("#home")
    expect(page.get_by_role("link", name="Today's deal")).to_contain_text(f"You scored {you}, the engine {engine}")


def test_the_hand_and_the_cards_gone_are_in_view_together_at_every_size(visit):
    tab = visit("#play=new?deal=59&rules=two-jokers", PHONE)
    page = tab.page
    page.emulate_media(reduced_motion="reduce")
    tab.tap("Deal")
    tab.tap("Take it")
    says(tab, "You took A♠")
    assert page.evaluate("document.getAnimations().length") == 0

    def check_sizes(*parts):
        for (width, height), text in [((390, 844), "200%"), *((size, "100%") for size in [*SIZES, (1280, 720)])]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("size => { document.documentElement.style.fontSize = size; scrollTo(0, 0) }", text)
            assert page.evaluate(FAULTS) == [], (width, height, text)
            for part in parts if text == "100%" else ():
                expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=5000)

    check_sizes(".hand", ".moves", ".seen .grid")
    tab.outrun("held-4h knock")
    expect(page.locator(".lesson .versus")).to_be_visible()
    check_sizes("[data-key=deal]")


def test_cards_move_and_the_order_of_the_loose_ones_is_kept(visit):
    tab = visit("#play=day-2026-12-31")
    page = tab.page

    def hand():
        settle(tab)
        return " ".join(page.locator(".hand .slot").evaluate_all("slots => slots.map(slot => slot.dataset.code)"))

    assert hand() == "4h 5h 7h Tc Jc 2s 5c 8s 9d Qh"
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...settings) {
            moved.push(this.parentElement.dataset.code);
            return animate.apply(this, settings);
        };
    }""")
    tab.tap("Draw")
    says(tab, "You drew J♠")
    assert "Js" in page.evaluate("moved")
    tab.tap("⇅ By draws")
    page.reload()
    assert hand() == "2s 8s Js 4h 5h 7h Qh 9d 5c Tc Jc"
