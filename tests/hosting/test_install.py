"""The `ensemble-lab` command, installed outside the checkout."""

import http.client
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import theory
from tests.support.menus import choose
from tests.support.servers import ROOT, Server, fetch, free_port

ELSEWHERE = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def run(*command, cwd=None, check=True):
    words = [str(word) for word in command]
    return subprocess.run(
        words, cwd=cwd, env=ELSEWHERE, check=check, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree, so that the test sees uncommitted changes too."""
    folder = tmp_path_factory.mktemp("source") / "ensemble-lab"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "all")):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def command(request, repository, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", home, repository)
        (source,) = home.glob("*.whl")
    run(sys.executable, "-m", "venv", home / "venv")
    pip = (home / "venv/bin/pip", "--disable-pip-version-check")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "requirements.txt", source)
    run(*pip, "uninstall", "--yes", "gunicorn", "uvicorn-worker")  # as on Windows
    return home / "venv/bin/ensemble-lab"


def test_it_serves_the_whole_dashboard_on_loopback(command, visit, tmp_path):
    port = free_port()
    with Server([str(command), "--port", str(port)], port, cwd=tmp_path) as server:
        assert server.url in server.log()
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
        lab = visit(server.url).open("networks?epochs=20")
        assert lab.traces("ensemble-map") and choose(lab, "data").traces("ensemble")
        assert fetch(f"{server.url}export/landscape.zip").startswith(b"PK")


def test_its_messages(command, tmp_path):
    assert run(command, "--version").stdout.split() == ["ensemble-lab", theory.__version__]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        failed = run(command, "--port", port, check=False)
    assert failed.returncode == 1
    assert failed.stderr.strip() == f"Port {port} is already in use. Choose another with --port."
    sample = ROOT / "components/table_import/sample/tecator.csv"
    assert (
        "forecast mean squared error"
        in run(command, "forecast", sample, "--target", "fat", cwd=tmp_path).stdout
    )


def test_debugging_restarts_on_a_change_and_shows_tracebacks(repository, tmp_path):
    copy, port = shutil.copytree(repository, tmp_path / "copy"), free_port()
    with Server(
        [sys.executable, "app.py", "--debug", "--port", str(port)], port, cwd=copy
    ) as server:
        routes = copy / "components/server/routes.py"
        routes.write_text(routes.read_text("utf-8").replace('plain("OK", 200)', "1 / 0"), "utf-8")
        for _ in range(300):
            with suppress(ConnectionError):
                connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
                connection.request("GET", "/healthz")
                if (reply := connection.getresponse()).status == 500:
                    break
            time.sleep(0.2)
        page = reply.read()
        assert b"ZeroDivisionError" in page and b"EVALEX = false" in page, server.log()
