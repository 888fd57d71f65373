"""The page of `review --html`, driven in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ginreplay.advisors.classic import Classic
from ginreplay.engine import Evaluation
from ginreplay.game.cards import Card
from ginreplay.game.dealer import Dealer
from ginreplay.game.match import Match
from ginreplay.game.moves import Move, Option, Rollout
from ginreplay.game.position import Position
from ginreplay.game.round import Choice
from ginreplay.game.rules import Rules
from ginreplay.logs import parse_cards, write_match
from ginreplay.verdicts.judge import judge
from ginreplay.verdicts.reviews import MatchReview, RoundReview
from ginreplay.views.page import Page
from ginreplay.views.summary import Totals
from tests.views.games import BROKEN_MELD, GAME, PATCHY, SPOILT_GIN

CLOSE_FINISH = """
Score: 100-100
Hand: 2d 3d 4d 8h 8s Js Qs Ks Ac 9h
Upcard: 6c
draw joker
draw 8c discard 9h
draw joker
"""

MARKUP = "</script><img src=x onerror=alert(1)><!--"
PLUGIN = f"""
from ginreplay.advisors.hooks import Advisor, hookimpl
from ginreplay.verdicts.findings import Finding

class Nagger(Advisor):
    name = "nagger"

    def review_decision(self, decision):
        if decision.position.upcard:
            yield Finding(kind="hasty", severity="mistake", message={MARKUP!r})

    def review_round(self, round):
        yield Finding(kind="over", message="That was a round.")

@hookimpl
def ginreplay_advisors():
    return [Nagger]
