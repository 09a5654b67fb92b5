"""A student's file lacks just what the page would hide, although two languages hold the rule."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from components.charts.scenes import view_scene
from components.framework.blocks import Thumbnails
from components.lessons.lesson import Lesson, LessonStep
from components.lessons.shown_step import show_step
from components.lessons.step_links import read_step_link
from components.offline.packing import as_json
from components.offline.withholding import withheld
from components.views.catalog import VIEWS

CORE = (Path(__file__).parents[2] / "assets/scripts/core").as_uri()
ON_THE_PAGE = f"""
import {{ withoutReadouts }} from "{CORE}/readouts.js";
import {{ concealed }} from "{CORE}/steps.js";
const scenes = await new Response(Deno.stdin.readable).json();
const plots = ({{ figures }}) => ({{ figures: Object.values(figures).map(concealed) }});
console.log(JSON.stringify([scenes.map(withoutReadouts), scenes.map(plots)]));
"""
# What the page fills in or switches off by itself.
ITS_OWN = {"sentence", "reading", "texttemplate", "fitted"}


def parsed(text):
    return json.loads(text, object_hook=lambda one: {k: one[k] for k in one.keys() - ITS_OWN})


@pytest.mark.slow
def test_a_file_and_the_page_hide_the_same_of_every_view(tmp_path):
    names = [name for name, view in VIEWS.items() if view.panels and name != "data"]
    scenes = [view_scene(*read_step_link(name)) for name in names]
    maps = Thumbnails("", ["Tree 1: 6 of its 200 points wrong"], [], 1, ["6 wrong"])
    scenes[0].blocks["members"] = [maps]  # which only jobs bring
    deno = [Path(sys.executable).with_name("deno"), "eval", "--no-config", ON_THE_PAGE]
    printed = subprocess.check_output(deno, input=as_json(scenes), env={"HOME": tmp_path})
    step = LessonStep("S", "large-ensemble", asks="What?", takes="number", hide_readouts=True)
    shown = show_step("link", Lesson("T", [step]), 1)
    for name, scene, bare, concealed in zip(names, scenes, *parsed(printed), strict=True):
        assert parsed(as_json(withheld(shown, scene))) == bare, name
        figures = withheld(replace(shown, hides_plot=True), scene).figures
        assert parsed(as_json([*figures.values()])) == concealed["figures"], name
