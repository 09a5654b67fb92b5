"""The docs' examples run, and their links lead somewhere."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pytest
from pytest import approx

import theory
from components.framework import linear, results, view
from components.framework.links import from_link
from components.lessons.file import read_lesson
from components.lessons.lesson import LessonStep
from components.lessons.shown_step import show_step
from components.views.catalog import VIEWS
from components.views.explore import ELSEWHERE
from tests.support.channels import finish
from tests.support.pictures import pictures
from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_example_lesson_opens():
    lesson = read_lesson(
        re.search(r"```toml\n(.*?)```", text_of("lessons.md"), re.DOTALL)[1].encode()
    )
    first, second, slide, typed, free = (show_step("week9", lesson, n) for n in range(1, 6))
    assert first.answer == "Yes: 0.380 against 0.467." and second.exercise.shown == "0.179"
    assert not slide.has_view and slide.question.correct == 2 and "math" in str(slide.formatted)
    assert (typed.exercise.value, typed.exercise.within) == approx((0.7, 0.035))
    assert typed.hides_readouts and free.question.kind == "text" and not free.hides_plot


def test_every_key_of_a_lesson_is_documented():
    rows = "".join(re.findall(r"(?m)^\| (`.*?) \|", text_of("lessons.md")))
    assert {*re.findall(r"`(\w+)", rows)} >= {one.name for one in fields(LessonStep)}


def test_examples():
    outcome = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_tutorials_pictures_were_drawn_from_its_examples():
    marks = {path: mark for path, _, mark in pictures()}
    assert marks.keys() == set((ROOT / "docs/pictures").iterdir())
    for path, mark in marks.items():
        assert mark in path.read_text("utf-8"), "run python -m tests.support.pictures"


@pytest.mark.slow
def test_adding_a_view_works_as_written(tmp_path):
    for folder in ("components", "theory", "assets", "tests", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("app.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    steps = text_of("architecture.md").partition("## Adding a view")[2].partition("\n###")[0]
    edits = re.findall(r" in `(\S+)`\..*?```(python|diff)\n(.*?)```", steps, re.DOTALL)
    assert len(edits) == 3
    for name, kind, code in edits:
        path = tmp_path / name
        if kind == "diff":
            before, added = (line[1:] for line in code.splitlines(keepends=True))
            assert before in path.read_text("utf-8"), name
            code = path.read_text("utf-8").replace(before, before + added)
        path.parent.mkdir(exist_ok=True)
        path.write_text(code, "utf-8")

    _, *arguments = shlex.split(re.search(r"```sh\n(.*?)```", steps, re.DOTALL)[1])
    checks = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert checks.returncode == 0 and checks.stdout.count("[ensemble-size") >= 10, checks.stdout

    visit = """
from components.server.factory import create_app
client = create_app().server.test_client()
assert client.get("/ensemble-size").status_code == 200
assert "pinned-by-size,10" in client.get("/export/ensemble-size.csv?pin=c%3D0").text
exec(client.get("/export/ensemble-size.py?c=0.3").text, {})
exec(client.get("/export/ensemble-size.txt?c=0.3").text, copied := {})
assert round(copied["figure"].data[0].y[9], 5) == 0.37986
"""
    subprocess.run([sys.executable, "-c", visit], cwd=tmp_path, check=True)
    assert "error,by-size,10,0.379860" in (tmp_path / "ensemble-size-recomputed.csv").read_text()


def test_the_example_job_works():
    names = {**vars(view), **vars(results), "np": np, "theory": theory, "Settings": object}
    exec(re.search(r"```python\n(.*?)```", text_of("architecture.md"), re.DOTALL)[1], names)
    settings = linear.IdenticalSettings({"N": 10})
    (marker,) = finish(names["JOB"], settings)[0].result.series
    assert marker.y == approx(theory.simulate(settings.ensemble, 10, 100).error)


def test_the_notebook_gives_the_dashboards_answers(capsys):
    names = {}
    for cell in json.loads(text_of("three-questions.ipynb"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    printed, explore = capsys.readouterr().out.splitlines(), VIEWS["explore"]
    budget, tuned, gain = (
        explore.defaults.updated(changes) for changes in [*explore.presets.values()][1:4]
    )
    linked = [link.address.split("?") for link in ELSEWHERE]
    bootstrap, subsets = (
        VIEWS[name].compute(from_link(VIEWS[name], query)[0]) for name, query in linked
    )
    results = [
        explore.compute(budget),
        explore.compute(tuned),
        bootstrap,
        subsets,
        explore.compute(gain),
    ]
    for line, result in zip(printed, results, strict=True):
        figures = re.findall(r"(?<!= )0\.\d{3}|\d+%", line)
        assert figures and all(figure in result.sentence for figure in figures), (
            line,
            result.sentence,
        )


def test_the_citation_names_this_version():
    assert f"\nversion: {theory.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https://)([^)#]+)", re.sub(r"(?s)```.*?```", "", text)):
        assert (page.parent / target).exists(), target
    for name, query in re.findall(r"`/([\w-]+)\?([^`]+)`", text):
        assert not from_link(VIEWS[name], query)[1]


def test_every_view_and_key_of_the_catalog_is_documented():
    text = text_of("views.md")
    for name, listed in VIEWS.items():
        assert all(f"`{word}`" in text for word in (f"/{name}", *listed.parameters)), name
