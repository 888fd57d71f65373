"""Every screen in a made-up language and in Japanese. The tour finds its way by keys, and not by words."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests import made_up
from tests.app.screens import HAND, find_cells, says, settle, tap_cards
from tests.app.servers import app_server
from tests.app.tabs import PHONE, Tab
from tests.app.test_small_screens import FAULTS
from tests.views.games import BROKEN_MELD, GAME, PATCHY, SPOILT_GIN

# All that is shown or spoken, folded parts too, but for what is typed and what is printed on a card.
WORDS = """() => {
    const page = document.body.cloneNode(true);
    const others = "script, noscript, textarea, kbd, pre, .card text, [lang=en]";
    for (const other of page.querySelectorAll(others)) other.remove();
    const words = [document.title];
    for (const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
        words.push(texts.currentNode.data);
    }
    for (const name of ["aria-label", "title", "placeholder", "alt"]) {
        words.push(...[...page.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name)));
    }
    return words.join("\\n");
}"""


def choose_language(tab, code):
    with tab.page.expect_event("load"):
        tab.page.locator(f".languages [lang={code}]").click()


def tour(tab):
    """Go through the screens, and yield the name of each once it is drawn."""
    page = tab.page

    def press(key):
        tab.tap(page.locator(f'[data-key="{key}"]').first)

    def at(address, ready):
        tab.go(address)
        return showing(ready)

    def showing(selector):
        expect(page.locator(selector).first).to_be_visible()
        expect(page.locator("#screen .waiting")).to_have_count(0)
        return f"{page.url.partition('#')[2]} {selector}"

    def paste(log):
        at("#home", "[data-key=paste]")
        press("paste")
        page.locator("dialog textarea").fill(log)
        tab.tap(page.locator("dialog .primary"))

    yield at("#home", ".languages")
    yield at("#progress", "#screen .button")
    yield at("#rules", ".lessons")
    yield at("#strategy", ".habit")
    yield at("#board", ".picker")
    yield at("#position=" + quote("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Ks --discards Kd"), ".advice")
    yield at("#nowhere", ".failure")
    paste(PATCHY + "3c 8s\n3c 2d\n")
    yield showing(".typos")
    page.keyboard.press("Escape")
    paste(PATCHY)
    yield showing("[data-key=summary]")
    paste(GAME)
    yield showing(".worst")
    game = tab.game
    yield at(f"#review={game}/{BROKEN_MELD}", ".verdict")
    yield at(f"#review={game}/{SPOILT_GIN}", ".verdict")
    yield at(f"#review={game}/m1-r2-end", ".ledger")
    yield at("#progress", ".leak")
    yield at("#train", ".question h2")
    tab.tap(page.locator(".hand button").first, position={"x": 8, "y": 20})
    yield showing("[data-key=next]")

    yield at("#follow", ".stocks")
    press("stock-43")
    find_cells(tab)
    yield showing("[data-key=join]")
    tap_cards(tab, f"{HAND} 9h 9h 8s")
    settle(tab)
    tab.tap(page.get_by_role("switch"))
    tap_cards(tab, "7h")
    yield showing(".tag.best")
    press("more")
    yield showing("dialog")
    page.keyboard.press("Escape")
    press("turn-1")
    yield showing("[data-key=missed]")
    press("cancel")
    press("knock")
    yield showing("[data-key=skip]")

    yield at("#play", "form .primary")
    page.locator("form input:not([type=radio], [type=checkbox])").fill("454")  # The second joker is the fourth card.
    tab.tap(page.locator("form .primary"))
    yield showing("[data-key=take]")
    press("draw")
    settle(tab)
    press("hint")
    yield showing(".tag.best")
    for _ in range(2):
        if not page.locator(".slot[aria-pressed=true]").count():
            tab.tap(page.locator(".hand .slot").last)
        press("discard")
        settle(tab)
    yield showing("[data-key=again]")
    yield at("#home", "[data-game]")


@pytest.mark.server_only
def test_no_screen_has_a_word_outside_the_catalogue(browser, tmp_path):
    folder = made_up.add_to(tmp_path / "locale")
    program = (
        f"from ginreplay import cli, language; language.LOCALE_FOLDER = language.Path({str(folder)!r}); cli.main()"
    )
    with app_server(tmp_path / "data", program=("-c", program)) as served, browser.new_context(**PHONE) as context:
        tab = Tab(context, served.address, touch=True)
        tab.go("#review=sample")  # Whatever this caches must not show below.
        says(tab, "Costliest moves")
        tab.go("#home")
        choose_language(tab, made_up.CODE)
        expect(tab.page.locator("html")).to_have_attribute("lang", made_up.CODE)
        tab.go("#review=sample")
        expect(tab.page.locator(".worst").first).to_be_visible()
        found = {"sample": made_up.latin_words(tab.page.evaluate(WORDS)) - {"Aki"}}
        found |= {screen: made_up.latin_words(tab.page.evaluate(WORDS)) for screen in tour(tab)}
    assert {screen: words for screen, words in found.items() if words} == {}
    assert not tab.errors


def test_a_japanese_browser_gets_japanese_that_fits_a_small_phone(browser, served, visit):
    with browser.new_context(**PHONE | {"viewport": {"width": 320, "height": 568}}, locale="ja-JP") as context:
        tab = Tab(context, served.address, touch=True)
        assert {screen: faults for screen in tour(tab) if (faults := tab.page.evaluate(FAULTS))} == {}
        says(tab, "この日本語訳はAIモデルによるもの")

        choose_language(tab, "en")
        says(tab, "Your games")
        fetched = []
        tab.page.on("request", lambda request: fetched.append(request.url))
        tab.page.reload()
        says(tab, "Pasted log")
        assert fetched and not [address for address in fetched if "locale/" in address]
    assert not tab.errors


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("made_in", "reader", "words"), [("ja", "en-US", "損の大きかった手"), ("en", "ja-JP", "Costliest")]
)
def test_a_report_page_is_in_the_language_that_it_was_made_in(browser, cli, root, tmp_path, made_in, reader, words):
    cli("review", root / "sample_logs/first-review.txt", "--html", "page.html", "--lang", made_in)
    with browser.new_context(locale=reader) as context:
        page = context.new_page()
        page.goto((tmp_path / "page.html").as_uri())
        expect(page.locator("main")).to_contain_text(words)
        expect(page.locator("html")).to_have_attribute("lang", made_in)
        page.evaluate("location.hash = 'm1-r1-t3'")
        expect(page.locator(".verdict").first).to_be_visible()
        assert bool(made_up.latin_words(page.evaluate(WORDS)) - {"Aki"}) == (made_in == "en")
