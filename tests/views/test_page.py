"""The page of `review --html`, driven in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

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
from tests.app.tabs import check_access
from tests.views.games import BROKEN_MELD, GAME, PATCHY, SPOILT_GIN
from tests.views.reading import cells, every_step, figures, held, press

CLOSE_FINISH = """
Score: 100-100
Hand: 2d 3d 4d 8h 8s Js Qs Ks Ac 9h
Upcard: 6c
draw joker
draw 8c discard 9h
draw joker
"""

JOINED_LATE = """
Round 3
Holding: 2c 3c 4c 7s 7h 7d Td Jd Qd Ah
Gone: Ks 9h
Stock: 25
9d Ah gin
Joker deadwood: 10
"""

# Gin is there after the upcard, but another card is thrown. Then a knock that throws the right card too early.
UPCARD_FOR_GIN = """
Hand: As 2s 3s 4s 7h 7d 9c Tc Jc Qh
Upcard: 7c
take 7c discard As knock
Joker deadwood: 20

Hand: 4h 5h 6h 9s 9d Jc Qc Kc 8s Kh
Upcard: 9h
take 9h discard Kh knock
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
    expect(visit("m1-r2").locator("h1")).to_have_text("Turn 1, the upcard")


def test_the_page_agrees_with_the_json(write, visit, cli_json):
    write(GAME)
    match = cli_json("review", "game.txt", "--depth", 0)["matches"][0]
    decisions = [decision for round in match["rounds"] for decision in round["decisions"]]
    page = visit()
    worst = max(decisions, key=lambda decision: decision["loss"])
    expect(page.locator(".worst .why").first).to_have_text(worst["reason"])
    expect(page.locator(".worst .principle").first).to_have_text(worst["principle"])
    assert figures(page.locator(".tiles .count")) == list(match["counts"].values())
    expected, deal, draws, jokers, choices, residual = parts = match["ledger"].values()
    ledger = [expected, deal, draws + residual, jokers, choices, sum(parts)]
    assert figures(page.locator(".ledger .number")) == pytest.approx(ledger, abs=0.2)  # The draws take up the rounding.
    expect(page.locator(".worst .held").first.locator(".card")).to_have_count(len(worst["position"]["hand"]))

    page.locator(f".worst a[href='#{BROKEN_MELD}']").click()
    expect(page.locator("h1")).to_have_text("Turn 2")
    expect(page.locator(".verdict")).to_contain_text(decisions[2]["reason"])
    page.get_by_role("button", name="more moves").click()
    values = [option["value"] for option in decisions[2]["options"]]
    assert figures(page.locator(".option .value")) == pytest.approx(values, abs=0.051)


def test_the_cards_the_grid_and_the_chart(write, visit):
    write(GAME)
    page = visit(BROKEN_MELD)
    assert sorted(page.locator(".group .caption").all_text_contents()) == ["Deadwood 15", "Run", "Run", "Set"]
    page.get_by_role("button", name="Outs", exact=True).click()
    held(page, "queen of hearts").click()
    expect(page.locator(".grid .cell")).to_have_count(52)
    assert cells(page, "held") == {"As", "2s", "3s", "7h", "7d", "7c", "9c", "Tc", "Jc", "5d"}
    assert cells(page, "gone") == {"Kd", "Qh"}
    assert cells(page, "gin-out") == {"4s", "7s", "8c", "Qc"}
    held(page, "10 of clubs").click()
    assert cells(page, "gone") == {"Kd", "Tc"} and not cells(page, "gin-out")

    chart = page.locator(".chart > svg")
    assert [chart.locator(mark).count() for mark in (".luck", ".knock", ".joker")] == [4, 2, 2]
    assert chart.locator("text.flag").first.text_content() == "??"


