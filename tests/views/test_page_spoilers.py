"""The report page with no spoilers."""

from playwright.sync_api import expect

from tests.app.tabs import check_access
from tests.views.games import BROKEN_MELD, GAME, SPOILT_GIN
from tests.views.reading import cells, press


def test_no_spoilers_looks_the_same_whatever_was_played(write, visit):
    """A blunder and a sound move in the same position must give the same markup."""
    seen = []
    for card in ("Tc", "Qh"):
        write(GAME.partition("draw joker")[0].replace("discard Tc", f"discard {card}"))
        page = visit("summary?no-spoilers")
        views = [page.locator("main").inner_html()]
        for _ in range(3):
            press(page, "ArrowRight")
            views += [page.title(), page.locator("main").inner_html(), page.locator(".spoken").text_content()]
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

    expect(visit().locator(".worst")).to_have_count(0)
    page.get_by_role("switch").click()
    expect(page.locator(".worst")).to_be_visible()


def test_the_upcards_answer_does_not_give_the_discard_away(write, visit):
    """So the page is the same whichever card was thrown, and names no card but the upcard."""
    seen = []
    for card in ("Kd", "Qh"):
        write(GAME.partition("draw 5d")[0].replace("discard Kd", f"discard {card}"))
        page = visit("m1-r1-t1-upcard?no-spoilers")
        page.locator(".question").get_by_role("button", name="Take").click()
        expect(page.locator(".verdict")).to_be_visible()
        seen.append(page.locator("main").inner_html())
        assert set(page.locator(".named").all_inner_texts()) <= {"7♣"}
        assert not cells(page, "gone") and "deadwood" not in page.locator(".options").inner_text()
    assert seen[0] == seen[1]
    press(page, "ArrowRight")
    page.get_by_role("button", name="Show the answer").click()
    press(page, "ArrowLeft")
    expect(page.locator(".options")).to_contain_text("then discard")


def test_the_question_is_on_a_small_screen(write, visit):
    write("Hand: As\nUpcard: 7c\n" + GAME, status=1)
    page = visit("summary?no-spoilers")
    page.set_viewport_size({"width": 320, "height": 568})
    for _ in range(3):
        press(page, "ArrowRight")
        expect(page.locator(".question")).to_be_in_viewport(ratio=1)
    check_access(page)
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".verdict h2")).to_be_in_viewport()


def test_back_leaves_the_switch_as_the_reader_set_it(write, visit):
    write(GAME)
    page = visit(f"{BROKEN_MELD}?no-spoilers")
    press(page, "ArrowRight", "h")
    page.go_back()
    expect(page.locator(".verdict h2")).to_contain_text("Blunder")
    page.reload()
    expect(page.locator(".verdict h2")).to_contain_text("Blunder")
    page.evaluate(f"location.hash = '{SPOILT_GIN}?no-spoilers'")
    expect(page.locator(".question")).to_be_visible()
