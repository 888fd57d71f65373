"""The board: its requests against `hint`, and its screen by touch and by keyboard."""

import random
import re
from collections import Counter
from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

from ginreplay.storage import data_folder
from tests.app.tabs import DESKTOP, PHONE

TEN = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d"
POSITION = f"{TEN} Ks --discards Kd"


@pytest.mark.parametrize(
    "words",
    [
        POSITION,
        f"{TEN} --upcard 4s --rules three-jokers",
        f"{TEN} --discards Kd,Qd --jokers-drawn 1 --stock 20 --score 90-90 --depth 0",
        f"{TEN} Ks --taken Ks --set knock_limit=3",
    ],
)
def test_the_advice_is_that_of_hint_and_the_editor_keeps_the_position(ask, cli_json, words):
    advised, expected = ask("board/advise", position=words), cli_json("hint", *words.split())
    assert advised["hint"]["answer"] == expected["answer"]
    assert [option["value"] for option in advised["hint"]["options"]] == [each["value"] for each in expected["options"]]
    assert any("no engine has been fitted" in warning for warning in advised["warnings"]) == ("--set" in words)
    shown = ask("board/read", position=words)
    assert ask("board/check", setup=shown["setup"])["position"] == shown["position"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("As 2s", "2 cards"),
        (f"{TEN} As", "As appears twice"),
        (f"{POSITION} --why Qh", "not in the hand"),
        (f"{POSITION} --depth 7", "--depth is 0, 1 or 2"),
        (f"{POSITION} --rollouts 1000000", "at most 1000 times"),
        (f"{POSITION} --log game.txt", "no option"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(refused, words, cause):
    assert cause in refused("board/advise", position=words)["message"]


def test_a_reviewed_move_keeps_its_values_on_the_board(ask):
    while not (review := ask("review/game", game="sample")["review"]):
        pass
    rounds = review["matches"][0]["rounds"]
    others = [each for round in rounds for each in round["decisions"] if each["played"] != each["best"]]
    discards = [each for each in others if each["played"]["action"] == "discard"][:6]
    assert discards
    for decision in discards:
        words = f"{decision['position']['shown']['command']} --why {decision['played']['card']}"
        options = ask("board/advise", position=words)["hint"]["options"]
        assert [each["value"] for each in options] == [each["value"] for each in decision["options"]]


def test_a_link_cannot_load_plugins(ask, tmp_path):
    (tmp_path / "plugin.py").write_text("open('loaded', 'w').close()")
    advised = ask("board/advise", position=f"{POSITION} --plugins-dir plugin.py")
    assert advised["warnings"] == ["The board does not use --plugins-dir."]
    assert not (tmp_path / "loaded").exists()


def test_playing_on_follows_the_rules_and_saves_nothing(ask, refused):
    thrown = ask("board/play", position=POSITION, action="discard", card="Ks")["position"]
    assert thrown == f"{TEN} --discards Kd,Ks"
    assert "twice" in refused("board/draw", position=thrown, card="Kd")["message"]
    assert "discard is due" in refused("board/draw", position=POSITION, card="4s")["message"]
    first = ask("board/draw", position=thrown, card="joker")
    assert not first["over"] and first["table"]["stock"] == 41
    second = ask("board/draw", position=thrown, card="joker", after_joker=True)
    assert second["over"] and "your deadwood, 5" in second["news"]
    drawn = ask("board/draw", position=thrown, card="4s", after_joker=True)["position"]
    assert drawn == f"{TEN} 4s --discards Kd,Ks --jokers-drawn 1"
    # 39 cards are unseen, so the count averages 19.5.
    assert "Gin ends the round. It scores +44.5" in ask("board/play", position=drawn, action="knock", card="5d")["news"]

    dealt = f"{TEN} --upcard Ks"
    assert ask("board/draw", position=dealt, card="4s")["position"] == f"{TEN} 4s --discards Ks"
    taken = ask("board/play", position=dealt, action="take")["position"]
    assert "just taken" in refused("board/play", position=taken, action="discard", card="Ks")["message"]
    assert not data_folder().exists()


def test_a_random_draw_gives_the_jokers_their_share_of_the_stock(ask):
    random.seed(1)
    drawn = Counter(ask("board/draw", position=f"{TEN} --discards Kd --stock 4")["drawn"] for _ in range(200))
    assert 80 < drawn["joker"] < 120
    assert len(drawn) > 25 and not drawn.keys() & {"Kd", *TEN.split()}


def grid(page, code):
    return page.locator(f"button[data-card='{code}']")


def position_of(page):
    return unquote(page.url.partition("#position=")[2])


def test_a_position_is_set_up_changed_and_played_on_by_touch(visit):
    tab = visit("#board", PHONE)
    page = tab.page
    expect(page.locator(".status")).to_contain_text("Tap the cards of the hand")
    height = grid(page, "As").bounding_box()["y"]
    for code in [*TEN.split(), "Qh", "Ks"]:
        tab.tap(grid(page, code))
    expect(page.locator(".row button")).to_have_count(11)
    tab.tap(page.locator(".row").get_by_role("button", name="queen of hearts"))
    tab.tap(grid(page, "Ks"))
    tab.tap("Upcard")
    tab.tap(grid(page, "Kd"))
    expect(page.locator(".status")).to_contain_text("The hand has 11 cards, not 10")
    tab.tap("Gone")
    tab.tap(grid(page, "Kd"))
    assert grid(page, "As").bounding_box()["y"] == height
    page.reload()
    expect(page.locator(".status")).to_contain_text("Discard")
    tab.check_access()

    tab.tap("See every move")
    expect(page.locator("h1")).to_contain_text("Discard")
    assert position_of(page) == POSITION
    tab.tap(page.locator(".hand").get_by_role("button", name="7 of hearts"))
    expect(page.locator(".deck .subject")).to_contain_text("against throwing 7♥")
    tab.tap(page.get_by_role("button", name="more moves"))
    last = page.locator(".option").last
    last.scroll_into_view_if_needed()
    height = last.bounding_box()["y"]
    tab.tap(last)
    expect(page.locator(".deck .grid")).to_be_in_viewport(ratio=1)
    assert last.bounding_box()["y"] == pytest.approx(height, abs=2)
    tab.check_access()

    tab.tap(page.locator(".option", has_text="Discard K♠ and play on"))
    tab.tap("Discard K♠")
    expect(grid(page, "4s")).to_have_class(re.compile("gin-out"))
    tab.check_access()
    tab.tap(grid(page, "joker"))
    expect(page.locator("h1")).to_have_text("Draw again")
    tab.tap(grid(page, "4s"))
    expect(page.locator("h1")).to_have_text("Discard 5♦ and go gin.")
    tab.tap("Discard 5♦ and go gin")
    expect(page.locator(".news")).to_contain_text("Gin ends the round")
    tab.tap("Take back")
    tab.tap("Take back")
    expect(page.locator(".news")).to_have_text("You threw K♠.")
    tab.outrun("card-Ks card-joker")  # K♠ is gone, so its tap must not hold up the joker's.
    expect(page.locator("h1")).to_have_text("Draw again")
    tab.tap("Take back")
    tab.tap(page.get_by_role("link", name="Change cards"))
    expect(grid(page, "Ks")).to_have_class(re.compile("gone"))


def test_links_typing_and_the_keyboard(visit):
    tab = visit("#position=" + quote(f'{TEN} Ks --discards "Kd Qd" --jokers-drawn 1 --why 7h'), DESKTOP)
    page = tab.page
    expect(page.locator("h1")).to_contain_text("Discard K♠")
    expect(page.locator(".deck .subject")).to_contain_text("against throwing 7♥")
    tab.check_access()
    page.keyboard.type("5d")
    page.keyboard.press("Enter")
    expect(page.locator(".news")).to_have_text("You threw 5♦.")
    page.keyboard.type("10h")
    expect(page.locator(".news")).to_have_text("You drew 10♥.")
    page.go_back()
    expect(page.locator(".news")).to_have_text("You threw 5♦.")

    page.get_by_text("Type or paste a position").press("Enter")
    field = page.get_by_label("The hand, then")
    field.fill("As <b>2s</b> 100%")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a card")
    expect(field).to_have_value("As <b>2s</b> 100%")
    tab.check_access()

    page.get_by_role("link", name="Set one up by taps").press("Enter")
    expect(page.locator("h1")).to_have_text("Set up a position")
    page.keyboard.type(TEN.replace(" ", "") + "qh")
    page.keyboard.press("Backspace")
    page.get_by_role("button", name="Upcard").press("Enter")
    grid(page, "As").focus()
    for key in ["ArrowDown", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    page.get_by_label("Score").fill("100-100")
    page.get_by_label("Rules").select_option("two-jokers")
    page.get_by_role("button", name="See every move").press("Enter")
    expect(page.locator(".options")).to_contain_text("Take the upcard")
    assert position_of(page) == f"{TEN} --upcard Ks --score 100-100"


def test_opened_from_a_blunder_the_main_button_plays_the_advice_and_no_reason_stands_twice(visit):
    page = visit("#position=" + quote(f"{POSITION} --why 7h")).page
    expect(page.locator(".advice h2")).to_contain_text("Discard 7♥")
    expect(page.locator(".playing .primary")).to_have_text("Discard K♠")
    page.get_by_role("button", name="more moves").press("Enter")
    reasons = page.locator(".advice > p:first-of-type, .option .reason").all_inner_texts()
    assert len(set(reasons)) == len(reasons) > 5
    assert not re.search(r"two-jokers|--|\b[2-9ATJQK][hdc]\b", page.locator("#screen").inner_text())
    page.locator("#screen").press("Enter")
    expect(page.locator(".news")).to_have_text("You threw K♠.")
