"""Recordings and screenshots in the app. The samples are simulated, and `round.txt` is what was played in them."""

import base64
import re
from pathlib import Path

import av
import numpy as np
from playwright.sync_api import expect

from ginreplay.video import naming
from ginreplay.video.watching import LONGEST_HOURS
from tests.app.tabs import PHONE

SAMPLES = Path(__file__).parents[1] / "video"
RECORDING, DEAL = (SAMPLES / "round.webm").read_bytes(), (SAMPLES / "deal.png").read_bytes()
PLAYED = (SAMPLES / "round.txt").read_text("utf-8")
HAND, UPCARD = (re.search(f"{name}: (.*)", PLAYED)[1] for name in ("Hand", "Upcard"))
GIVE = """([type, name, data]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(type === "drop"
        ? new DragEvent(type, {dataTransfer: files, bubbles: true})
        : new ClipboardEvent(type, {clipboardData: files, bubbles: true}));
}"""


def encoded(data):
    return base64.b64encode(data).decode()


def give(tab, how, name, data):
    tab.page.evaluate(GIVE, [how, name, encoded(data)])


def confirm_until(tab, end):
    """Confirm each doubt that comes before `end` is shown."""
    page = tab.page
    while True:
        expect(end.or_(page.locator(".stage[aria-busy=false] .query")).first).to_be_visible()
        if end.count():
            return
        tab.tap("That is right")


def test_a_corrected_card_is_saved_and_a_correction_can_be_taken_back(ask, monkeypatch):
    monkeypatch.setattr(naming, "SURE", 2)  # Every card is in doubt.
    with av.open(SAMPLES / "deal.png") as picture:
        frame = next(picture.decode(video=0))
    watching = ask("video/watch", width=frame.width, height=frame.height, seconds=0)
    recording, rgb = watching["recording"], frame.to_ndarray(format="rgb24")
    grey = encoded(frame.reformat(*watching["small"], "gray").to_ndarray().tobytes())
    for time in (0, 0.1, 0.2):
        for box in ask("video/sample", recording=recording, time=time, grey=grey)["boxes"]:
            part = rgb[box[1] : box[3], box[0] : box[2]]
            ask("video/look", recording=recording, box=box, rgb=encoded(part.tobytes()))

    first = ask("video/check", recording=recording)
    query, dealt = first["query"], {*HAND.split(), UPCARD}
    assert {*first["seen"]["hand"], first["seen"]["upcard"]} == dealt
    corrected = ask("video/check", recording=recording, answers={query["id"]: "9h"})
    assert corrected["doubts"] == first["doubts"] - 1
    assert ask("video/check", recording=recording, answers={query["id"]: "8h"}) == corrected  # A second tap.
    game = ask("video/save", recording=recording, name="table.png", modified=1.8e9)["game"]
    saved = set(ask("games/text", game=game)["text"].split())
    assert (game, dealt - saved, "9h" in saved) == ("table.txt", {query["choices"][0]["answer"]}, True)
    assert ask("video/check", recording=recording, undo=True) == first


def test_what_is_too_long_or_forgotten_is_refused(refused):
    failure = refused("video/watch", width=1920, height=1080, seconds=LONGEST_HOURS * 3600 + 1)
    assert f"limit of {LONGEST_HOURS} hours" in failure["message"]
    assert refused("video/check", recording="of an earlier run")["mend"] == "open the recording again"


def test_a_recording_is_checked_and_becomes_a_saved_game(visit):
    tab = visit("#home", PHONE)
    page = tab.page
    expect(page.locator(".how-to-record")).to_contain_text(f"up to {LONGEST_HOURS} hours")
    assert not page.evaluate("performance.getEntriesByType('resource').filter(({name}) => name.includes('/video/'))")
    tab.choose_file("Open a recording", "evening.webm", RECORDING)
    expect(page.get_by_text(re.compile(r"Read 0:\d\d of 0:\d\d"))).to_be_visible()
    page.go_back()
    tab.tap(page.get_by_role("link", name="Go on with the recording"))
    confirm_until(tab, page.locator(".query h2", has_text="deadwood"))
    marked = """canvas => new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
        .data.buffer).includes(0xff952dff)"""
    page.wait_for_function(f"() => ({marked})(document.querySelector('.evidence canvas'))")
    tab.check_access()
    tab.tap("11")
    tab.wait_for_review()
    assert tab.saved_log(tab.game) == re.sub(r"deadwood: \d+", "deadwood: 11", PLAYED)


def test_a_recording_can_be_cancelled_and_one_that_cannot_be_read_is_refused(visit, tmp_path):
    with av.open(tmp_path / "grey.webm", "w") as file:
        stream = file.add_stream("libvpx-vp9", 10, width=160, height=120)
        for _ in range(5):
            file.mux(stream.encode(av.VideoFrame.from_ndarray(np.full((120, 160, 3), 90, np.uint8))))
        file.mux(stream.encode())
    tab = visit("#home")
    page = tab.page
    expect(page.locator(".games .empty")).to_be_visible()
    give(tab, "drop", "evening.webm", RECORDING)
    expect(page.locator(".recording progress")).to_be_visible()
    tab.tap("Cancel")
    expect(page.locator(".games .empty")).to_be_visible()
    expect(page.get_by_text("Go on with the recording")).to_have_count(0)
    give(tab, "drop", "notes.MOV", b"Not a video at all.")
    expect(page.get_by_role("alert")).to_contain_text("This browser cannot play notes.MOV.")
    tab.choose_file("Open a recording", "grey.webm", (tmp_path / "grey.webm").read_bytes())
    expect(page.get_by_role("alert")).to_contain_text("No game of gin rummy was found")


def test_a_screenshot_fills_in_the_deal_and_sets_up_the_board(visit):
    tab = visit("#follow=new", PHONE)
    page = tab.page
    tab.tap(page.locator(".stocks .way").first)
    tab.choose_file("Screenshot", "deal.png", DEAL)
    confirm_until(tab, page.locator("[data-key=upcard]"))
    log = tab.saved_log(tab.game)
    assert set(re.search("Hand: (.*)", log)[1].split()) == set(HAND.split())
    assert f"Upcard: {UPCARD}" in log

    tab.go("#board")
    expect(page.locator(".picker")).to_be_visible()
    give(tab, "paste", "image.png", DEAL)
    confirm_until(tab, page.locator(f".cell.upcard[data-card='{UPCARD}']"))
    held = page.locator(".cell.held").evaluate_all("cells => cells.map((cell) => cell.dataset.card)")
    assert set(held) == set(HAND.split())
