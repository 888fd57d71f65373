"""Home in Chromium: taking logs in and out, backups, and what a phone's browser does differently."""

import pytest
from playwright.sync_api import expect

from tests.app.screens import HAND, fits, says
from tests.app.tabs import PHONE
from tests.app.test_small_screens import FAULTS, SIZES

DEAL = f"Hand: {HAND}\nUpcard: 9h\n"
IPHONE = PHONE | {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"}
# A share sheet that answers with each error in `window.refusals`, and then takes the file.
SHARE_SHEET = """() => {
    Object.assign(window, {shared: [], refusals: []});
    navigator.canShare = () => true;
    navigator.share = async ({files: [file]}) => {
        if (refusals.length) throw new DOMException("", refusals.shift());
        shared.push(await file.slice(0, 2).text());
    };
}"""


def drop(tab, *texts):
    says(tab, "No games yet")
    tab.page.evaluate(
        """texts => {
            const dataTransfer = new DataTransfer();
            texts.forEach((text, index) => dataTransfer.items.add(new File([text], `night ${index + 1}.txt`)));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        texts,
    )
    expect(rows(tab)).to_have_count(len(texts))


def rows(tab):
    return tab.page.locator("[data-game]")


def named(tab, name):
    return tab.page.get_by_role("button", name=name)


@pytest.mark.parametrize("size", [{"size": PHONE}, {}], ids=["phone", "desktop"])
def test_home_takes_logs_in_and_out(visit, size):
    tab = visit(**size)
    drop(tab, DEAL + "9h 2d\n", DEAL + "Td -\n")
    says(tab, "2 games are in no backup yet")
    everything = tab.download("Back up")
    expect(named(tab, "Back up")).to_have_count(0)
    tab.tap(named(tab, "Delete night 1"))
    expect(rows(tab)).to_have_count(1)
    tab.check_access()
    tab.tap("Undo")
    expect(rows(tab)).to_have_count(2)
    tab.tap(named(tab, "Delete night 2"))
    expect(rows(tab)).to_have_count(1)
    tab.choose_file("Import", "all.zip", everything)
    says(tab, "1 deleted game stays deleted.")
    tab.tap(tab.page.locator(".deleted summary"))
    expect(tab.page.locator(".deleted li")).to_contain_text("Unfinished at 0-0")
    tab.tap(named(tab, "Restore night 2"))
    expect(rows(tab)).to_have_count(2)
    assert tab.saved_log("night 2.txt") == DEAL + "Td -\n"


def test_the_rules_and_addresses_that_lead_nowhere(visit):
    tab = visit(size=PHONE)
    tab.tap(tab.page.get_by_role("link", name="Learn the rules"))
    says(tab, "The first side to 101 wins")
    assert fits(tab)
    tab.check_access()
    tab.go("#follow=gone.txt")
    says(tab, "There is no such game")
    tab.go("#constructor")
    says(tab, "There is no such page")
    tab.check_access()


def test_a_typo_is_pointed_out_and_mended_in_place(visit):
    good = f"{DEAL}9h 8s\nRound 2\n{DEAL}9h 2d\n"
    bad = good.replace("9h 2d", "9h 3d")
    tab = visit(size=PHONE)
    drop(tab, DEAL, bad)
    field = tab.page.get_by_label("A game as text")
    tab.tap("Paste a log")
    field.fill("Player: Ken\n" + bad)
    tab.tap("Save and review")
    expect(tab.page.get_by_role("alert")).to_contain_text("Line 8:")
    assert field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd)") == "9h 3d"
    tab.check_access()
    tab.tap("Cancel")
    tab.tap("Paste a log")
    expect(field).to_have_value("Player: Ken\n" + bad)
    field.fill("Player: Ken\n" + good)
    tab.tap("Save and review")
    tab.wait_for_review()
    tab.page.go_back()
    says(tab, "Pasted log")
    expect(rows(tab)).to_have_count(3)
    expect(tab.page.get_by_text("Go on with your game")).to_have_count(0)

    tab.tap("Edit")
    expect(tab.page.get_by_role("alert")).to_contain_text("Line 7:")
    field.fill(good)
    tab.tap("Save and review")
    tab.wait_for_review()
    assert tab.saved_log("night 2.txt") == good


@pytest.mark.parametrize("pause", [80, 250])
def test_a_double_tap_deletes_one_game(visit, pause):
    tab = visit(size=PHONE)
    drop(tab, *(f"{DEAL}{card} -\n" for card in ("Td", "Ts", "Th")))
    named(tab, "Delete night 3").scroll_into_view_if_needed()
    # The page times both taps, since a busy machine could delay a second one from here.
    named(tab, "Delete night 3").evaluate(
        """async (button, pause) => {
            const box = button.getBoundingClientRect();
            const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
            const tap = () => new MouseEvent("click", {clientX, clientY, detail: 1, bubbles: true, cancelable: true});
            const [first, second] = [tap(), tap()];
            button.dispatchEvent(first);
            await new Promise(resolve => setTimeout(resolve, pause));
            document.elementFromPoint(clientX, clientY).dispatchEvent(second);
        }""",
        pause,
    )
    says(tab, "1 deleted game")
    tab.page.reload()
    says(tab, "1 deleted game")
    expect(rows(tab)).to_have_count(2)


def test_a_backup_goes_to_the_share_sheet_and_counts_only_once_it_is_taken(visit):
    tab = visit(size=PHONE)
    drop(tab, DEAL, DEAL + "Td -\n")
    tab.page.evaluate(SHARE_SHEET)
    tab.page.evaluate("refusals.push('AbortError')")
    tab.tap("Back up")
    expect(tab.page.locator("#toast")).to_contain_text("The file was not saved")
    says(tab, "2 games are in no backup yet")

    # The export took so long that the tap no longer opens the sheet.
    tab.page.evaluate("refusals.push('NotAllowedError'); Object.defineProperty(navigator, 'userActivation', {}); 0")
    tab.tap("Back up")
    tab.tap("Save")
    expect(named(tab, "Back up")).to_have_count(0)
    assert tab.page.evaluate("shared") == ["PK"]

    tab.page.evaluate("refusals.push('NotAllowedError', 'NotAllowedError')")
    tab.tap("Export everything")
    assert tab.download("Save").startswith(b"PK")


def as_the_site(tab):
    """Only the site keeps games in the browser, so only there is an iPhone given advice."""
    transport = "import(new URL('transport.js', document.querySelector('[type=module]').src))"
    tab.page.evaluate(f"{transport}.then(({{where}}) => {{ where.site = true; }})")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_an_iphone_is_led_to_install_first_or_to_carry_the_games_over(visit):
    tab = visit(size=IPHONE)
    as_the_site(tab)
    says(tab, "Install this first")
    drop(tab, DEAL, DEAL + "Td -\n")
    says(tab, "Move your games to the Home Screen")
    tab.check_access()
    for (width, height), text in [((390, 844), "200%"), *((size, "100%") for size in SIZES)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("size => document.documentElement.style.fontSize = size", text)
        assert tab.page.evaluate(FAULTS) == [], (width, height, text)
    assert tab.download("Save my games").startswith(b"PK")
    tab.tap("Hide this")
    expect(tab.page.locator(".advice-panel:not(.how-to-record)")).to_have_count(0)


def test_an_iphones_installed_app_offers_to_bring_the_games_in(visit, root):
    tab = visit(size=IPHONE)
    tab.page.add_init_script("navigator.standalone = true")
    tab.page.reload()
    as_the_site(tab)
    says(tab, "Played here before?")
    tab.choose_file("Bring in my games", "all.zip", (root / "tests/store/exports/layout-2.zip").read_bytes())
    expect(rows(tab)).to_have_count(1)
    expect(tab.page.locator(".advice-panel:not(.how-to-record)")).to_have_count(0)


@pytest.mark.server_only
def test_a_press_counts_though_home_is_drawn_again_before_it_ends(visit):
    tab = visit("#home")
    page, game = tab.page, tab.add_log(f"Hand: {HAND}\nUpcard: 9h\n9h 8s\n")
    for link, address in (("[data-key^=about-]", f"#review={game}"), (".go-on", "#play=")):
        tab.go("#home")
        expect(page.locator("[data-game]")).to_have_count(1)
        page.locator(link).hover()
        page.mouse.down()
        with page.expect_response(lambda response: "drills/due" in (response.request.post_data or "")):
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.mouse.up()
        page.wait_for_url(lambda url, address=address: address in url, timeout=10_000)
