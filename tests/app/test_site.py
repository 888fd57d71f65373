"""The static site's Python, its storage and its build."""

import base64
import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from ginreplay import read_log
from tests.app.screens import find_cells, settle, tap_cards
from tests.app.servers import site_server
from tests.app.sites import (
    HAND,
    LOG,
    SEND,
    SITE,
    add,
    before_the_worker,
    games,
    needs_site,
    opened,
    send,
    shows,
    wait_until_kept_offline,
)
from tests.app.tabs import DESKTOP, PHONE, Tab


def decisions(review):
    return [each for match in review["matches"] for round in match["rounds"] for each in round["decisions"]]


@pytest.fixture
def context(browser):
    with browser.new_context(**DESKTOP) as context:
        yield context


@needs_site
def test_the_site_gives_the_commands_verdicts(visit, root, cli_json):
    tab = visit()
    for log in sorted((root / "sample_logs").iterdir()):
        game = add(tab, log.name, log.read_text("utf-8"))["game"]
        while not (reply := send(tab, "review/game", game=game))["review"]:
            assert reply["done"] <= reply["total"]
        native = decisions(cli_json("review", log, "--no-plugins"))
        assert native
        for theirs, ours in zip(decisions(reply["review"]), native, strict=True):
            assert [theirs[key] for key in ("severity", "fault")] == [ours[key] for key in ("severity", "fault")]
            assert theirs["loss"] == pytest.approx(ours["loss"], abs=0.01)
            for key, within in (("value", 0.01), ("win_chance", 0.0002)):
                assert figures(theirs, key) == pytest.approx(figures(ours, key), abs=within), (log, ours["turn"])


def figures(decision, key):
    return {(option["action"], option.get("card")): option.get(key) for option in decision["options"]}


@needs_site
def test_a_round_that_was_tapped_in_is_there_offline(browser):
    with browser.new_context(**PHONE) as context:
        with site_server(SITE) as served:
            tab = Tab(context, served.address, touch=True)
            tab.go("#follow=new")
            tab.tap("43 2 jokers")
            find_cells(tab)
            tap_cards(tab, "4h 5h 6h 9s 9d Jc Qc Kc 2d 8s 9h  9h 8s  Kd  7h 2d")
            tab.tap("Gin")
            tab.tap("14")
            settle(tab)
            wait_until_kept_offline(tab)
        game = tab.game
        tab.page.reload()
        settle(tab)
        [match] = read_log(tab.saved_log(game))
        assert (match.score.player, len(match.rounds)) == (25 + 14, 1)
        tab.go(f"#position={quote(HAND)} --rules three-jokers")  # Its net was never used online.
        expect(tab.page.get_by_text("Discard Q♥").first).to_be_visible()


@needs_site
def test_it_asks_only_its_own_host_and_for_only_the_net_in_use(browser, served):
    with browser.new_context(service_workers="block") as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        tab = opened(context, served.address, f"#position={quote(HAND)} --rules three-jokers")
        expect(tab.page.get_by_text("Discard Q♥").first).to_be_visible()
    assert all(address.removeprefix("blob:").startswith(served.address.split("/some")[0] + "/") for address in asked)
    assert [Path(address).name for address in asked if "/parts/" in address] == ["three-jokers.npz.zip"]


@needs_site
def test_a_deleted_game_stays_deleted_after_a_reload(visit):
    tab = visit()
    add(tab, "kept.txt")
    send(tab, "games/delete", game=add(tab, "slip.txt", f"# Another.\n{LOG}")["game"])
    tab.page.reload()
    assert games(tab) == ["kept.txt"]


@needs_site
def test_two_tabs_that_save_at_once_lose_nothing(visit):
    tabs = [visit(), visit()]
    assert [games(tab) for tab in tabs] == [[], []]
    start = f"requests => {{ window.saving = Promise.all(requests.map({SEND})); }}"
    for number, tab in enumerate(tabs):
        logs = [base64.b64encode(f"# {number} {each}\n{LOG}".encode()).decode() for each in range(10)]
        tab.page.evaluate(start, [{"ask": "games/add", "name": "game.txt", "data": log} for log in logs])
    saved = sorted(reply["game"] for tab in tabs for reply in tab.page.evaluate("saving"))
    assert len(set(saved)) == 20
    assert [games(tab) for tab in tabs] == [saved, saved]


