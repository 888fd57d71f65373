"""Follow in split screen, on small phones, on its side and in low windows."""

from tests.app.screens import HAND, fits, says, settle
from tests.app.tabs import PHONE
from tests.app.test_small_screens import FAULTS, SIZES

SMALLEST_KEY = 20  # Pixels each way. Thirteen keys share 320.
LOW_WINDOWS = [(768, 700), (1000, 540), (1000, 620), (1280, 720)]
OUT_OF_REACH = """least => {
    const keys = document.querySelectorAll(".pad button, .prompt button, .switch, .chip:last-child");
    return [...keys].filter(key => {
        const {left, top, right, bottom, width, height} = key.getBoundingClientRect();
        const inView = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 0.5;
        const onTop = key.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        return !inView || !onTop || Math.min(width, height) < least;
    }).map(key => key.dataset.key);
}"""


def check_every_size(tab, keys):
    page = tab.page
    for (width, height), text in [((390, 844), "200%"), *((size, "100%") for size in SIZES + LOW_WINDOWS)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        settle(tab)
        assert page.locator(".pad button").count() >= keys
        assert page.evaluate(FAULTS) == [], (width, height, text)
        if text == "100%":
            assert page.evaluate(OUT_OF_REACH, SMALLEST_KEY) == [], (width, height)
            assert fits(tab), (width, height)


def test_every_key_the_last_turn_and_undo_are_in_view(visit):
    tab = visit("#follow", PHONE)
    says(tab, "How many cards does the stock show")
    check_every_size(tab, 4)
    tab.tap("43 2 jokers")
    tab.page.keyboard.type(HAND)
    says(tab, "Now tap the upcard")
    check_every_size(tab, 56)
    tab.page.keyboard.type("9h 9h 8s td ks kd qd jd ts js qs 8d 8d")
    tab.tap(tab.page.get_by_role("switch", name="Advice"))
    says(tab, "worth keeping")
    check_every_size(tab, 56)
    tab.tap(tab.page.get_by_role("button", name="Correct turn 10"))
    says(tab, "Turn 10: tap")
    check_every_size(tab, 56)
    tab.page.keyboard.type("u 7h g")
    says(tab, "How many cards lay above")
    check_every_size(tab, 30)
    tab.page.keyboard.type("9\n")
    tab.tap("Join late")
    says(tab, "Gone (0)")
    check_every_size(tab, 55)
