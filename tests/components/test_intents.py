"""Intents are applied in order, each to the settings that the one before it left."""

import math

import pytest
from pytest import approx

import theory
from components.framework.editing import Editor
from components.framework.intents import (
    Advance,
    RemoveStudent,
    Reset,
    Run,
    Set,
    TogglePin,
    UsePreset,
)
from components.framework.links import from_link, from_pin
from components.framework.parameters import BadValue
from components.views.catalog import VIEWS

FIVE = "lambda=1,2,3,4,5&T=0.1,0.2,0.3,0.4,0.5"


def edited(name, query, *intents):
    editor = Editor(VIEWS[name], from_link(VIEWS[name], query)[0])
    for intent in intents:
        editor.apply(intent)
    return editor


def test_a_command_meets_the_latest_settings():
    s = edited("large-ensemble", "", Set("lambda", "0.1"), Run("best")).settings
    assert s.test_fraction == approx(0.179, abs=5e-4)
    s = edited("builder", "", Set("sigma2", "0.4"), Run("equalize")).settings
    assert s.test_fraction == approx(theory.optimal_test_fraction(1, 0.4, s.weight_decay))


def test_a_pin_keeps_the_settings_of_its_moment():
    s = edited("large-ensemble", "", Set("lambda", "0.1"), TogglePin(), Set("lambda", "1")).settings
    assert (from_pin(VIEWS["large-ensemble"], s.pin)[0].weight_decay, s.weight_decay) == (0.1, 1)
    assert not edited("large-ensemble", "", TogglePin(), TogglePin()).settings.pin


def test_a_refusal_leaves_the_other_intents_alone_until_it_is_corrected():
    editor = edited("large-ensemble", "", Set("c", "7"), Set("alpha", "2"))
    assert (list(editor.messages), editor.settings.alpha) == (["c"], 2)
    editor.apply(Set("c", "0.7"))
    assert not editor.messages


def test_advancing():
    s = edited(
        "networks", "seed=4294967295", Advance("seed"), Advance("map"), Advance("fit")
    ).settings
    assert (s.seed, s.map, s.fit_axes) == (0, "disagreement", True)


def test_a_preset_leaves_the_simulation_and_reset_does_not():
    query = "K=3&N=20&logy=on"
    s = edited(
        "large-ensemble", query, UsePreset("What if they do not overfit? (Fig. 1b)")
    ).settings
    assert (s.size, s.weight_decay, s.n_inputs, s.log_y) == (math.inf, 0.3, 20, True)
    assert edited("large-ensemble", query, Reset()).settings == VIEWS["large-ensemble"].defaults


def test_students_come_back_when_k_grows_again():
    sizes = [Set("K", text) for text in "432"]
    editor = edited("builder", f"{FIVE}&student=4", *sizes, Set("lambda", "0,5", 0), Set("K", "6"))
    assert editor.settings.weight_decay == (0.5, 2, 3, 4, 5, 5)
    assert editor.settings.temperature == (0.1, 0.2, 0.3, 0.4, 0.5, 0.5)
    assert (editor.settings.student, editor.hidden_students) == (4, [])


def test_a_student_chosen_meanwhile_stays_chosen():
    intents = Set("K", "3"), Set("student", "2"), Set("K", "5")
    assert edited("builder", f"{FIVE}&student=5", *intents).settings.student == 2


@pytest.mark.parametrize(("removed", "swept_decay"), [(0, 3), (1, 3), (2, 4), (4, 3)])
def test_the_sweep_stays_with_its_student(removed, swept_decay):
    s = edited("builder", f"{FIVE}&student=3", RemoveStudent(removed)).settings
    assert removed + 1 not in s.weight_decay and s.size == 4
    assert s.weight_decay[s.student - 1] == swept_decay


def test_the_last_student_stays():
    assert edited("builder", "lambda=1", RemoveStudent(0)).settings.weight_decay == (1,)


@pytest.mark.parametrize(
    "intent", [Set("zeta", "1"), Advance("zeta"), Run("zeta"), UsePreset("zeta")]
)
def test_an_unknown_name_is_named(intent):
    with pytest.raises(BadValue, match="zeta"):
        edited("large-ensemble", "", intent)


@pytest.mark.parametrize("name", ["networks", "xor"])
def test_a_step_at_the_end_trains_on(name):
    end, s = VIEWS[name].defaults.epochs, edited(name, "", Run("step")).settings
    assert s.epoch == s.epochs > end
    assert edited(name, "epoch=10", Run("step"), Run("step"), Run("step-back")).settings.epoch == 11
