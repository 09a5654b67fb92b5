"""In every built-in lesson, the words ask only for what the screen has, live and in a file."""

import re

import pytest

from components.lessons.lesson import QUOTE, LessonStep
from components.lessons.library import BUILT_IN, Library
from components.lessons.step_links import read_step_link
from components.lessons.step_values import StepValues
from components.offline.sliders import step_sliders
from tests.support.lessons import finished, values_at

STEPS = [
    pytest.param(step, id=f"{name}-{number}")
    for name in BUILT_IN
    for number, step in enumerate(Library().find(name).step, 1)
    if step.link
]
# An instruction, up to the end of its clause.
INSTRUCTION = re.compile(
    r"(?:\b(?:Drag|Set|Raise|Lower|Light up|Try(?! two)|Press)|(?:and|or|:) (?:drag|set|raise|try))"
    r" ((?:[^.,:]|\.\S)+)"
)


def missing_controls(step):
    """The instructions whose first control a file lacks. It has no more than the live page."""
    view, settings = read_step_link(step.link)
    sliders = step_sliders(view, settings, view.compute(settings), step)
    words = QUOTE.sub("1", f"{step.says} {step.asks} {step.answer}")
    missing = ["Play"] if re.search(r"\bPlay\b", words) and view.timeline not in sliders else []
    for clause in INSTRUCTION.findall(words):
        places = {
            found.start(): parameter
            for parameter in sorted(view.own.values(), key=lambda one: one in sliders)
            for name in (parameter.key, parameter.name.lower(), getattr(parameter, "symbol", ""))
            if name and (found := re.search(rf"(?<!\w){re.escape(name)}(?![a-z])", clause))
        }
        first = places[min(places)] if places else None
        if first not in sliders and not any(p.name.split()[-1] in clause for p in sliders):
            missing.append(clause)
    return missing


def values_out_of_sight(step):
    """A quoted result must lie within the plot that is shown, or else stand in the sentence."""
    view, settings = read_step_link(step.link)
    values, panel = StepValues(step, values_at), step.panel or view.main.id
    opening = finished(view, settings)
    up, missing = opening.frames[panel].y, []
    for _, other, name in step.quotes():
        there = finished(*values.links[other])
        if name in (*view.own, "students") or name.endswith("-at"):  # settings and places
            continue
        value = values.at(other)[name]
        if any(one.name == name and one.panel == panel for one in there.series + there.tabulated):
            fitted = settings.fit_axes and up.scalable and value <= highest(opening, panel)
            if fitted or up.low <= value <= up.high:
                continue
        words = f"{there.frames[panel].reading} {there.sentence}"
        if not any(text in words for text in (values.shown(other, name), f"{value:.0%}")):
            missing.append(name)
    return missing


def highest(result, panel):
    return max(max(one.y) for one in result.series if one.panel == panel and len(one.y))


@pytest.mark.parametrize("step", STEPS)
def test_the_controls_that_the_words_ask_for_are_there(step):
    assert not missing_controls(step)


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
def test_quoted_values_are_in_sight(step):
    assert not values_out_of_sight(step)


def test_both_kinds_of_fault_are_found():
    says = "One has {{members}}. Drag c to 0, and try another seed. Raise T."
    step = LessonStep("", "large-ensemble?c=0.3&T=0.1", says=says, controls=["c", "seed", "K", "T"])
    assert missing_controls(step) == ["another seed", "T"]
    assert values_out_of_sight(step) == ["members"]


@pytest.mark.parametrize(("query", "keys"), [("", ["c", "K"]), ("spectrum=1", ["alignment", "c"])])
def test_a_file_offers_no_slider_that_does_nothing(query, keys):
    step = LessonStep("", f"large-ensemble?{query}", controls=["alignment", "c", "K"])
    view, settings = read_step_link(step.link)
    assert [p.key for p in step_sliders(view, settings, view.compute(settings), step)] == keys
