"""What only the static site has. These run where GINREPLAY_SITE names a built site."""

import base64
import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from ginreplay import read_log
from tests.app.screens import find_cells, settle, tap_cards
from tests.app.servers import site_server
from tests.app.tabs import DESKTOP, PHONE, Tab

SITE = Path(os.environ.get("GINREPLAY_SITE", "")).resolve()
needs_site = pytest.mark.skipif(not os.environ.get("GINREPLAY_SITE"), reason="GINREPLAY_SITE names no built site")
LOG = "Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: 5d\nKh -\n"
HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd"
SEND = """async request => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("transport.js", main));
  return send(request).catch(error => ({ rejected: error.message }));
}"""


def send(tab, ask, **fields):
    return tab.page.evaluate(SEND, {"ask": ask, **fields})


def add(tab, name, data=LOG):
    return send(tab, "games/add", name=name, data=base64.b64encode(data.encode()).decode())


def games(tab):
    rows = []
    while more := send(tab, "home/list", start=len(rows))["rows"]:
        rows += more
    return sorted(row["game"] for row in rows)


def decisions(review):
    return [each for match in review["matches"] for round in match["rounds"] for each in round["decisions"]]


def wait_until_kept_offline(tab):
    tab.page.evaluate("""async () => {
      while (!navigator.serviceWorker.controller) await new Promise(later => setTimeout(later, 50));
    }""")


@pytest.fixture
def context(browser):
    with browser.new_context(**DESKTOP) as context:
        yield context


def opened(context, address, hash=""):
    tab = Tab(context, address, touch=False)
    tab.go(hash)
    return tab


def before_the_worker(context, code):
    """Run code in the worker before it opens the browser's storage."""
    source = next(SITE.glob("*/worker/main.js")).read_text("utf-8")
    context.route("**/worker/main.js", lambda route: route.fulfill(body=code + source, content_type="text/javascript"))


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
    assert all(address.startswith(served.address) for address in asked)
    assert [Path(address).name for address in asked if "/nets/" in address] == ["three-jokers.npz"]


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
    [worker] = tab.page.workers
    worker.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    assert "storage is full" in add(tab, "second.txt", f"# 2\n{LOG}")["rejected"]
    assert games(tab) == ["first.txt"]
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    add(tab, "third.txt", f"# 3\n{LOG}")
    assert games(tab) == ["first.txt", "third.txt"]


@needs_site
def test_forbidden_storage_is_told_and_the_board_still_works(browser, served):
    with browser.new_context(service_workers="block") as context:
        before_the_worker(context, "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };")
        tab = opened(context, served.address, f"#position={quote(HAND)}")
        expect(tab.page.get_by_text("games cannot be saved")).to_be_visible()
        expect(tab.page.get_by_text("Discard Q♥").first).to_be_visible()
        assert "cannot be saved" in add(tab, "first.txt")["rejected"]
        assert games(tab) == []


@needs_site
def test_storage_in_layout_1_opens(context, served):
    """Written as docs/site.md describes it. Every later layout must still pass."""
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
def test_a_new_build_waits_for_the_home_screen_and_keeps_the_games(context, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    with site_server(site) as served:
        tab = opened(context, served.address, "#rules")
        add(tab, "first.txt")
        wait_until_kept_offline(tab)

        [old], new = site.glob("build-*"), "build-000000000000"
        old.rename(site / new)
        for file in (site / "index.html", site / "service-worker.js", site / "manifest.json"):
            file.write_text(file.read_text("utf-8").replace(old.name, new), "utf-8")
        tab.page.evaluate("""async () => {
          const taken = new Promise(done => navigator.serviceWorker.addEventListener("controllerchange", done));
          await (await navigator.serviceWorker.ready).update();
          await taken;
        }""")

        def runs(build):
            expect(tab.page.locator(f"script[type=module][src^='{build}/']")).to_be_attached()

        tab.page.reload()
        assert games(tab) == ["first.txt"]
        runs(old.name)
        tab.go()
        runs(new)
        assert tab.page.evaluate(f"fetch('{old.name}/main.js').then(response => response.ok)")
        tab.page.goto("about:blank")
        tab.go()
        assert games(tab) == ["first.txt"]
        assert [name.split()[-1] for name in tab.page.evaluate("caches.keys()")] == [new]


@needs_site
def test_a_failed_download_is_told_and_can_be_tried_again(browser, served):
    with browser.new_context(service_workers="block") as context:
        context.route("**/packages.zip", lambda route: route.fulfill(status=503))
        tab = opened(context, served.address)
        expect(tab.page.get_by_text("could not be downloaded").first).to_be_visible()
        context.unroute("**/packages.zip")
        assert games(tab) == []


@needs_site
def test_an_old_browser_is_told_so(context, served):
    context.add_init_script("WebAssembly.validate = () => false")
    tab = opened(context, served.address)
    expect(tab.page.get_by_role("alert")).to_contain_text("too old")
    assert not tab.page.workers


@needs_site
def test_the_site_is_small_and_carries_its_licences():
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in SITE.rglob("*") if file.is_file()) <= 20_000_000
    licences = (SITE / "licences.txt").read_text("utf-8")
    for part in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "pydantic_core", "fsrs"):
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