def test_a_tap_on_any_discard_shows_its_draw_map_as_hint_gives_it(write, visit, cli_json):
    write(GAME)
    page = visit(BROKEN_MELD)
    position = ["As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d", "--discards", "Kd", "--score", "0-0", "--depth", 0]
    for name, code in (("10 of clubs", "Tc"), ("7 of hearts", "7h")):
        held(page, name).click()
        draws = cli_json("hint", *position, "--why", code)["why"]["draws"]
        shown = page.locator(".grid .cell:has(.figure)")
        gains = dict(zip(cells(page, "cell:has(.figure)", list), figures(shown.locator(".figure")), strict=True))
        assert gains == pytest.approx({draw["card"]: draw["gain"] for draw in draws}, abs=0.51)
    # With the set broken, the last seven mends it. That it stands out must not hang on colour.
    held(page, "10 of clubs").click()
    assert {"4s", "7s"} <= cells(page, "stands-out") < set(gains)
    expect(page.locator(".grid .stands-out").first).to_have_css("font-weight", "800")
    expect(page.locator(".grid .usual").first).not_to_have_css("font-weight", "800")


def test_a_close_finish_is_told_in_winning_chance_with_its_missed_knocks(write, visit, root):
    write(
        (root / "sample_logs/close-finish.txt").read_text(encoding="utf-8"),
        "--advisor",
        "classic",
        "--advisor",
        "knock",
    )
    page = visit()
    expect(page.locator(".chances svg")).to_have_accessible_name(re.compile(r"100-100: \d+\.\d%.* 100-101: 0"))
    expect(page.locator(".upshot")).to_contain_text("in winning chance")
    expect(page.locator(".review")).not_to_contain_text("points")
    expect(page.locator(".findings .advisor").first).to_have_text("classic")
    page.locator(".rounds .result").click()
    expect(page.locator(".knocks .mark")).to_have_text(["missed", "missed"])


def test_a_whole_match_is_quick_to_read(write, visit, root):
    write((root / "sample_logs/full-match.txt").read_text(encoding="utf-8"))
    page = visit()
    expect(page.locator(".rounds li").first).not_to_contain_text("knock")
    expect(page.locator(".worst")).to_contain_text("turns running")
    expect(page.locator(".rounds .flags", has_text="×")).not_to_have_count(0)
    expect(page.locator(".chances")).to_have_count(0)  # The match was never close.

    check_access(page)
    page.locator(".rounds .result").last.click()
    expect(page.locator(".felt > header .facts")).to_contain_text("122-28")
    page.get_by_label("Round", exact=True).select_option("Round 1")
    page.get_by_role("link", name="The end").click()
    expect(page.locator(".knocks tbody tr")).to_have_count(0)
    page.get_by_role("button", name="Show all 22 chances").click()
    expect(page.locator(".knocks tbody tr")).to_have_count(22)
    page.locator(".knocks").get_by_role("link", name="Turn 9").click()
    expect(page.locator("h1")).to_have_text("Turn 9")

    page.set_viewport_size({"width": 1024, "height": 700})
    for link in page.locator(".strip a").all()[::-11]:
        expect(link).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 700})
    expect(page.locator(".strip.more-before.more-after [aria-current]")).to_be_in_viewport(ratio=1)


def test_hindsight_notes_and_a_round_joined_late(write, visit):
    write(GAME.replace("discard Tc", f"discard Tc  # {MARKUP}") + JOINED_LATE)
    seen = every_step(visit())
    assert "In hindsight: A knock on turn" in seen["summary"]
    assert "HindsightA knock on turn" in seen["m1-r1-end"] and "hindsight-knock" not in seen["m1-r1-end"]
    assert [link for link, text in seen.items() if MARKUP in text] == ["summary", BROKEN_MELD, "m1-r1-end"]
    assert "Stock 24" in seen["m1-r3-t1"] and "m1-r3-t1-upcard" not in seen
    assert "not written down" in seen["m1-r3-end"] and "The round's ledger" not in seen["m1-r3-end"]


