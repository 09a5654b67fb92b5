"""A pin belongs to its axes, on the screen and in exports alike."""

import pytest
from pytest import approx

import theory
from components.charts.scenes import view_scene
from components.exports.rows import finished_series
from components.framework.editing import Editor
from components.framework.intents import AddPin, Advance, RemoveStudent, Set, TogglePin
from components.framework.links import from_link, to_link
from components.views.catalog import VIEWS


def pinned_then(name, *intents, query=""):
    """The result that was pinned, the pinned series afterwards, and the scene."""
    view = VIEWS[name]
    editor = Editor(view, from_link(view, f"simulate=off&{query}")[0])
    before = view.compute(editor.settings)
    for intent in (TogglePin(), *intents):
        editor.apply(intent)
    settings = from_link(view, to_link(view, editor.settings))[0]
    scene = view_scene(view, settings)
    drawn = {(panel, one["meta"]): one for panel, f in scene.figures.items() for one in f.pinned}
    exported = finished_series(view, settings)
    exported = {(one.panel, one.name): one for one in exported if one.name.startswith("pinned")}
    assert drawn.keys() == exported.keys()
    assert all(drawn[key]["x"] == approx(list(one.x)) for key, one in exported.items())
    return before, exported, scene


@pytest.mark.parametrize(
    ("query", "intent"),
    [("", Set("sweep", "c")), ("sweep=c", Set("student", "2")), ("sweep=c", RemoveStudent(0))],
)
def test_a_sweep_is_not_drawn_on_another_axis(query, intent):
    _, kept, scene = pinned_then("builder", intent, query=query)
    assert ("sweep", "pinned-optimal") not in kept and ("errors", "pinned-optimal") in kept
    assert "another axis" in scene.figures["sweep"].layout["meta"].reading


def test_a_sweep_on_the_same_axis_stays():
    assert ("sweep", "pinned-optimal") in pinned_then("builder", Set("alpha", "2"))[1]


def test_rings_stay_with_their_students_through_removals():
    intents = RemoveStudent(1), Advance("K"), RemoveStudent(0), Set("lambda", "3", 0)
    before, kept, _ = pinned_then("builder", *intents)
    rings = kept["errors", "pinned-errors"]
    assert (list(rings.x), list(rings.y)) == ([1, 2], list(before.named("errors", "errors").y[2:]))
    assert list(kept["errors", "pinned-uniform"].x) == [0, 4]


def test_a_weight_stands_only_under_its_own_weight_decay():
    before, kept, _ = pinned_then("weights", Set("lambda_min", "0.1"))
    rings = kept["weights", "pinned-weights"]  # the four from λ = 0.1 to 1 are in both ranges
    assert list(rings.x) == [1, 4, 7, 10]
    assert list(rings.y) == list(before.named("weights", "weights").y[6:])
    assert len(pinned_then("weights", Set("T", "0"))[1]["weights", "pinned-weights"].x) == 10


def test_a_weight_stays_in_its_group():
    before, kept, _ = pinned_then("two-groups", Set("K", "4"))
    expected = before.named("weights", "weights").y[[0, 1, 5, 6]]
    assert list(kept["weights", "pinned-weights"].y) == list(expected)


def test_several_pins_each_keep_their_own_settings():
    intents = (
        Set("lambda", "0.1"),
        AddPin(),
        AddPin(),
        Set("lambda", "0.2"),
        AddPin(),
        Set("lambda", "1"),
    )
    _, kept, scene = pinned_then("large-ensemble", *intents)
    assert scene.pins == [f"Pinned: λ = {decay}" for decay in (0.05, 0.1, 0.2)]
    for name, decay in {"pinned": 0.05, "pinned2": 0.1, "pinned3": 0.2}.items():
        alone = theory.generalization_error(theory.Ensemble(1, 0.2, decay, size=1))
        assert kept["error", f"{name}-ensemble"].y[0] == approx(alone)


def test_a_fifth_pin_is_refused():
    pins = "|".join(f"c%3D0.{k}" for k in range(5))
    assert "at most 4 pins" in from_link(VIEWS["large-ensemble"], f"pin={pins}")[1]["pin"]


@pytest.mark.parametrize("intent", [Set("show", "bias"), Set("x", "T"), Set("plot", "curves")])
def test_an_explorers_pin_belongs_to_its_question(intent):
    _, kept, scene = pinned_then("explore", intent, query="x=c&y=alpha")
    assert not kept and "another axis" in scene.sentence
