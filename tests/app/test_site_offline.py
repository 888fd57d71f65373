"""The static site's downloads, offline copy and updates, on a host that cuts, stalls and lies."""

import base64
import gzip
import hashlib
import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.app.servers import site_server
from tests.app.sites import (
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
from tests.app.tabs import DESKTOP

pytestmark = needs_site
NEW = "build-000000000000"
WORKS_OFFLINE = "now works offline"
IMPORT = """async file => Object.keys(await import(new URL(file, document.querySelector("script[type=module]").src)))"""


@pytest.fixture
def context(browser):
    with browser.new_context(**DESKTOP) as context:
        yield context


@pytest.fixture
def site(tmp_path):
    return shutil.copytree(SITE, tmp_path / "site")


@pytest.fixture
def host(site):
    with site_server(site) as host:
        yield host


def publish_new_build(site, optional=()):
    """Only its main.js differs. Returns the old build's name."""
    [old] = site.glob("build-*")
    old.rename(site / NEW)
    for file in (site / "index.html", site / "service-worker.js", site / "manifest.json"):
        file.write_text(file.read_text("utf-8").replace(old.name, NEW), "utf-8")
    with (site / NEW / "main.js").open("a") as main:
        main.write("// New.\n")
    first_line, script = (site / "service-worker.js").read_text("utf-8").split("\n", 1)
    build = json.loads(first_line.removeprefix("const BUILD = ").removesuffix(";"))
    for changed in ("manifest.json", f"{NEW}/main.js"):
        digest = hashlib.sha256((site / changed).read_bytes()).digest()
        build["files"][changed]["hash"] = base64.b64encode(digest).decode()
    build["optional"] += [f"{NEW}/{file}" for file in optional]
    (site / "service-worker.js").write_text(f"const BUILD = {json.dumps(build)};\n{script}", "utf-8")
    return old.name


def runs(tab, build):
    expect(tab.page.locator(f"script[type=module][src^='{build}/']")).to_be_attached()


def go_offline(tab, host):
    """With nothing in the browser's own cache to help."""
    host.faults = {"*": "down"}
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")


def test_the_first_visit_is_small_and_then_opens_offline_without_its_last_slash(context, host):
    tab = opened(context, host.address)
    shows(tab, WORKS_OFFLINE)
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in host.sent) <= 20_000_000
    assert not [file for file in host.sent if {"video", "video.zip", "locale"} & set(file.parts)]
    host.faults = {"*": "down"}
    tab.page.goto(host.address.removesuffix("/"))
    assert games(tab) == []
    shows(tab, WORKS_OFFLINE)


def test_a_copy_that_was_cut_short_or_cleared_is_mended(context, host):
    host.faults = {"*/train/screen.js": "cut"}
    tab = opened(context, host.address)
    shows(tab, "does not work offline yet")
    host.faults = {}
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    shows(tab, WORKS_OFFLINE)

    tab.page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    tab.page.reload()
    shows(tab, WORKS_OFFLINE)
    go_offline(tab, host)
    tab.page.reload()
    assert games(tab) == []
    assert "show" in tab.page.evaluate(IMPORT, "train/screen.js")


def test_a_build_is_offered_only_once_all_its_files_are_right(context, site, host):
    tab = opened(context, host.address)
    add(tab, "first.txt")
    shows(tab, WORKS_OFFLINE)
    old = publish_new_build(site)

    host.faults = {"*/main.js": "lie"}
    outcome = tab.page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === "installing") await new Promise(later => setTimeout(later, 50));
      return installing?.state;
    }""")
    assert outcome == "redundant"
    tab.page.reload()
    runs(tab, old)
    assert send(tab, "archive/export")["data"]

    host.faults, host.sent = {}, []
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    shows(tab, "A new version is ready")
    assert {file.name for file in host.sent} <= {"main.js", "manifest.json", "index.html", "service-worker.js"}

    tab.go("#rules")  # Away from Home, a reload keeps its build.
    tab.page.reload()
    runs(tab, old)
    tab.go("#home")
    tab.tap("Update")
    runs(tab, NEW)
    assert tab.page.evaluate(f"fetch('{old}/main.js').then(response => response.ok)")  # Another tab may need it.
    tab.page.goto("about:blank")
    tab.go()
    assert games(tab) == ["first.txt"]
    assert [name.split()[-1] for name in tab.page.evaluate("caches.keys()")] == [NEW]


def test_an_optional_file_is_fetched_at_its_first_use_and_then_kept(context, site, host):
    publish_new_build(site, optional=["train/screen.js"])
    tab = opened(context, host.address)
    shows(tab, WORKS_OFFLINE)
    assert site / NEW / "train/screen.js" not in host.sent
    tab.page.evaluate(IMPORT, "train/screen.js")
    go_offline(tab, host)
    tab.page.reload()
    assert "show" in tab.page.evaluate(IMPORT, "train/screen.js")


@pytest.mark.parametrize("fault", ["cut", "lie", "stall"])
def test_a_bad_download_of_python_is_told_and_can_be_tried_again(browser, host, fault):
    with browser.new_context(service_workers="block") as context:
        if fault == "stall":
            before_the_worker(context, "const wait = setTimeout; self.setTimeout = (run, ms) => wait(run, ms / 10);")
        host.faults = {"*/ginreplay.zip": fault}
        tab = opened(context, host.address)
        expect(tab.page.get_by_role("alert")).to_contain_text("could not be downloaded")  # Home's own request fails.
        host.faults = {}
        host.go_on.set()
        context.unroute("**/worker/main.js")
        tab.tap("Try again")
        shows(tab, "No games yet")


@pytest.mark.parametrize("file", ["shell/requests.js", "styles/app/shell.css", "worker/store.js"])
@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_bad_download_of_the_first_files_does_not_blame_the_browser(context, host, file, fault):
    host.faults = {f"*/{file}": fault}
    page = context.new_page()
    page.clock.install()
    page.goto(host.address, wait_until="commit")
    message = page.get_by_text("could not be downloaded").first
    if fault == "stall":
        assert host.stalled.wait(60)
        page.wait_for_timeout(1000)  # For the other files to arrive.
        page.clock.fast_forward(25_000)
    retry = page.get_by_role("button", name="Try again")
    expect(retry).to_be_visible()  # The message can come first, while Home still tries by itself.
    expect(message).to_be_visible()
    assert "browser from" not in page.inner_text("body")
    host.faults = {}
    host.go_on.set()
    retry.click()
    expect(page.get_by_text("Starting the engine")).to_be_visible()


def test_there_is_one_progress_bar(context, host):
    host.faults = {"*/ginreplay.zip": "stall"}
    tab = opened(context, host.address)
    expect(tab.page.locator("#screen progress")).to_be_attached()
    expect(tab.page.get_by_role("progressbar")).to_have_count(1)


def test_japanese_works_offline_after_one_visit_and_english_fetches_none_of_it(browser):
    with site_server(SITE) as host:
        for locale, wanted in (("en-US", []), ("ja-JP", ["ja.js", "ja.zip"])):
            with browser.new_context(**DESKTOP, locale=locale) as context:
                tab = opened(context, host.address)
                wait_until_kept_offline(tab)
                games(tab)
                assert sorted({file.name for file in host.sent if "locale" in file.parts}) == wanted
                if wanted:
                    host.faults["*"] = "down"
                    context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
                    shows(opened(context, host.address, "#rules"), "捨て札は戻りません")
