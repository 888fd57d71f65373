"""`ginreplay app` as a process, and what its server refuses. Every request here goes to a server of the test's own."""

import http.client
import json
import os
import signal
import socket
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from ginreplay.logs.files import LARGEST_FILE
from tests.app.servers import app_server

pytestmark = pytest.mark.server_only
LIST = json.dumps({"ask": "home/list"})


def fetch(served, method="GET", path="{key}", body=None, **headers):
    address = urlsplit(served.address)
    with closing(http.client.HTTPConnection(address.hostname, address.port)) as connection:
        connection.request(method, path.format(key=address.path), body, headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def test_the_first_line_is_the_whole_address(served):
    address = urlsplit(served.address)
    assert (address.hostname, address.fragment) == ("127.0.0.1", "")
    assert b"<title>ginreplay" in fetch(served).body
    assert fetch(served, path=address.path.rstrip("/")).getheader("location") == address.path
    assert fetch(served, path="{key}main.js").getheader("content-type").startswith("text/javascript")
    assert "rows" in json.loads(fetch(served, "POST", "{key}ask", LIST).body)


@pytest.mark.parametrize("path", ["/", "/ask", "/main.js", f"/{'0' * 32}/ask", "/%C3%A9/ask", "/x{key}ask"])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_request_without_the_key_is_refused_and_never_told_it(served, method, path):
    response = fetch(served, method, path, LIST)
    assert response.status == 403
    assert urlsplit(served.address).path.strip("/") not in f"{response.body}{response.getheaders()}"


def test_a_foreign_host_or_origin_is_refused_even_with_the_key(served):
    port = urlsplit(served.address).port
    foreign = [
        {"Host": f"example.test:{port}"},
        {"Host": f"127.0.0.1.example.test:{port}"},
        {"Host": f"example.test:{port}", "Origin": f"http://example.test:{port}"},
        {"Origin": "http://example.test"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
    ]
    assert [fetch(served, "POST", "{key}ask", LIST, **headers).status for headers in foreign] == [403] * len(foreign)
    for host in (f"127.0.0.1:{port}", f"localhost:{port}"):
        assert fetch(served, "POST", "{key}ask", LIST, Host=host, Origin=f"http://{host}").status == 200


@pytest.mark.parametrize("path", ["{key}", "{key}nothing", "/"])
def test_every_response_has_a_strict_policy(served, path):
    policy = fetch(served, path=path).getheader("content-security-policy")
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("name", ["../storage.py", "%2e%2e/app/sample.txt", "..%5capp%5csample.txt", "shell", "ask"])
def test_only_the_apps_own_pages_are_served(served, name):
    assert fetch(served, path="{key}" + name).status == 404


@pytest.mark.parametrize("body", [b"", b"\xff\xfe{", b"[" * 100_000, b'{"ask": "server/Server"}'], ids=range(4))
def test_a_senseless_request_gets_a_message(served, body):
    assert json.loads(fetch(served, "POST", "{key}ask", body).body)["failure"]["kind"] == "refused"


def test_an_upload_has_the_logs_limit(served):
    response = fetch(served, "POST", "{key}ask", b" " * (LARGEST_FILE * 4 // 3 + 2**17))
    assert (response.status, response.body) == (413, b"That is larger than the limit of 64 MB.")


@pytest.fixture
def hears_ctrl_c():
    """Tests that run in the background ignore Ctrl-C, and so would every process that they start."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process alone")
def test_it_lists_the_logs_given_under_a_new_key_and_stops_quietly(served, root, tmp_path, hears_ctrl_c):
    logs = root / "sample_logs/first-review.txt", root / "sample_logs"
    with app_server(tmp_path / "data", *logs, stderr=subprocess.PIPE) as own:
        assert urlsplit(own.address).path != urlsplit(served.address).path
        titles = [row["title"] for row in json.loads(fetch(own, "POST", "{key}ask", LIST).body)["rows"]]
        assert titles[0] == "first-review"
        assert sorted(titles) == sorted(path.stem for path in logs[1].iterdir())
        own.process.send_signal(signal.SIGINT)
        output, messages = own.process.communicate(timeout=60)
    assert (own.process.returncode, output) == (130, "")
    assert "Traceback" not in messages


def test_a_busy_port_or_a_missing_log_gets_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} cannot be used" in cli("app", "--no-browser", "--port", port, status=1).stderr
    assert "lost.txt: there is no such file" in cli("app", "--no-browser", "lost.txt", status=1).stderr
