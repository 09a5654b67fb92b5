"""The docs' examples run, and their links lead somewhere."""

import doctest
import re

import pytest

from components.catalog import VIEWS
from components.scenes import view_scene
from components.state.link import from_link
from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["api.md", "teaching.md"])
def test_examples(name):
    outcome = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_example_view_works():
    module = {}
    exec(re.search(r"```python\n(.*?)```", text_of("architecture.md"), re.DOTALL)[1], module)
    view = module["VIEW"]
    settings = from_link(view, "c=0.3&pin=c%3D0")[0]
    shown = view_scene(view, settings, view.compute(settings))
    assert "0.380" in shown["sentence"] and len(shown["figures"]["error"]["data"]) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for name, query in re.findall(r"`/([\w-]+)\?([^`]+)`", text):
        assert not from_link(VIEWS[name], query)[1]


def test_every_view_and_key_is_documented():
    text = text_of("views.md")
    for name, view in VIEWS.items():
        assert all(f"`{word}`" in text for word in (f"/{name}", *view.parameters)), name
