"""The two ways in which the app reaches a browser."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from fnmatch import fnmatch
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
def app_server(data, *arguments, program=("-m", "ginreplay"), **options):
    """`ginreplay app` on a free port, with its own data folder."""
    command = [sys.executable, *program, "app", "--no-browser", "--port", "0", *map(str, arguments)]
    environment = os.environ | {"GINREPLAY_DATA": str(data)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=environment, **options) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, "the server did not start"
            yield Served(address, data, process)
        finally:
            process.kill()


class Host(ThreadingHTTPServer):
    """A built site under a subfolder of a plain file server, which can be made to misbehave."""

    data = None

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}/"
        self.faults = {}
        """By a pattern of paths: "cut", "stall" (until `go_on`), "lie" (200 with other bytes) or "down"."""
        self.stalled, self.go_on = threading.Event(), threading.Event()
        self.sent = []
        """The files that were sent whole."""

    def handle_error(self, request, client_address):
        pass  # A browser has hung up.


class _Files(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    @property
    def fault(self):
        return next((fault for pattern, fault in self.server.faults.items() if fnmatch(self.path, pattern)), None)

    def do_GET(self):
        if self.fault != "down":
            super().do_GET()

    def copyfile(self, source, output):
        content, fault = source.read(), self.fault
        if fault in ("cut", "stall"):
            output.write(content[: len(content) // 2])
            if fault == "stall":
                self.server.stalled.set()
                self.server.go_on.wait()
        elif fault == "lie":
            output.write(b" " * len(content))
        else:
            output.write(content)
            self.server.sent.append(Path(source.name))

    def translate_path(self, path):
        inside = path == SUBFOLDER or path.startswith(f"{SUBFOLDER}/")
        return super().translate_path(path.removeprefix(SUBFOLDER) if inside else "/nothing/is/here")

    def log_message(self, *_):
        pass


@contextmanager
def site_server(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.go_on.set()
            host.shutdown()
