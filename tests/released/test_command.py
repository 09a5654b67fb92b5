"""The flags of `ensemble-lab`, and the settings that a host gives in the environment."""

import errno
import os
import re
import runpy
import socket
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from pytest import approx

import theory
from app import main
from tests.released.records import recorded
from tests.support.servers import ROOT, Server, fetch, free_port, procfile_server

COMMAND = recorded("command")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main(list(arguments))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def forecast(run, tmp_path):
    """Forecasts a table whose numbers, such as 1.234, mean something with either decimal mark."""
    rng = np.random.default_rng(0)
    X = rng.uniform(1, 2, size=(40, 20))
    table = np.column_stack([X, X[:, :5].sum(axis=1) + 0.3 * rng.uniform(-1, 1, size=40)])
    names = ",".join([*(f"x{n}" for n in range(1, 21)), "Sale price"])
    np.savetxt(tmp_path / "houses.csv", table, "%.3f", ",", header=names, comments="")
    return lambda flags: run("forecast", str(tmp_path / "houses.csv"), *flags.split())


def numbers_in(text):
    found = re.findall(r"(?<![\w.])\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?", text)
    return [float(number.replace(",", "")) for number in found]


def test_the_command_is_installed_under_its_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert "ensemble-lab" in project["scripts"]


@pytest.mark.parametrize("arguments", COMMAND["flags"])
def test_flags_keep_their_full_names(run, arguments):
    """Running a flag is not enough: argparse would take --target as short for --target-column."""
    status, usage, _ = run(*arguments.split())
    assert status == 0
    assert not set(COMMAND["flags"][arguments]) - set(re.findall(r"--[\w-]+", usage))


def test_version(run):
    assert run("--version")[:2] == (0, f"ensemble-lab {theory.__version__}\n")


@pytest.mark.parametrize("flags", COMMAND["forecast prints"])
def test_forecast_flags(forecast, flags):
    status, report, _ = forecast(flags)
    assert status == 0
    printed = numbers_in(report)
    for number in COMMAND["forecast prints"][flags]:
        assert approx(number, rel=1e-2) in printed, report


@pytest.mark.parametrize(("short", "spelt_out"), COMMAND["forecast defaults"])
def test_forecast_defaults(forecast, short, spelt_out):
    outcome = forecast(short)
    assert outcome[0] == 0 and outcome == forecast(spelt_out)


def test_no_check_is_made_unless_asked_for(forecast):
    assert forecast("")[1] != forecast("--check")[1]


def test_the_decimal_mark_is_found_unless_given(run, tmp_path):
    file = tmp_path / "commas.csv"
    file.write_text("x;y\n" + "".join(f"{n % 7},5;{n * n % 11},25\n" for n in range(20)))
    status, found, _ = run("forecast", str(file))
    given = run("forecast", str(file), "--decimal", "comma")[1]
    assert status == 0 and found.split("\n\n")[-1] == given.split("\n\n")[-1]


@pytest.mark.parametrize("flags", ["--target absent", "--size 0", "--test-fraction 2"])
def test_an_unusable_setting_gives_one_line_and_status_1(forecast, flags):
    status, report, complaint = forecast(flags)
    assert (status, report, len(complaint.splitlines())) == (1, "", 1)


@pytest.mark.parametrize(
    ("flags", "address"),
    [
        ("", ("127.0.0.1", 8050)),
        ("--port 0", ("127.0.0.1", 0)),
        ("--host 0.0.0.0 --port 65535", ("0.0.0.0", 65535)),
    ],
)
def test_host_and_port(run, monkeypatch, flags, address):
    """Binding is intercepted, so that no fixed port or outward address is opened."""
    asked = []

    def bind(_, wanted):
        asked.append(wanted)
        raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(socket.socket, "bind", bind)
    assert run(*flags.split())[0] == 1 and asked == [address]


@pytest.mark.slow
def test_the_command_serves():
    port = free_port()
    command = [sys.executable, "app.py", "--host", "127.0.0.1", "--port", str(port)]
    with Server(command, port) as site:
        assert b"<html" in fetch(site.url + "start")


@pytest.mark.slow
def test_the_procfile_obeys_port_workers_and_prefix():
    with procfile_server(workers=1, prefix="/lab/") as site:
        assert b'"/lab/' in fetch(site.url + "start")
        assert fetch(site.url + "export/start.csv").startswith(b"panel,series,")
        assert fetch(f"http://127.0.0.1:{site.port}/healthz").strip() == b"OK"
        assert site.log().count("Booting worker") == 1


def test_web_concurrency(monkeypatch):
    monkeypatch.delenv("WEB_CONCURRENCY", raising=False)
    assert runpy.run_path(ROOT / "gunicorn.conf.py")["workers"] == 2
    monkeypatch.setenv("WEB_CONCURRENCY", "5")
    assert runpy.run_path(ROOT / "gunicorn.conf.py")["workers"] == 5


@pytest.mark.parametrize(("setting", "port"), [({}, 8050), ({"PORT": "9123"}, 9123)])
def test_port_for_make_run(setting, port):
    environment = {"PATH": os.environ["PATH"]} | setting
    plan = subprocess.check_output(["make", "--dry-run", "run"], cwd=ROOT, env=environment)
    assert f"--port {port}" in plan.decode()
