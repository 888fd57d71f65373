"""A player's ways through Follow, in Chromium, by touch on a phone and by keyboard on a desktop."""

import re

import pytest
from playwright.sync_api import expect

from ginreplay import read_log
from ginreplay.game.round import Choice
from ginreplay.store.locks import held
from tests.app.screens import HAND, cell, find_cells, fits, saved_rounds, says, settle, tap_cards
from tests.app.servers import app_server
from tests.app.tabs import PATIENCE, PHONE


def taps_of(round):
    """The cards to tap after the deal. A throw-back needs none, unless a knock follows."""
    for event in round.events:
        if not isinstance(event, Choice):
            yield getattr(event.card, "code", event.card)
        elif event.move.action == "take":
            yield event.position.upcard.code
        elif event.move.action == "discard" and event.move.card is not event.position.hand[-1]:
            yield event.move.card.code


def wait_until(tab, condition):
    for _ in range(PATIENCE // 20):
        if condition():
            return
        tab.page.wait_for_timeout(20)
    pytest.fail("it never happened")


def test_following_the_sample_match_takes_at_most_50_taps_a_round(visit, root, cli_json):
    sample = root / "sample_logs/full-match.txt"
    [match] = read_log(sample)
    tab = visit(size=PHONE)
    tab.tap(tab.page.get_by_role("link", name="Follow a game"))
    says(tab, "How many cards does the stock show")
    tab.check_access()
    tab.tap("43 2 jokers")
    find_cells(tab)
    for round in match.rounds:
        tap_cards(tab, " ".join(card.code for card in (*round.deal.hand, round.deal.upcard)))
        tap_cards(tab, " ".join(taps_of(round)))
        settle(tab)
        if round.knocked:
            tab.tap("Gin")
            tab.tap(str(round.joker_deadwood))
            settle(tab)
        assert fits(tab)
    says(tab, "You won the match 122-28")
    assert tab.taps / len(match.rounds) <= 50
    tab.check_access()

    saved, turns = saved_rounds(tab, cli_json)
    assert turns == [line for line in sample.read_text().splitlines() if line.startswith(("draw", "take"))]
    assert (saved["score"], saved["winner"]) == ({"player": 122, "joker": 28}, "player")
    tab.tap(tab.page.get_by_role("link", name=re.compile("Won 122-28")))
    says(tab, "blunder")
    tab.page.go_back()
    says(tab, "points lost")


def test_advice_slips_and_corrections_by_touch(visit, cli_json):
    tab = visit("#follow", PHONE)
    tab.tap("43 2 jokers")
    tab.tap("Starting score")
    tab.page.get_by_label("You").fill("20")
    tab.tap("Set the score")
    find_cells(tab)
    tap_cards(tab, "4h 5h 6h 9s 9d As As")
    tab.page.reload()
    says(tab, "5 to go")
    tap_cards(tab, "Jc Qc Kc 2d 8s 9c")
    tab.tap("Undo")
    says(tab, "Now tap the upcard")
    tap_cards(tab, "9h 9h 8s Td Ks Ks")
    tab.outrun("card-Td card-3c")
    says(tab, "10♦ has been gone since turn 2")
    says(tab, "1 later tap did not count")
    tab.check_access()
    tab.tap("Correct turn 2")
    tap_cards(tab, "Th")
    tab.check_access()
    tab.tap("Save")
    tab.tap(tab.page.get_by_role("button", name="Correct turn 3"))
    tap_cards(tab, "Kh")
    tab.tap("Note")
    tab.page.get_by_label("Your note").fill("<b>easy</b>")
    tab.tap("Save the note")
    says(tab, "<b>easy</b>")
    tab.tap("Save")

    tab.tap(tab.page.get_by_role("switch", name="Advice"))
    expect(cell(tab, "7h")).to_have_class(re.compile("gin-out"))
    tap_cards(tab, "Td")
    says(tab, "throws 10♦ back")
    expect(tab.page.locator(".answer")).to_contain_text("do not knock yet")
    assert fits(tab)
    tab.check_access()
    tap_cards(tab, "7h Kd")
    says(tab, "You have gin")
    tab.tap("Go gin")
    says(tab, "How many cards lay above the second joker?")
    tab.check_access()
    tab.tap("15")
    tab.tap("Correct the count: 15")
    tab.tap("14")
    says(tab, "You 59, Joker 0")

    tab.tap("Join late")
    tap_cards(tab, f"{HAND} joker")
    tab.tap("Gone (0)")
    tab.page.get_by_label("Stock").fill("20")
    tap_cards(tab, "As")
    says(tab, "Gone (1)")
    expect(tab.page.get_by_label("Stock")).to_have_value("20")
    tab.check_access()
    tab.tap("Save")
    tab.tap("Forgot it")
    says(tab, "Stock 19")
    saved, turns = saved_rounds(tab, cli_json)
    assert turns[:5] == [
        "take 9h discard 8s",
        "draw Th discard Th",
        "draw Kh discard Kh  # <b>easy</b>",
        "draw Td discard Td assisted",
        "draw 7h discard 2d gin assisted",
    ]
    assert [round["ending"] for round in saved["rounds"]] == ["gin", "unfinished"]
    position = read_log("saved.txt")[0].rounds[1].position
    assert (position.score, position.stock, position.jokers_drawn, len(position.discards)) == ((59, 0), 19, 1, 1)


def test_following_by_keyboard_in_two_tabs(visit, cli_json):
    tab = visit("#follow")
    tab.page.get_by_role("button", name="44 3 jokers").press("Enter")
    says(tab, "Tap your ten cards")
    tab.page.keyboard.type(f"{HAND} 9h 9h 8s 10d * ks u kd ? 3c 3c g 12\n")
    says(tab, "You 12, Joker 2")
    tab.check_access()
    tab.page.keyboard.type(f"{HAND} 9h")
    says(tab, "Tap 9♥ to take it")

    second = visit("#follow")
    says(second, "Tap 9♥ to take it")
    second.page.keyboard.type("as")
    settle(second)
    tab.page.keyboard.type("ah")
    says(tab, "another tab")
    expect(cell(tab, "As")).to_have_class(re.compile("held"))
    tab.page.keyboard.type("as")
    settle(tab)
    second.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(cell(second, "As")).to_have_class(re.compile("gone"))
    saved, turns = saved_rounds(second, cli_json)
    assert saved["rules"]["name"] == "three-jokers"
    assert turns == [
        "take 9h discard 8s",
        "draw Td discard Td",
        "draw joker",
        "draw Kd discard Kd",
        "? -",
        "draw 3c discard 3c knock",
        "draw As discard As",
    ]


def test_advice_that_was_seen_marks_the_turn_and_stays_with_its_game(visit, cli_json):
    tab = visit("#follow")
    tab.tap("43 2 jokers")
    expect(cell(tab, "joker")).to_be_disabled()
    tab.page.keyboard.type(f"{HAND} 9h")
    expect(cell(tab, "joker")).to_be_enabled()
    advice = tab.page.get_by_role("switch", name="Advice")
    tab.tap(advice)
    says(tab, "Take 9♥")
    tab.tap(advice)
    tab.page.keyboard.type("9h 8s td td")
    settle(tab)
    tab.tap(advice)
    _, turns = saved_rounds(tab, cli_json)
    assert turns == ["take 9h discard 8s assisted", "draw Td discard Td"]
    tab.go("#follow=new")
    expect(advice).not_to_be_checked()


def test_a_click_counts_though_the_screen_changes_under_it(visit):
    tab = visit("#follow")
    tab.tap("43 2 jokers")
    tab.page.keyboard.type(f"{HAND} 9h")
    says(tab, "Tap 9♥ to take it")
    cell(tab, "Ks").hover()
    tab.page.mouse.down()
    tab.page.keyboard.type("td")
    says(tab, "throws 10♦ back")
    tab.page.mouse.up()
    says(tab, "throws K♠ back")


def test_taps_that_outrun_the_follow_screen_mean_what_they_would_in_their_turn(visit, cli_json):
    tab = visit("#follow")
    tab.tap("43 2 jokers")
    tab.page.keyboard.type(HAND)
    says(tab, "Now tap the upcard")
    expect(cell(tab, "joker")).to_be_disabled()
    tab.outrun("card-joker card-9h card-9h card-8s card-joker card-Td card-Ks card-3c")
    says(tab, "throws 3♣ back")

    tab.tap("Correct the deal")
    tab.tap(cell(tab, "2d"))
    expect(tab.page.get_by_role("button", name="Save")).to_be_disabled()
    tab.outrun("save card-3d save")
    says(tab, "throws 3♣ back")

    tab.tap(tab.page.get_by_role("button", name="Correct turn 3"))
    says(tab, "Turn 3: tap the card")
    tab.outrun("delete delete")
    says(tab, "throws 3♣ back")

    tab.tap(tab.page.get_by_role("button", name="Correct turn 3"))
    tab.tap("Add a turn before")
    says(tab, "Before turn 3")
    tab.outrun("card-Kd save save")
    says(tab, "throws 3♣ back")
    expect(tab.page.locator(".message.refused")).to_have_count(0)

    _, turns = saved_rounds(tab, cli_json)
    assert turns == ["take 9h discard 8s", "draw joker", "draw Td discard Td", "draw Kd discard Kd", "draw 3c"]
    hand = {card.code for card in read_log("saved.txt")[0].rounds[0].deal.hand}
    assert hand == set(HAND.replace("2d", "3d").split())


def test_a_late_join_crossed_turns_and_the_rules_are_put_right_by_touch(visit, cli_json):
    tab = visit("#follow", PHONE)
    tab.tap("43 2 jokers")
    find_cells(tab)
    tap_cards(tab, HAND)
    says(tab, "Now tap the upcard")
    tab.tap("More")
    tab.tap("Join a round late")
    says(tab, "Type how many cards the stock shows")
    expect(tab.page.get_by_role("button", name="Save")).to_be_disabled()
    tap_cards(tab, "As")
    says(tab, "That is 11 cards")
    tap_cards(tab, "As")
    tab.page.get_by_label("Stock").fill("30")
    tab.tap("Save")
    tap_cards(tab, "Td 8s Ks 2d")
    says(tab, "Stock 28")

    tab.tap("Correct how you joined")
    tab.page.get_by_label("Stock").fill("20")
    tab.tap("Save")
    says(tab, "Stock 18")
    tab.tap(tab.page.get_by_role("button", name="Correct turn 1"))
    tab.tap("Threw 8")
    tap_cards(tab, "2d")
    tab.tap("Save")
    tab.tap("Swap turns 1 and 2")
    tab.tap("More")
    tab.tap("Change the rules")
    tab.tap("44 3 jokers")

    tab.tap("More")
    tab.tap("Add a note to this turn")
    tab.page.get_by_label("Your note").fill("あぶない")
    input_method = tab.page.context.new_cdp_session(tab.page)
    input_method.send("Input.imeSetComposition", {"text": "か", "selectionStart": 1, "selectionEnd": 1})
    tab.page.keyboard.press("Escape")
    input_method.send("Input.imeSetComposition", {"text": "", "selectionStart": 0, "selectionEnd": 0})
    tab.tap("Save the note")
    saved, turns = saved_rounds(tab, cli_json)
    assert turns == ["draw Td discard 2d", "draw Ks discard 8s  # あぶない"]
    assert (saved["rules"]["name"], read_log("saved.txt")[0].rounds[0].position.stock) == ("three-jokers", 18)


@pytest.mark.server_only
def test_a_first_deal_whose_reply_is_lost_is_one_game(visit, served):
    tab = visit("#follow")
    tab.tap("43 2 jokers")
    tab.page.keyboard.type(HAND)
    says(tab, "Now tap the upcard")
    tab.page.route("**/ask", lambda route: (route.fetch(), route.abort()))
    tab.page.keyboard.type("9h")
    says(tab, "That tap was not confirmed")
    tab.page.unroute_all(behavior="wait")
    tab.page.keyboard.type("9h")
    says(tab, "Tap 9♥ to take it")
    [log] = (served.data / "games").glob("*.txt")
    assert log.read_text().endswith("Upcard: 9h\n")
    assert all("net::ERR_" in error for error in tab.errors)
    tab.errors.clear()


@pytest.mark.server_only
def test_a_slow_engine_a_terminal_and_a_killed_server_lose_no_tap(visit, tmp_path):
    with app_server(tmp_path / "data") as own:
        tab = visit("#follow", address=own.address)
        tab.tap("43 2 jokers")
        tab.page.keyboard.type(f"{HAND} 9h 9h")
        says(tab, "You took 9♥")
        log = own.data / "games" / tab.game

        thoughts = []
        tab.page.route(
            "**/ask",
            lambda route: (
                thoughts.append((route, route.fetch()))
                if "advice/move" in route.request.post_data
                else route.continue_()
            ),
        )
        tab.tap(tab.page.get_by_role("switch", name="Advice"))
        wait_until(tab, lambda: thoughts)
        tab.page.keyboard.type("8s td ks")
        says(tab, "throws K♠ back")
        assert log.read_text().endswith("draw Ks assisted\n")
        route, stale = thoughts.pop()
        route.fulfill(response=stale)
        wait_until(tab, lambda: thoughts)
        assert tab.page.locator(".counsel").inner_text() == "Thinking…"
        route, fresh = thoughts.pop()
        route.fulfill(response=fresh)
        says(tab, "Discard K♠")
        tab.page.unroute_all(behavior="wait")

        with held(log):
            tab.page.keyboard.type("3c")
            says(tab, "open in a terminal")
        own.process.kill()
        own.process.wait()
        tab.page.keyboard.type("3c")
        says(tab, "That tap was not confirmed. The app has stopped")
        assert log.read_text().endswith("draw Ks assisted\n")
        tab.page.close()
    assert all("net::ERR_" in error for error in tab.errors)
    tab.errors.clear()


def test_backspace_after_a_rank_undoes_nothing_and_advice_leaves_the_row_of_turns_where_it_is(visit, cli_json):
    tab = visit("#follow", PHONE)
    page, strip = tab.page, tab.page.locator(".turns")
    tab.tap("43 2 jokers")
    page.keyboard.type(f"{HAND} 9h 9h 8s td ks kd qd jd ts js qs k")
    page.keyboard.press("Backspace")
    settle(tab)
    assert strip.evaluate("strip => strip.scrollLeft") > 0
    strip.evaluate("strip => strip.scrollLeft = 0")
    tab.tap(page.get_by_role("switch", name="Advice"))
    says(tab, "worth keeping")
    assert strip.evaluate("strip => strip.scrollLeft") == 0
    assert saved_rounds(tab, cli_json)[1][-1].startswith("draw Qs")
