"""What someone who changes the code can rely on: mistakes are named, and imports do nothing."""

import json
import logging
import subprocess
import sys
from dataclasses import replace

import pytest

from components.framework import blocks, linear
from components.framework.intents import Run
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import Job, Step, ViewError
from components.server.factory import create_app
from components.server.services import Services
from components.ui.assets import browser_files
from components.views import catalog, large_ensemble
from components.views.validation import validate
from tests.support import protocol
from tests.support.channels import outcome
from tests.support.servers import ROOT

VIEW, AXIS = large_ensemble.VIEW, Axis("x", 0, 1)


def gives(**fields):
    return {"compute": lambda _: Result(**fields)}


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (gives(series=[Series("error", "ensembel", [0], [0])]), "'ensembel' has no style"),
        (gives(series=[Series("eror", "ensemble", [0], [0])]), "no panel 'eror'"),
        (gives(frames={"error": Frame(AXIS, AXIS, cursor=linear.HELD_OUT)}), "parameter 'c'"),
        (gives(blocks={"redouts": []}), "no slot 'redouts'"),
        (gives(blocks={"readouts": [blocks.Button("Go", Run("bets"))]}), "no command 'bets'"),
        ({"compute": lambda s: s.sigma2}, "no attribute 'sigma2'"),
        ({"controls": VIEW.controls[1:]}, "'c' is not one of its controls"),
        ({"controls": [linear.HELD_OUT, *VIEW.controls[1:]]}, "'c' is not an attribute"),
        ({"presets": {"Odd": {linear.DECAY: -1}}}, "Odd: Ridge penalty"),
        ({"jobs": [Job("x", print, id, shown_in=["map"])]}, "no panel 'map'"),
    ],
)
def test_a_mistake_in_a_view_is_named(mistake, named):
    with pytest.raises(ViewError, match=f"In the view 'large-ensemble': .*{named}"):
        validate(replace(VIEW, **mistake))


def test_an_application_does_not_start_with_such_a_view(monkeypatch):
    monkeypatch.setitem(catalog.VIEWS, VIEW.name, replace(VIEW, controls=[]))
    with pytest.raises(ViewError):
        create_app()


def test_a_mistake_in_a_job_is_named_on_the_page(client, monkeypatch):
    job = Job("odd", lambda *_: Step(Result([Series("error", "ensembel", [0], [0])])), id)
    monkeypatch.setitem(catalog.VIEWS, VIEW.name, replace(VIEW, jobs=[job]))
    assert "'ensembel'" in outcome(client, "work", view=VIEW.name, link="", job="odd")["error"]


def test_a_fault_is_logged_with_its_message_unless_a_table_came_with_it(
    client, monkeypatch, caplog
):
    debugging = create_app(Services(debug=True)).server.test_client()

    def fail(settings):
        raise ZeroDivisionError(f"the {'private' if settings.attachment else 'public'} words")

    monkeypatch.setitem(catalog.VIEWS, VIEW.name, replace(VIEW, compute=fail))
    request = {"view": VIEW.name, "link": "c=0.123"}
    with caplog.at_level(logging.ERROR):
        assert "words" not in outcome(client, "update", **request)["error"]
        assert "words" not in outcome(client, "update", **request, attachment={"a": 1})["error"]
    assert "the public words" in caplog.text and "the private words" not in caplog.text
    assert caplog.text.count("in fail") == 2
    shown = outcome(debugging, "update", **request)["error"]
    assert "Traceback" in shown and "the public words" in shown


def run_python(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_only_serving_loads_dash_or_changes_the_process():
    run_python(
        """
import contextlib, gc, sys
import scipy.linalg, threadpoolctl

def process():
    threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    return threads, sys.getswitchinterval(), gc.get_freeze_count()

before = process()
import app
with contextlib.suppress(SystemExit):
    app.main(["--version"])
assert app.main(["forecast", "components/table_import/sample/tecator.csv"]) == 0
assert not {"dash", "flask", "components.server"} & sys.modules.keys()
assert app.server is app.app.server
assert process() == before and "components.server.process" not in sys.modules
"""
    )


@pytest.mark.slow
def test_the_engines_tests_load_neither_the_app_nor_a_browser():
    run_python(
        """
import sys, pytest
assert pytest.main(["tests/theory", "--collect-only", "-q"]) == 0
assert not {"playwright", "app", "dash"} & sys.modules.keys()
"""
    )


def test_the_browser_has_the_servers_types():
    assert protocol.FILE.read_text("utf-8") == protocol.declarations(), "Run `make protocol`."


def test_a_script_is_type_checked_unless_it_is_listed_as_older():
    older = {ROOT / name for name in json.loads((ROOT / "deno.json").read_text())["exclude"]}
    scripts = {
        one for one in browser_files() if one.suffix == ".js" and one.parent.name != "vendor"
    }
    assert {
        one for one in scripts if not one.read_text("utf-8").startswith("// @ts-check")
    } == older