@needs_site
def test_full_storage_is_told_and_nothing_seems_saved(context, served):
    tab = opened(context, served.address)
    add(tab, "first.txt")
    # As the first releases stored it, with no info.
    tab.page.evaluate("""() => new Promise((resolve) => {
      indexedDB.open("ginreplay").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction(["files", "state"], "readwrite");
        transaction.objectStore("files").delete("info/games/first.txt.json");
        transaction.objectStore("state").put(1000, "revision");
        transaction.oncomplete = () => resolve(database.close());
      };
    })""")
    [worker] = tab.page.workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    assert "storage is full" in add(tab, "second.txt", f"# 2\n{LOG}")["rejected"]
    assert games(tab) == ["first.txt"]
    assert len(send(tab, "archive/export")["states"]) == 1
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    add(tab, "third.txt", f"# 3\n{LOG}")
    assert games(tab) == ["first.txt", "third.txt"]


@needs_site
def test_the_offline_copy_gives_way_to_games(context, served):
    tab = opened(context, served.address)
    wait_until_kept_offline(tab)
    quota = {"origin": tab.page.evaluate("origin"), "quotaSize": 5_000_000}  # The copy alone is larger.
    context.new_cdp_session(tab.page).send("Storage.overrideQuotaForOrigin", quota)
    add(tab, "first.txt")
    add(tab, "second.txt", f"# 2\n{LOG}")
    assert "game" in send(tab, "games/delete", game="first.txt")
    shows(tab, "does not work offline, because this device's storage is full")
    tab.page.reload()
    assert games(tab) == ["second.txt"]
    shows(tab, "does not work offline, because this device's storage is full")
    assert tab.page.evaluate("navigator.storage.estimate()")["usage"] < 1_000_000


@needs_site
def test_lost_storage_is_reconnected_or_else_never_taken_for_empty(context, served):
    tab = opened(context, served.address)
    add(tab, "first.txt")
    [worker] = tab.page.workers
    lose = """() => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
      };
    }"""
    worker.evaluate(lose)
    add(tab, "second.txt", f"# 2\n{LOG}")
    assert games(tab) == ["first.txt", "second.txt"]

    worker.evaluate(lose)
    worker.evaluate("() => { indexedDB.open = () => { throw new DOMException('', 'UnknownError'); }; }")
    for ask in ("archive/export", "home/list"):
        assert "Reload the page" in send(tab, ask)["rejected"]
    tab.go("#rules")
    tab.go("#home")
    shows(tab, "Reload the page")
    expect(tab.page.get_by_text("No games yet")).to_have_count(0)
    tab.page.reload()
    assert games(tab) == ["first.txt", "second.txt"]


@needs_site
def test_a_return_visit_is_drawn_before_python_starts_and_keeps_its_taps(browser):
    with browser.new_context(**PHONE, service_workers="block") as context, site_server(SITE) as host:
        tab = Tab(context, host.address, touch=True)
        tab.go("#follow=new")
        tab.tap("43 2 jokers")
        find_cells(tab)
        tap_cards(tab, "4h 5h 6h 9s 9d Jc Qc Kc 2d 8s 9h  9h 8s")
        settle(tab)
        game = tab.game
        tab.page.wait_for_function("() => localStorage['ginreplay-last-replies'].includes('home/list')")

        held = []
        context.route("**/contents.json", lambda route: held.append(route))
        tab.go()
        tab.tap(tab.page.get_by_role("link", name="Go on with your game"))
        find_cells(tab)
        tab.page.wait_for_timeout(500)  # A tap counts only on a screen that the player has had time to see.
        tap_cards(tab, "Kd 7h 2d")
        held.pop().continue_()
        context.unroute("**/contents.json")
        tab.tap("Gin")
        settle(tab)
        [round] = read_log(tab.saved_log(game))[0].rounds
        assert [str(card) for card in round.position.discards] == ["8♠", "K♦", "2♦"]


