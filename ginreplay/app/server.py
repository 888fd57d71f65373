"""The app over HTTP, for this machine's browser alone."""

import logging
import os
import secrets
import socket
import threading
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import Message, Receive, Scope, Send

from ginreplay.app import App, failed, read_request
from ginreplay.app.review import WarmUp
from ginreplay.language import ENGLISH, browser_modules, languages, speaking, tr
from ginreplay.logs.files import LARGEST_FILE

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 7446  # The same on each run where possible, since a browser remembers the theme port by port.
_LARGEST_REQUEST = LARGEST_FILE * 4 // 3 + 2**16  # The largest log in base64, and the fields around it.
_WEB = Path(__file__).parent.parent / "web"
# Not from `mimetypes`, which on Windows asks the registry, where scripts are often plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    b"content-security-policy": b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    b"media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    b"cross-origin-resource-policy": b"same-origin",
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"cache-control": b"no-store",
}


class Server:
    """It holds its port from the start, so the address works as soon as it is known.

    With no `port` it takes the usual one, or any. A `language` goes before the browser's own.
    """

    def __init__(self, app: App, port: int | None = None, language: str | None = None) -> None:
        self._app = app
        self._socket = _listen(port)
        self._key = secrets.token_hex(16)
        port = self._socket.getsockname()[1]
        self.address = f"http://{_LOOPBACK}:{port}/{self._key}/"
        suffix = "" if port == 80 else f":{port}"  # Browsers leave the default port out.
        self._hosts = {_LOOPBACK + suffix, "localhost" + suffix}
        self._files = {path.relative_to(_WEB).as_posix(): path for path in _WEB.rglob("*") if path.suffix in _TYPES}
        self._language_files, self._languages = browser_modules(language), languages()
        # One request of each kind at a time, so that a tap never waits for the engine.
        self._tapping, self._thinking = threading.Lock(), threading.Lock()
        self._news = _EngineNews()
        routes = [
            Route("/ask", self._ask, methods=["POST"]),
            Route("/status", self._status, methods=["POST"]),
            Route("/{name:path}", self._file),
        ]
        self._routes = Starlette(routes=[Mount(f"/{self._key}", routes=routes)])

    def start(self) -> threading.Thread:
        """Serve until the process ends. The main thread stays free to hear Ctrl-C, on Windows too."""
        logging.getLogger("ginreplay").addHandler(self._news)
        config = uvicorn.Config(
            self._guard, interface="asgi3", lifespan="off", ws="none", log_level="critical", proxy_headers=False
        )
        serving = threading.Thread(target=uvicorn.Server(config).run, args=([self._socket],), daemon=True)
        serving.start()
        threading.Thread(target=self._warm_up, daemon=True).start()
        return serving

    async def _guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS.items()]
            await send(message)

        request = Request(scope)
        refusal = self._refusal(request)
        language = request.headers.get("accept-language", "")  # The page names the one that it is in.
        with speaking(language if language in self._languages else ENGLISH):
            await (refusal or self._routes)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        if host not in self._hosts or origin not in (None, f"http://{host}"):
            return PlainTextResponse("ginreplay answers only its own pages.", 403)
        key, slash, _ = request.scope["path"].removeprefix("/").partition("/")
        if not secrets.compare_digest(key.encode(errors="replace"), self._key.encode()):
            return PlainTextResponse(
                "This address is not that of the running ginreplay. Open the one that 'ginreplay app' printed. "
                "Your games are all there.",
                403,
            )
        return None if slash else RedirectResponse(f"/{self._key}/")

    async def _file(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if module := self._language_files.get(name):
            return Response(module, media_type=_TYPES[".js"])
        path = self._files.get(name)
        if not path:
            return PlainTextResponse("There is no such page.", 404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def _ask(self, request: Request) -> Response:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > _LARGEST_REQUEST:
                    message = tr("That is larger than the limit of {size} MB.", size=LARGEST_FILE // 2**20)
                    return PlainTextResponse(message, 413)
        except ClientDisconnect:
            return Response(status_code=400)
        return Response(await run_in_threadpool(self._answer, bytes(body)), media_type="application/json")

    async def _status(self, _: Request) -> Response:
        text = tr("Compiling the engine. This takes a few seconds, and is kept for next time.")
        return JSONResponse({"text": text, "fraction": None} if self._news.compiling else None)

    def _answer(self, body: bytes) -> str:
        try:
            request = read_request(body)
            with self._thinking if request.thinks else self._tapping:
                reply = self._app.respond(request)
                if request.thinks:
                    self._news.compiling = False
            return reply.model_dump_json()
        except Exception as error:
            return failed(error).model_dump_json()

    def _warm_up(self) -> None:
        with self._thinking:
            self._app.respond(WarmUp())
            self._news.compiling = False


class _EngineNews(logging.Handler):
    """Hears the engine say that it is compiling."""

    compiling = False

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.INFO:
            self.compiling = True


def _listen(port: int | None) -> socket.socket:
    if port is None:
        try:
            return _listen(_USUAL_PORT)
        except OSError:
            return _listen(0)
    # Only if the protocol is named does asyncio turn off Nagle's algorithm, which would delay each reply by 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows this would let two programs share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((_LOOPBACK, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
