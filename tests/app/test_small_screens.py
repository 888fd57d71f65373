"""The screens at the sizes, text sizes and colours with which phones are really used."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.app.tabs import PHONE
from tests.views.games import BROKEN_MELD, GAME

SIZES = [(390, 370), (375, 553), (320, 568), (740, 360), (390, 844)]
BOARD = "#position=" + quote("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Ks --discards Kd")

# What sticks out of the page, the words of headings that are split, and the tags that lie on a card.
FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const faults = [];
    for (const element of all("#bar *, #screen :is(h1, h2, h3, p, .button, .panel, .tag, .caption, .cell)")) {
        const {left, right} = element.getBoundingClientRect();
        if (left < -1 || right > document.documentElement.clientWidth + 1) faults.push(element.outerHTML);
    }
    for (const heading of all("h1:not(.spoken), h2, h3, th")) {
        for (const texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
            for (const {0: word, index} of texts.currentNode.data.matchAll(/[a-z]+/gi)) {
                const range = new Range();
                range.setStart(texts.currentNode, index);
                range.setEnd(texts.currentNode, index + word.length);
                if (range.getClientRects().length > 1) faults.push(word);
            }
        }
    }
    const cards = all(".felt .card").map((card) => card.getBoundingClientRect());
    for (const tag of all(".felt .tag")) {
        const box = tag.getBoundingClientRect();
        const covers = (card) => box.left < card.right && card.left < box.right
            && box.top < card.bottom && card.top < box.bottom;
        if (cards.some(covers)) faults.push(tag.outerHTML);
    }
    return faults;
}"""


def test_every_screen_fits_each_size_and_text_twice_as_large(visit):
    tab = visit("#home", PHONE)
    page, game = tab.page, tab.add_log(GAME)
    screens = {
        f"#review={game}/summary": ".worst",
        f"#review={game}/{BROKEN_MELD}": ".verdict",
        "#board": ".picker",
        BOARD: ".advice",
        "#progress": ".leak",
        "#strategy": ".habit",
        "#train": ".question h2",
    }
    for address, ready in screens.items():
        tab.go(address)
        expect(page.locator(ready).first).to_be_visible()
        for (width, height), text in [((390, 844), "200%"), *((size, "100%") for size in SIZES)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("size => document.documentElement.style.fontSize = size", text)
            assert page.evaluate(FAULTS) == [], (address, width, height, text)
            if address == "#train" and text == "100%":
                for part in (".hand", ".deck .grid"):
                    expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=5000)


def test_cards_and_switches_can_be_told_apart_in_any_colours(visit):
    tab = visit("#board=hand=As7h&discards=Kd", PHONE)
    page = tab.page

    def style(selector, *names, part=None):
        read = "(element, [names, part]) => names.map((name) => getComputedStyle(element, part)[name])"
        return tuple(page.locator(selector).evaluate(read, [names, part]))

    red, green, _ = map(int, style("[data-card='7h']", "color")[0][4:-1].split(","))
    assert red > green + 100
    page.emulate_media(forced_colors="active")
    looks = {style(f"[data-card={code}]", "backgroundColor", "borderTopStyle") for code in ("As", "Kd", "Qs")}
    assert len(looks) == 3
    tab.go("#review=sample")
    assert style(".switch", "backgroundColor", part="::after") != style(".switch", "backgroundColor", part="::before")


def test_cards_are_typed_on_russian_and_japanese_layouts(visit):
    page = visit("#board").page
    expect(page.locator(".picker")).to_be_visible()
    keys = {"KeyK": "л", "KeyS": "ы", "Digit7": "\uff17", "KeyH": "\uff48", "KeyQ": "Process", "KeyD": "し"}
    for code, key in keys.items():
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    assert page.url.endswith("#board=hand=Ks7hQd")