def test_a_close_score_is_shown_in_winning_chances_best_first(write, visit, cli_json):
    write(CLOSE_FINISH)
    [*_, decision] = cli_json("review", "game.txt", "--depth", 0)["matches"][0]["rounds"][0]["decisions"]
    page = visit("m1-r1-t1")
    expect(page.locator(".chart h2")).to_have_text("Chance to win the match")
    expect(page.locator(".chart .level").first).to_contain_text("%")
    page.get_by_role("button", name="more moves").click()
    chances = sorted((100 * option["win_chance"] for option in decision["options"]), reverse=True)
    assert figures(page.locator(".option .value")) == pytest.approx(chances, abs=0.051)
    expect(page.locator(".option").first).to_contain_text("Best")


def test_moves_are_told_whole(write, visit):
    write(UPCARD_FOR_GIN)
    page = visit("m1-r1-t1-upcard")
    take = page.locator(".option", has_text="Played")
    expect(take.locator(".words")).to_have_text(re.compile(r"^Take (the upcard|7♣)$"))
    expect(take).to_contain_text("then discard Q♥ and go gin")
    expect(visit("m1-r2-t1").locator(".verdict dd").nth(1)).to_contain_text("Discard K♥ and play on")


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
    assert "Gone 2" in seen["m1-r1-t3"]
    assert "an unknown count" in seen["m1-r1-end"] and "ledger" not in seen["m1-r1-end"]
    assert "Unfinished" in seen["m1-r2-end"]
    assert "match score" in seen["m2-r1-t1"] and "Chance to win the match" in seen["m2-r1-t1"]
    assert "Three jokers" in seen["m3-r2-end"]
    assert not [link for link, text in seen.items() if any(slip in text for slip in ("undefined", "NaN", "null"))]


def test_a_flag_on_a_move_made_with_advice_says_why_it_is_in_no_total(write, visit):
    deal = UPCARD_FOR_GIN.partition("take 7c")[0]
    write(f"{deal}take 7c discard Qh gin\nJoker deadwood: 9\n{deal}take 7c discard Tc assisted\n")
    seen = every_step(visit())
    assert "flagged no move that you made without advice" in seen["summary"]
    assert "assisted turn" in seen["summary"]
    assert "none of it is counted" in seen["m1-r2-t1"]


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
    Path("review.html").write_text(report.html([]), encoding="utf-8")
    page = visit("m1-r1-t1")
    expect(page.locator(".verdict h2")).to_have_text("Too close to call")
    expect(page.locator(".option", has_text="too close to call")).to_contain_text("Discard Q♥")


def simulated(rounds):
    """Rounds that are each a match, played on to gin or the second joker, so as long as rounds get."""
    player, rules = Classic(knock_at=0), Rules()
    played = (Dealer(rules, 1, number).play_out(lambda at: player.rank_moves(at)[0]) for number in range(rounds))
    return "".join(write_match(Match(rules, rounds=[round])) for round in played)


def test_a_hundred_rounds_would_fit_in_three_megabytes(write, visit):
    write(simulated(10))
    needed_once = len(Page().html([]))
    assert needed_once + 10 * (Path("review.html").stat().st_size - needed_once) < 3_000_000
    page = visit()
    expect(page.locator(".rounds li")).to_have_count(10)
    shown = page.locator(".worst li").count()
    page.get_by_role("button", name="Show more").click()
    assert page.locator(".worst li").count() > shown
    expect(visit("m10-r1-t1").locator(".hand .card")).to_have_count(11)


def test_the_engines_hand_is_stepped_through_beside_the_players(write, visit):
    write(GAME)
    page = visit()
    page.locator(".rounds li").last.get_by_role("link", name="The engine went gin on turn 2").click()
    you, engine = page.locator(".both-hands > div").all()
    page.get_by_role("button", name="Both hands at the end").click()
    expect(you).to_contain_text("Drew 9♣")
    expect(engine).to_contain_text("No move on this turn")
    page.get_by_role("button", name="Both hands a turn earlier").click()
    expect(you).to_contain_text("Drew 7♥, threw 9♠")
    expect(you.locator(".raised .card")).to_have_attribute("aria-label", "2 of diamonds")
    expect(engine).to_contain_text("Deadwood 0")
