"""Start the app with the command given, and see its sample review in a browser."""

import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
    try:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell")).new_page()
        page.goto(f"{server.stdout.readline().strip()}#review=sample")
        page.get_by_text("blunder").first.wait_for(timeout=180_000)
    finally:
        server.kill()
print("The app shows its sample review.")