@needs_site
def test_a_return_visit_catches_up_with_what_it_had_not_drawn(context, served):
    tab = opened(context, served.address)
    shows(tab, "No games yet")
    stale = tab.page.evaluate("localStorage['ginreplay-last-replies']")
    add(tab, "first.txt")
    assert tab.page.evaluate("localStorage['ginreplay-last-replies']") != stale
    tab.page.goto(served.address + "licences.txt")
    tab.page.evaluate("stale => localStorage['ginreplay-last-replies'] = stale", stale)
    tab.go()
    expect(tab.page.locator('[data-game="first.txt"]')).to_be_visible()


@needs_site
def test_forbidden_storage_is_told_and_the_board_still_works(browser, served):
    with browser.new_context(service_workers="block") as context:
        before_the_worker(context, "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };")
        tab = opened(context, served.address, f"#position={quote(HAND)}")
        expect(tab.page.get_by_text("games cannot be saved")).to_be_visible()
        expect(tab.page.get_by_text("Discard Q♥").first).to_be_visible()
        assert "cannot be saved" in add(tab, "first.txt")["rejected"]
        assert "cannot be saved" in send(tab, "archive/export")["rejected"]
        assert "review" in send(tab, "review/game", game="sample")


@needs_site
def test_storage_in_layout_1_opens(context, served):
    """Written as docs/games.md describes it. Every later layout must still pass."""
    tab = opened(context, served.address + "licences.txt")
    store = """log => new Promise(done => {
      const opening = indexedDB.open("ginreplay", 1);
      opening.onupgradeneeded = () => {
        const file = { bytes: new TextEncoder().encode(log), modified: 1798200000000 };
        opening.result.createObjectStore("files").put(file, "games/kept.txt");
        opening.result.createObjectStore("state").put(7, "revision");
        opening.result.createObjectStore("cache");
      };
      opening.onsuccess = () => done(opening.result.close());
    })"""
    tab.page.evaluate(store, LOG)
    tab.address = served.address
    assert tab.saved_log("kept.txt") == LOG


@needs_site
@pytest.mark.parametrize(
    "lack",
    [
        "WebAssembly.validate = () => false",
        "delete Element.prototype.ariaDisabled",
        *(f"CSS.supports = (feature) => !feature.includes('{feature}')" for feature in (":has", "mask")),
    ],
)
def test_an_old_browser_is_told_so(context, served, lack):
    context.add_init_script(lack)
    tab = opened(context, served.address)
    expect(tab.page.get_by_role("alert")).to_contain_text("too old")
    assert not tab.page.workers


@needs_site
def test_the_maskable_icon_keeps_its_mark_inside_any_mask(context, served):
    tab = opened(context, served.address + "manifest.json")
    [icon] = [icon for icon in json.loads((SITE / "manifest.json").read_bytes())["icons"] if "purpose" in icon]
    colours = """async address => {
      const image = await createImageBitmap(await (await fetch(address)).blob()), size = image.width;
      const canvas = new OffscreenCanvas(size, size).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const pixels = new Uint32Array(canvas.getImageData(0, 0, size, size).data.buffer);
      const isSafe = place => Math.hypot(place % size - size / 2, place / size - size / 2) < 0.4 * size;
      return [true, false].map(safe => [...new Set(pixels.filter((_, place) => isSafe(place) === safe))]);
    }"""
    inside, [outside] = tab.page.evaluate(colours, icon["src"])
    assert icon["purpose"] == "maskable" and len(inside) > 1 and outside >> 24 == 255


@needs_site
def test_the_site_carries_its_licences():
    licences = (SITE / "licences.txt").read_text("utf-8")
    for part in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "pydantic_core",
        "chardet",
    ):
        assert part in licences


def build(root, folder, **environment):
    command = [sys.executable, "-m", "static_site", folder]
    return subprocess.run(command, cwd=root, env=os.environ | environment, capture_output=True, text=True, check=False)


def test_the_build_says_what_it_lacks(root, tmp_path):
    done = build(root, tmp_path / "site", PATH=str(tmp_path))
    assert done.returncode == 1 and "needs Node.js" in done.stderr and "Traceback" not in done.stderr


def test_the_build_leaves_other_files_alone(root, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = build(root, tmp_path)
    assert done.returncode == 1 and "holds other files" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
