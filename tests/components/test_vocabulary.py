"""One name for each thing, and nothing that needs the papers at hand, in every view's words."""

import re

import orjson
import pytest

from components.charts.scenes import scene, view_scene
from components.framework.links import changed
from components.framework.parameters import Choice
from components.framework.view import explanation_parts
from components.lessons.lesson import QUOTE
from components.lessons.library import BUILT_IN, Library
from components.ui.controls import describe
from components.views.catalog import VIEWS
from tests.support.channels import ask, finish

BANNED = re.compile(r"\bmembers?\b|initial weight|rotated block|\bmodified\b", re.IGNORECASE)
NUMBERING = re.compile(r"\b(Eqs?|Figs?)\. ?\d|§|\bTables? \d")
# The fields of layouts, figures and blocks that a reader sees. The rest are identifiers, code, or
# small print.
SHOWN = {
    *("children", "aria-label", "title", "name", "text", "hovertemplate", "ticktext", "reading"),
    *("sentence", "badges", "computed", "label", "says", "lines", "rows", "caption", "header"),
    "titles",
}
PLOTTED = [name for name, view in VIEWS.items() if view.main]
ERROR_TITLES = re.compile(
    r"Test error, with(out)? label noise|Training error|Train and test error, with label noise"
    r"|Test error: \w+ − \w+|Test error \(RMS\) in .+|Error ÷ best single’s \(lower is better\)"
)
OTHER_MEASURES = {"vote": "Mistake rate", "uncertainty": "Coverage of the 95% band"}
QUICK = {"trials": "2", "epochs": "4"}


def texts_in(data, shown=False):
    if isinstance(data, str) and shown:
        yield data
    elif isinstance(data, list):
        for item in data:
            yield from texts_in(item, shown)
    elif isinstance(data, dict) and data.get("type") not in ("code", "Small"):
        for key, value in data.items():
            yield from texts_in(value, key in SHOWN)


def faults_in(text, *, quotes_papers=False):
    yield from BANNED.findall(text.replace(VIEWS["vote"].question, ""))  # it asks of any jury
    if "weight decay" in text.lower() and "ridge penalt" not in text.lower():
        yield "weight decay, without its name here"
    if "ambiguity" in text.lower().replace("disagreement (ambiguity)", ""):
        yield "ambiguity, without its name here"
    if not quotes_papers and NUMBERING.search(re.sub(r"\([^()]*\)", "", text)):
        yield "the papers’ numbering, outside brackets"


def scenes_at(view, settings):
    yield view_scene(view, settings)
    for job in view.jobs if view.main else ():  # /claims would train for a minute
        yield scene(finish(job, settings)[0].result, settings)


def as_data(shown):
    return orjson.loads(orjson.dumps(shown, option=orjson.OPT_SERIALIZE_NUMPY))


def words_at(view, settings):
    for shown in scenes_at(view, settings):
        yield from texts_in(as_data(shown))


def scenes_of(view):
    """At the defaults, the opening and each preset, with their jobs; and at each choice."""
    for changes in ({}, view.opens_with, *view.presets.values()):
        quick = {key: text for key, text in QUICK.items() if key in view.own}
        yield from scenes_at(view, changed(view, view.defaults.updated(changes), quick)[0])
    for menu in (p for p in view.own.values() if isinstance(p, Choice)):
        for option in menu.options:
            yield view_scene(view, changed(view, view.defaults, {menu.key: option})[0])


def words_of(client, view):
    yield from texts_in(ask(client, "open", path=view.name, query="")["layout"])
    for control in map(describe, view.own.values()):
        yield f"{control.name}: {control.help} {control.button}"
        yield from (label for _, label in control.options)
    yield from view.presets
    for shown in scenes_of(view):
        yield from texts_in(as_data(shown))


# The glossary is where the other names are listed.
@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in VIEWS if name != "glossary"])
def test_a_view(client, name):
    words = set(words_of(client, VIEWS[name]))
    assert VIEWS[name].question in words
    assert not [text for text in words if any(faults_in(text, quotes_papers=name == "claims"))]


@pytest.mark.slow
@pytest.mark.parametrize("name", PLOTTED)
def test_an_axis_says_which_error_it_shows_and_coloured_words_have_a_curve(name):
    view = VIEWS[name]
    quick = changed(view, view.defaults, {k: text for k, text in QUICK.items() if k in view.own})[0]
    results = [view.compute(quick), *(finish(job, quick)[0].result for job in view.jobs)]
    drawn = {key for result in results for one in result.series for key in (one.name, one.style)}
    assert {series for *_, series in explanation_parts(view.explanation) if series} <= drawn
    for key in {"show", "story"} & view.own.keys():  # these change the axes
        values = getattr(view.own[key], "options", None) or map(str, range(1, 12))
        results += [view.compute(changed(view, quick, {key: value})[0]) for value in values]
    titles = {frame.y.title for result in results for frame in result.frames.values()}
    assert max(map(len, titles)) <= 40
    errors = [title for title in titles if re.search("error|MSE|ε", title, re.IGNORECASE)]
    assert errors or name == "landscape" or OTHER_MEASURES.get(name) in titles
    assert all(ERROR_TITLES.fullmatch(title) for title in errors), errors


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_explains_itself_briefly_and_its_presets_are_questions(name):
    view = VIEWS[name]
    plain = "".join(before + words for before, words, _ in explanation_parts(view.explanation))
    assert 40 < len(plain) <= 145
    for question in view.presets:
        assert re.fullmatch(r".{10,44}\?( \(Fig\. \d\w\))?", question)
    assert not view.presets or any(view.presets.values())


def test_the_tours():
    stops = [stop for name in BUILT_IN for stop in Library().find(name).step]
    words = [text for stop in stops for text in (stop.title, stop.says, stop.asks, stop.answer)]
    assert not [text for text in words if any(faults_in(QUOTE.sub("1", text)))]


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Set each c by Eq. 23", False),
        ("Overfitting (Fig. 1a)", True),
        ("The Members’ error", False),
        ("Against weight decay", False),
        ("Ridge penalty: Weight decay.", True),
    ],
)
def test_the_rules_themselves(text, passes):
    assert any(faults_in(text)) != passes
