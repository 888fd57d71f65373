"""Progress, Train and the basic strategy: their requests against the commands, and their screens."""

import datetime

import pytest
from playwright.sync_api import expect

from ginreplay.app import history
from ginreplay.storage import games_folder
from tests.app.tabs import DESKTOP, PHONE
from tests.views.games import GAME

DEALT = "Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: Kd\n"


def short_rounds(count):
    """Rounds of one move each, in different matches. The first half break a meld, and the rest do not."""
    drawn = [rank + suit for suit in "hds" for rank in "A23456789TJQ" if rank + suit not in DEALT][:count]
    throws = ["Tc" if place < count / 2 else "Qh" for place in range(count)]
    turns = [
        f"draw {card} discard {thrown}\ndraw joker\ndraw joker\n" for card, thrown in zip(drawn, throws, strict=True)
    ]
    return "".join(f"Player: Aki\n{DEALT}{turn}\n" for turn in turns)


def save(name, text):
    games_folder().mkdir(parents=True, exist_ok=True)
    (games_folder() / name).write_text(text, encoding="utf-8")


@pytest.fixture
def finish(ask):
    """Ask until the games have all been reviewed."""

    def finish(request, **fields):
        while "games" in (reply := ask(request, **fields)):
            pass
        return reply

    return finish


def test_progress_agrees_with_stats_counts_a_copy_once_and_follows_the_files(finish, cli_json):
    assert finish("progress/show") == {"groups": [], "notices": []}
    save("a.txt", GAME)
    save("copy.txt", GAME)
    overview, [expected] = finish("progress/show"), cli_json("stats")["groups"]
    [group] = overview["groups"]
    assert group["rounds"] == "2 rounds" and "Cannot tell yet" in group["facts"][0] and not group["periods"]
    assert group["title"].startswith(f"{expected['points_lost']['mean']:.1f} ")
    assert [(leak["name"], leak["figure"]) for leak in group["leaks"]] == [
        (leak["leak"], f"{leak['points']:.1f} points") for leak in expected["leaks"] if leak["leak"] != "other"
    ]
    assert len(overview["notices"]) == 1 and "counted once" in overview["notices"][0]
    assert ".txt" not in overview["notices"][0]

    save("copy.txt", f"Rules: three-jokers\n{DEALT}draw 5d discard Tc\ndraw 5d discard As\n")
    overview = finish("progress/show")
    two, three = overview["groups"]
    assert (two["label"], two["rounds"], three["label"]) == ("Two jokers", "2 rounds", "Three jokers")
    assert three["rounds"].startswith("0.")  # Its one round was cut short.
    assert len(overview["notices"]) == 1 and "1 log with errors" in overview["notices"][0]


def test_a_long_history_is_gathered_a_little_at_a_time(ask, monkeypatch):
    monkeypatch.setattr(history, "PATIENCE", -1)
    save("a.txt", GAME)
    save("b.txt", short_rounds(1))
    steps = [ask("progress/show") for _ in range(5)]
    assert [step.get("games") for step in steps] == [2, 2, 2, None, None]
    assert steps[2]["games_done"] == 1 and steps[3] == steps[4]


def test_a_sitting_goes_on_today_and_not_tomorrow_and_an_answer_counts_once(finish, ask, refused):
    save("a.txt", GAME)
    asked = finish("train/ask", sitting={"leak": "broken-meld"})
    sitting, question = {"leak": "broken-meld", "started": asked["started"]}, asked["question"]
    assert finish("train/ask", sitting=sitting) == asked
    answer = {"sitting": sitting, "question": question["id"], "action": "discard"}
    assert "not in the hand" in refused("train/answer", **answer, card=question["position"]["discards"][0])["message"]

    melded = question["position"]["shown"]["melds"][0]["cards"][1]
    judged = ask("train/answer", **answer, card=melded)
    assert not judged["right"] and judged["done"] == 0 and judged["origin"]["game"] == "a.txt"
    assert "answered already" in refused("train/answer", **answer, card=melded)["message"]

    yesterday = datetime.datetime.fromisoformat(asked["started"]) - datetime.timedelta(days=1)
    anew = finish("train/ask", sitting=sitting | {"started": yesterday.isoformat()})
    assert anew["started"] > asked["started"]
    assert refused("train/ask", sitting={"leak": "no-such-leak"})["kind"] == "missing"


