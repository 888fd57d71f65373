"""Taking logs in and out on Home, in Chromium, on a phone and on a desktop."""

import pytest
from playwright.sync_api import expect

from tests.app.screens import HAND, fits, says
from tests.app.tabs import PHONE

DEAL = f"Hand: {HAND}\nUpcard: 9h\n"


@pytest.mark.parametrize("size", [{"size": PHONE}, {}], ids=["phone", "desktop"])
def test_home_takes_logs_in_and_out(visit, size):
    tab = visit(**size)
    says(tab, "No games yet")
    tab.tap(tab.page.get_by_role("link", name="Learn the rules"))
    says(tab, "The first side to 101 wins")
    assert fits(tab)
    tab.check_access()
    tab.page.go_back()

    tab.tap("Paste a log")
    tab.page.get_by_label("A game as text").fill("\n" + DEAL.replace("5h", "5x"))
    tab.tap("Save and review")
    expect(tab.page.get_by_role("alert")).to_contain_text("pasted log:2:")
    tab.check_access()
    tab.page.get_by_label("A game as text").fill(DEAL + "9h 8s\n")
    tab.page.keyboard.press("Tab")
    tab.page.get_by_role("button", name="Save and review").press("Enter")
    expect(tab.page.get_by_role("link", name="Turns", exact=True)).to_be_visible()
    tab.page.go_back()
    says(tab, "Pasted log")

    tab.page.evaluate(
        """texts => {
            const dataTransfer = new DataTransfer();
            for (const text of texts) dataTransfer.items.add(new File([text], "night.txt"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        [DEAL + "9h 2d\n", DEAL + "Td -\n"],
    )
    rows = tab.page.locator("[data-game]")
    expect(rows).to_have_count(3)
    everything = tab.download("Export everything")
    tab.tap("Delete night.txt")
    expect(rows).to_have_count(2)
    tab.check_access()
    tab.tap("Undo")
    expect(rows).to_have_count(3)
    tab.tap("Delete night-2.txt")
    expect(rows).to_have_count(2)
    tab.choose_file("Import", "all.zip", everything)
    expect(tab.page.locator("#toast")).to_contain_text("1 deleted game stays deleted.")
    assert tab.saved_log("night.txt") == DEAL + "9h 2d\n"

    tab.go("#follow=gone.txt")
    says(tab, "There is no such game")
    tab.go("#constructor")
    says(tab, "There is no such page")
    tab.check_access()
