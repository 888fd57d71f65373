"""The two ways in which the app reaches a browser."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar, NamedTuple

ROOT = Path(__file__).parents[2]
SUBFOLDER = "/some/folder"


class Served(NamedTuple):
    address: str
    data: Path | None = None
    process: subprocess.Popen | None = None


@contextmanager
def app_server(data, *arguments, **options):
    """`ginreplay app` on a free port, with its own data folder."""
    command = [sys.executable, "-m", "ginreplay", "app", "--no-browser", "--port", "0", *map(str, arguments)]
    environment = os.environ | {"GINREPLAY_DATA": str(data)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=environment, **options) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, "the server did not start"
            yield Served(address, data, process)
        finally:
            process.kill()


class _Files(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def translate_path(self, path):
        inside = path.startswith(f"{SUBFOLDER}/")
        return super().translate_path(path.removeprefix(SUBFOLDER) if inside else "/nothing/is/here")

    def log_message(self, *_):
        pass


@contextmanager
def site_server(folder):
    """A built site under a subfolder of a plain file server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Served(f"http://127.0.0.1:{server.server_port}{SUBFOLDER}/")
        finally:
            server.shutdown()