def test_progress_leads_to_the_worst_position_and_to_its_drill_by_touch(visit):
    tab = visit("#progress", PHONE)
    page = tab.page
    expect(page.locator("h1")).to_have_text("Nothing to measure yet")
    tab.add_log(short_rounds(20))
    tab.tap(page.get_by_role("link", name="Progress"))
    expect(page.locator(".headline")).to_contain_text("You are improving")
    expect(page.locator(".trend > svg .dot")).to_have_count(2)
    expect(page.locator(".trend .stripe").first).to_be_visible()
    expect(page.locator(".standing")).to_contain_text("Without your top leak (Breaking a meld)")
    leak = page.locator(".leak").first
    expect(leak.locator("h3")).to_have_text("Breaking a meld")
    tab.tap(leak.locator("summary"))
    tab.check_access()
    verdict = leak.locator(".example strong").last.inner_text()
    tab.tap(leak.locator(".example").last)
    expect(page.locator(".verdict h2")).to_contain_text(verdict)
    page.go_back()
    expect(leak.locator(".example").last).to_be_in_viewport()

    tab.tap(leak.get_by_role("link", name="Drill it"))
    expect(page.locator(".question")).to_be_in_viewport(ratio=1)
    expect(page.locator(".verdict, .options, .tags .tag")).to_have_count(0)
    tab.check_access()
    tab.tap(page.locator(".hand .group").first.get_by_role("button").nth(1))
    expect(page.locator("h1")).to_have_text("Not this time")
    expect(page.locator(".deck .figure")).not_to_have_count(0)
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
    tab.check_access()
    tab.tap(page.get_by_role("link", name="See it in your game"))
    expect(page.locator(".verdict")).to_contain_text("threw 10♣")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Not this time")


def test_a_player_with_no_games_reads_the_strategy_and_solves_puzzles_by_keyboard(visit, ask):
    tab = visit("#strategy=three-jokers", DESKTOP)
    page = tab.page
    expect(page.locator(".habit").first).to_contain_text("points a round")
    assert 4 <= page.locator(".habit").count() <= 7
    tab.check_access()
    page.get_by_role("link", name="What is the move?").last.press("Enter")
    expect(page.locator(".felt .facts")).to_contain_text("Three jokers")

    tab.go("#train=broken-meld")
    for done in range(10):
        expect(page.locator(".question h2")).to_be_visible()
        if done == 1:
            page.reload()
        expect(page.locator(".sitting strong")).to_have_text(f"{done} of 10")
        best = ask("board/advise", position=position_shown(page))["hint"]["best"]
        page.keyboard.type(best["card"])
        if page.get_by_text("Knock, or play on?").count():
            page.locator(f"[data-key=pick-{best['action']}]").press("Enter")
        expect(page.locator("h1")).to_have_text("Right")
        expect(page.locator(".deck .subject")).to_contain_text("against throwing")
        page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_contain_text("10 of 10 positions right at the first try")
    page.get_by_role("button", name="Another sitting").press("Enter")
    expect(page.locator(".sitting strong")).to_have_text("0 of 10")


def position_shown(page):
    """Read off the screen, as a player would."""
    held, gone = (
        " ".join(page.locator(f".grid .{state}").evaluate_all("cells => cells.map(cell => cell.dataset.card)"))
        for state in ("held", "gone")
    )
    discards = f" --discards {gone}" if gone else ""
    return f"{held}{discards} --jokers-drawn {page.get_by_text('1st joker').count()}"


def test_a_leak_leads_to_the_very_step_even_at_the_upcard(finish):
    left_a_meld = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\ndraw 5d discard Kd\n"
    save("a.txt", f"{short_rounds(1)}Player: Ren\n{left_a_meld}")
    [leak] = (leak for leak in finish("progress/show")["groups"][0]["leaks"] if leak["name"] == "upcard")
    assert leak["examples"][0]["place"] == {"game": "a.txt", "match": 2, "round": 1, "turn": 1, "upcard": True}


def test_a_right_answer_in_train_says_why_the_move_of_the_game_was_wrong(finish, ask):
    save("a.txt", GAME)
    asked = finish("train/ask", sitting={"leak": "broken-meld"})
    question, sitting = asked["question"], {"leak": "broken-meld", "started": asked["started"]}
    hint = ask("board/advise", position=question["position"]["shown"]["command"])["hint"]
    judged = ask("train/answer", sitting=sitting, question=question["id"], **hint["best"])
    trap = judged["decision"]["options"][judged["trap"]]
    assert judged["right"] and judged["decision"]["reason"] == trap["shown"]["reason"]
    assert "breaks the meld" in judged["decision"]["reason"]
    assert "other" not in asked["leaks"]
