"""Idle and stalled connections, against servers that may open few files."""

import asyncio
import http.client
import json
import re
import runpy
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from components.server import connections, serve
from components.server.factory import create_app
from components.server.guards import MAX_UPLOAD_BODY_BYTES
from components.server.static import PLOTLY
from tests.support.channels import envelope, opened
from tests.support.servers import ROOT, command_server, fetch, procfile_server

FEW_FILES = "ulimit -n 128; "
SERVERS = {
    "gunicorn": lambda: procfile_server(1, before=FEW_FILES),
    "command": lambda: command_server(before=FEW_FILES),
}
LARGE = json.dumps(
    envelope("table", {"link": "", "task": "read", "source": {"file": "A" * 8_000_000}})
)


@pytest.fixture(scope="module", params=SERVERS)
def server(request):
    with SERVERS[request.param]() as running:
        yield running
        log = running.log()
        assert log.count("Booting worker") <= 1 and "Traceback" not in log, log
        assert len(log.splitlines()) < 12, log


def connected(server):
    return http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)


@pytest.mark.parametrize("used", [False, True], ids=["opened ahead of need", "kept alive"])
def test_idle_connections_keep_nobody_out_however_many_there_are(server, used):
    with ExitStack() as held:
        for _ in range(200):
            held.callback((connection := connected(server)).close)
            connection.connect()
            if used:
                connection.request("GET", "/healthz")
                assert connection.getresponse().read() == b"OK\n"
        # Sooner than any of them times out, or lets go of a thread.
        assert fetch(f"{server.url}healthz", timeout=4) == b"OK\n"


def test_uploads_that_stall_are_given_up(server):
    def upload():
        connection = connected(server)
        connection.request("POST", "/api/table", LARGE, headers)
        reply = connection.getresponse()
        return reply.status, reply.read()

    headers = {"Content-Type": "application/json"}
    stalled = [connected(server) for _ in range(2)]
    for connection in stalled:
        length = {"Content-Length": str(len(LARGE))}
        connection.request("POST", "/api/table", LARGE[:-1], headers | length)
    assert upload() == (503, b"The server is busy. Please try again in a moment.\n")
    assert [connection.getresponse().status for connection in stalled] == [408, 408]
    status, body = upload()
    assert status == 200 and opened(body)["reply"]["refusal"]


def test_slow_downloads_and_stalled_requests_take_no_thread(server):
    plotly = f"GET /static/0/{PLOTLY} HTTP/1.1\r\nHost: lab\r\n\r\n".encode()
    half = b"POST /api/update HTTP/1.1\r\nHost: lab\r\nContent-Type: application/json\r\n"
    half += b"Content-Length: 100\r\n\r\n{"
    for request in (plotly, half):
        with ExitStack() as held:
            for _ in range(60):
                client = held.enter_context(socket.socket())
                client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
                client.connect(("127.0.0.1", server.port))
                client.sendall(request)
            assert fetch(f"{server.url}healthz", timeout=8) == b"OK\n"  # before any is given up
        fetch(f"{server.url}healthz")


def test_a_body_in_chunks_is_read_and_limited(server):
    def post(link):
        body = json.dumps(envelope("update", {"view": "weights", "link": link})).encode()
        connection = connected(server)
        connection.request(
            "POST", "/api/update", iter([body]), {"Content-Type": "application/json"}
        )
        return connection.getresponse()

    assert "reply" in opened(post("").read())
    assert post("x" * 2_000_000).status == 413


def test_chunks_are_limited_even_if_a_small_length_is_stated():
    headers = {"content-type": "application/json", "content-length": "5"}
    headers["transfer-encoding"] = "chunked"
    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": "/api/update"}
    scope |= {"query_string": b"", "client": ("127.0.0.1", 1), "scheme": "http"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    chunk, sizes, sent = b" " * 1_000_000, [], []

    async def receive():
        sizes.append(len(chunk))
        return {"type": "http.request", "body": chunk, "more_body": len(sizes) < 40}

    async def send(message):
        sent.append(message)

    answering = connections.AsgiApp(create_app().server)(scope, receive, send)
    with ThreadPoolExecutor() as other:  # Playwright may have an event loop in this thread
        other.submit(asyncio.run, answering).result()
    assert sent[0]["status"] == 413
    assert sum(sizes) <= MAX_UPLOAD_BODY_BYTES + len(chunk)


def test_headers_without_an_end_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        client.sendall(b"GET /healthz HTTP/1.1\r\nCookie: " + b"x" * 17_000)
        assert client.recv(100).startswith(b"HTTP/1.1 400")


def test_a_reply_is_not_held_back_to_fill_a_packet():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connections.tune_listener(listener)
        with socket.create_connection(listener.getsockname()) as client:
            client.sendall(b"GET")
            with listener.accept()[0] as accepted:
                assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_keep_alive_outlasts_a_router():
    gunicorn = runpy.run_path(ROOT / "gunicorn.conf.py")["keepalive"]
    nginx = re.findall(r"keepalive_timeout (\d+)s", (ROOT / "deploy/nginx.conf").read_text())
    *to_replicas, to_clients = map(int, nginx)
    assert 90 < min(to_replicas) <= max(to_replicas) < gunicorn and to_clients > 90


def test_replicas_share_no_control_socket(tmp_path):
    with procfile_server(1, before=f"export XDG_RUNTIME_DIR={tmp_path}; ") as replica:
        assert not list(tmp_path.iterdir()) and "Control socket" not in replica.log()


def test_a_low_soft_limit_on_files_is_raised():
    with command_server(before="ulimit -S -n 128; ") as server, ExitStack() as held:
        idle = [
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            for _ in range(200)
        ]
        assert fetch(f"{server.url}healthz") == b"OK\n"
        idle[0].sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        assert b"200 OK" in idle[0].recv(100)


def test_listening_everywhere_names_the_addresses_that_phones_need(monkeypatch):
    texts = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.20"]
    ips = [SimpleNamespace(ip=text, is_IPv6=False) for text in texts]
    ips += [SimpleNamespace(ip=(text, 0, 0), is_IPv6=True) for text in ("fe80::1", "fd00::2")]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert serve.reachable_names("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert serve.reachable_names("::") == ["[fd00::2]"]
    del ips[1:]
    assert serve.reachable_names("0.0.0.0") == ["localhost"]