"""


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        give_up = pytest.fail if "GINREPLAY_NEED_BROWSER" in os.environ else pytest.skip
        give_up("the page's tests need chromium, chromium-browser or google-chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser):
    """Open review.html. Every test also fails on a console error, a dialog, or a request for anything else."""
    page, trouble, address = browser.new_page(), [], Path("review.html").resolve().as_uri()
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith((address, "data:")) or trouble.append(request.url))

    def visit(link=""):
        page.goto(f"{address}#{link}" if link else address)
        page.locator("h1").wait_for()
        return page

    yield visit
    page.close()
    assert trouble == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("location.hash.slice(1)")


def cells(page, state):
    return set(page.locator(f"td.{state}").evaluate_all("cells => cells.map(cell => cell.dataset.card)"))


def every_step(page):
    """Step from the summary to the last step, and give the text of each by its link."""
    return page.evaluate("""() => {
        const seen = {};
        while (!(location.hash.slice(1) in seen)) {
            seen[location.hash.slice(1)] = document.querySelector("main").textContent;
            dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        }
        return seen;
    }""")


def test_keys_clicks_and_links_lead_through_the_turns(write, visit):
    write(GAME)
    page = visit()
    assert press(page, "ArrowRight") == "m1-r1-t1-upcard"
    assert press(page, "ArrowRight", "ArrowRight", "ArrowLeft") == "m1-r1-t1"
    assert press(page, "n") == BROKEN_MELD
    assert press(page, "]") == "m1-r2-t1-upcard"
    assert press(page, "n") == SPOILT_GIN
    assert press(page, "[") == "m1-r1-t1-upcard"
    assert press(page, "s") == "summary"

    page = visit("m1-r1-t3")
    expect(page.locator("h1")).to_have_text("Turn 3")
    assert press(page, "p") == BROKEN_MELD
    page.reload()
    expect(page.locator(".verdict h2")).to_contain_text("Blunder")
    page.get_by_role("link", name="The end").click()
    expect(page.locator(".ending")).to_contain_text("Second joker")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Turn 2")
    page.locator(".chart .target").nth(1).click()
    expect(page.locator("h1")).to_have_text("Turn 1")
    page.get_by_label("Round", exact=True).select_option("Round 2")
    page.get_by_role("button", name="Next mistake").click()
    expect(page.locator(".verdict h2")).to_contain_text("Missed gin")
    expect(visit("m9-r9-t9").locator(".headline")).to_be_visible()


def test_the_page_agrees_with_the_json(write, visit, cli_json):
    write(GAME)
    match = cli_json("review", "game.txt", "--depth", 0)["matches"][0]
    decisions = [decision for round in match["rounds"] for decision in round["decisions"]]
    flagged = [found for each in decisions for found in each["findings"] if found["severity"] != "info"]
    flagged.sort(key=lambda found: -found["data"]["loss"])
    page = visit()
    assert page.locator(".worst p").all_inner_texts() == [found["data"]["reason"] for found in flagged]
    ledger = [float(text.replace("−", "-")) for text in page.locator(".ledger .number").all_inner_texts()]
    assert ledger == pytest.approx([*match["ledger"].values(), sum(match["ledger"].values())], abs=0.051)

    page.locator(f".worst a[href='#{BROKEN_MELD}']").click()
    expect(page.locator("h1")).to_have_text("Turn 2")
    page.locator(".options summary").click()
    values = [float(text.replace("−", "-")) for text in page.locator(".option .number:not(.gap)").all_inner_texts()]
    assert sorted(values, reverse=True) == pytest.approx([each["value"] for each in decisions[2]["options"]], abs=0.051)
    assert all(page.locator(".option .reason").all_inner_texts())


def test_the_cards_the_grid_and_the_chart(write, visit):
    write(GAME)
    page = visit(BROKEN_MELD)
    assert sorted(page.locator(".group .caption").all_text_contents()) == ["Deadwood 15", "Run", "Run", "Set"]
    page.locator(".hand").get_by_role("button", name="queen of hearts").click()
    expect(page.locator("td.cell")).to_have_count(52)
    assert cells(page, "held") == {"As", "2s", "3s", "7h", "7d", "7c", "9c", "Tc", "Jc", "5d"}
    assert cells(page, "gone") == {"Kd", "Qh"}
    assert cells(page, "gin-out") == {"4s", "7s", "8c", "Qc"}
    page.locator(".hand").get_by_role("button", name="10 of clubs").click()
    assert cells(page, "gone") == {"Kd", "Tc"} and not cells(page, "gin-out")

    chart = page.locator(".chart > svg")
    assert [chart.locator(mark).count() for mark in (".luck", ".knock", ".joker")] == [4, 2, 2]
    assert chart.locator("text.flag").first.text_content() == "??"


def test_no_spoilers_looks_the_same_whatever_was_played(write, visit):
    """A blunder and a sound move in the same position must give the same markup."""
    seen = []
    for card in ("Tc", "Qh"):
        write(GAME.partition("draw joker")[0].replace("discard Tc", f"discard {card}"))
        page = visit("summary?no-spoilers")
        page.reload()
        page.locator("h1").wait_for()
        views = [page.locator("main").inner_html()]
        for _ in range(3):
            press(page, "ArrowRight")
            views += [page.title(), page.locator("main").inner_html(), page.locator("#spoken").text_content()]
        assert press(page, "p", "n") == f"{BROKEN_MELD}?no-spoilers"
        seen.append(views)
    assert seen[0] == seen[1]


def test_no_spoilers_opens_only_the_turn_picked_by_keyboard_alone(write, visit):
    write(GAME)
    page = visit(BROKEN_MELD)
    assert press(page, "h") == f"{BROKEN_MELD}?no-spoilers"
    expect(page.locator(".verdict, .options, .chart, .ledger, .sign, .gin-out")).to_have_count(0)
    for _ in range(40):
        if page.evaluate("document.activeElement.dataset.key") != "Qh":
            page.keyboard.press("Tab")
    press(page, "Enter")
    expect(page.locator(".question h2")).to_have_text("Knock, or play on?")
    press(page, "Tab", "Enter")
    expect(page.locator(".pick h2")).to_contain_text("Discard Q♥ and knock")
    expect(page.locator(".verdict h2")).to_contain_text("Blunder")
    expect(page.locator(".chart .dot")).to_have_count(1)
    press(page, "ArrowRight")
    expect(page.locator(".verdict, .ledger")).to_have_count(0)

    page.goto("about:blank")
    expect(visit().locator(".worst")).to_have_count(0)
    page.get_by_role("switch").click()
    expect(page.locator(".worst")).to_be_visible()


def test_names_and_findings_are_shown_as_text(write, visit):
    Path("plugins").mkdir()
    Path("plugins/nagger.py").write_text(PLUGIN)
    write(f"Player: {MARKUP} 秋\n{GAME}\n{MARKUP}\n", "--plugins-dir", "plugins")
    page = visit()
    expect(page.locator(".source")).to_contain_text(f"{MARKUP} 秋")
    expect(page.locator(".problems .warning")).to_contain_text(MARKUP)
    assert press(page, "n") == "m1-r1-t1-upcard"
    expect(page.locator(".findings li", has_text="nagger")).to_have_text(f"nagger Mistake hasty: {MARKUP}")
    expect(visit("m1-r1-end").locator(".findings li", has_text="nagger")).to_contain_text("That was a round.")
    expect(page.locator("img")).to_have_count(0)


def test_patchy_logs_and_several_matches(write, visit):
    write(f"{PATCHY}\nPlayer: Aki\n{CLOSE_FINISH}\nRules: three-jokers\n{GAME}")
    seen = every_step(visit())
    assert "3 matches" in seen["summary"] and "Left out as assisted" in seen["summary"]
    assert "assisted" in seen["m1-r1-t1"] and "assisted" not in seen["m1-r1-t3"]
    assert "approximate" in seen["m1-r1-t3"] and "1 forgotten card" in seen["m1-r1-t3"]
    assert "an unknown count" in seen["m1-r1-end"] and "ledger" not in seen["m1-r1-end"]
    assert "Unfinished" in seen["m1-r2-end"]
    assert "match score" in seen["m2-r1-t1"] and "% in winning chance" in seen["m2-r1-t1"]
    assert "three-jokers" in seen["m3-r2-end"]
    assert not [link for link, text in seen.items() if any(slip in text for slip in ("undefined", "NaN", "null"))]


def test_one_turn_opens_on_that_turn(write, visit):
    write(GAME, "--round", 2, "--turn", 2, "--rollouts", 4)
    page = visit()
    expect(page.locator(".verdict h2")).to_contain_text("Missed gin")
    expect(page.locator(".options")).to_contain_text("error ±")
    assert press(page, "s") == "summary"
    seen = every_step(page)
    assert list(seen) == ["summary", SPOILT_GIN, "m1-r2-end"]
    assert "lost" not in seen["summary"]


def test_a_gap_within_the_rollouts_error_is_too_close_to_call(visit):
    position = Position(parse_cards("As 2s 3s 7h 7d 7c 9c Tc Kd Qh 5d"))
    noisy = Rollout(rounds=4, standard_error=3, gap_error=3, gin=1, knock=0, undercut=0, joker=0)
    best, played = (
        Option(Move("discard", Card(code)), value, 34, rollout=noisy) for code, value in (("Kd", 30), ("Qh", 28))
    )
    decision = judge(Choice(1, None, position, played.move), Evaluation((best, played), best, rolled_out=True))
    round = RoundReview(1, None, position, position, (decision,), (), "unfinished", None, None, None, None, None)
    report = Page()
    report.add(MatchReview("made-up", None, None, Rules(), (round,), None, None))
    Path("review.html").write_text(report.html(Totals(), []), encoding="utf-8")
    page = visit("m1-r1-t1")
    expect(page.locator(".verdict h2")).to_have_text("Too close to call")
    expect(page.locator(".option", has_text="too close to call")).to_contain_text("Discard Q♥")


def test_a_review_with_no_match_shows_why(write, visit):
    write("Hand: As 2s\nUpcard: 7c\n", "--round", 2, status=1)
    page = visit()
    assert press(page, "ArrowRight", "n", "]") == "summary"
    expect(page.locator("h1")).to_have_text("There is no match to review")
    expect(page.locator(".problems .error").first).to_contain_text("game.txt:1")


def test_an_engine_for_other_rules_is_never_out_of_sight(write, visit):
    write("Hand: As\nUpcard: 7c\n" * 5 + GAME, "--set", "gin_bonus=20", status=1)
    for link in ("summary", BROKEN_MELD):
        expect(visit(link).get_by_text("no engine has been fitted")).to_be_in_viewport()


def assert_fits(page, width):
    page.set_viewport_size({"width": width, "height": 640})
    for _ in range(7):
        assert page.evaluate("document.documentElement.scrollWidth") == width, page.url
        press(page, "ArrowRight")


def test_it_fits_a_phone_in_light_and_dark(write, visit):
    write(f"Player: {'Aki' * 30}\n{GAME}")
    page = visit()
    assert_fits(page, 320)
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    press(page, "t")
    expect(page.locator("body")).to_have_css("background-color", light)


@pytest.mark.parametrize("width", [320, 375, 620])
def test_wide_letters_wrap_and_never_overflow(write, visit, width):
    """A reader's fonts may be far wider than those of this machine."""
    write("Player: Aki\n".join([GAME] * 10))  # Counts of two digits.
    page = visit()
    page.evaluate("document.styleSheets[0].insertRule('body * { letter-spacing: 0.12em }')")
    assert_fits(page, width)


def simulated(rounds):
    """Rounds that are each a match, played on to gin or the second joker, so as long as rounds get."""
    player, rules = Classic(knock_at=0), Rules()
    played = (Dealer(rules, 1, number).play_out(lambda at: player.rank_moves(at)[0]) for number in range(rounds))
    return "".join(write_match(Match(rules, rounds=[round])) for round in played)


def test_ten_rounds_take_under_a_tenth_of_three_megabytes(write, visit):
    """So a hundred fit in three: the styles and scripts, which they need once, are counted here ten times."""
    write(simulated(10))
    assert Path("review.html").stat().st_size < 300_000
    page = visit()
    expect(page.locator(".rounds li")).to_have_count(10)
    shown = page.locator(".worst li").count()
    page.get_by_role("button", name="Show more").click()
    assert page.locator(".worst li").count() > shown
    expect(visit("m10-r1-t1").locator(".hand .card")).to_have_count(11)
