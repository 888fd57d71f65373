"""How long the static site takes to read a recording: python benchmarks/site_recording.py SITE RECORDING"""

import shutil
import sys
import time
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parent.parent))
from tests.app.servers import site_server

# Counts the seeks, which the page makes only when a busy machine has let it fall behind.
COUNT_SEEKS = "window.seeks = 0; addEventListener('seeked', () => window.seeks++, true)"


def processor_seconds(session):
    used = Counter()
    for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
        used[process["type"]] += process["cpuTime"]
    return used


def main(site, recording):
    with site_server(Path(site).resolve()) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, session = browser.new_page(), browser.new_browser_cdp_session()
        page.set_default_timeout(0)
        page.add_init_script(COUNT_SEEKS)
        page.goto(host.address + "#video")
        with page.expect_file_chooser() as chooser:
            page.get_by_text("Open a recording").click()
        chooser.value.set_files(recording)
        length = page.locator("video").evaluate("video => video.duration")
        start, before = time.perf_counter(), processor_seconds(session)
        page.wait_for_function("() => document.querySelector('.query, .failure')", polling=200)
        seconds, used = time.perf_counter() - start, processor_seconds(session) - before
        print(f"{length:.0f} s of recording, {page.evaluate('seeks')} seeks: {page.inner_text('h2, .failure')}")
        print(f"Clock time: {seconds / length:.2f} of its length")
        print(f"Processor time: {used.total() / length:.2f} of its length")
        print(", ".join(f"{kind} {each:.1f} s" for kind, each in used.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
