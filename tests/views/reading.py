"""Ways to read the report page, which its tests share."""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("location.hash.slice(1)")


def cells(page, state, kind=set):
    return kind(page.locator(f".grid .{state}").evaluate_all("cells => cells.map(cell => cell.dataset.card)"))


def every_step(page):
    """Step from the summary to the last step, and give the text of each by its link."""
    return page.evaluate("""() => {
        const seen = {};
        while (!(location.hash.slice(1) in seen)) {
            seen[location.hash.slice(1)] = document.querySelector(".review").textContent;
            dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        }
        return seen;
    }""")


def figures(locator):
    return [float(text.removesuffix("%")) for text in locator.all_inner_texts()]


def held(page, name):
    return page.locator(".hand").get_by_role("button", name=name)
