"""Bagging is one choice on the page, and links keep their meaning."""

import re

import numpy as np
import pytest
from pytest import approx

from components.framework.editing import Editor
from components.framework.intents import Set
from components.framework.links import from_link
from components.framework.remembered import SettingsMemory
from components.views.catalog import VIEWS
from components.views.shared.subsets import missed
from tests.components.test_vocabulary import words_at

SAMPLED = [name for name, view in VIEWS.items() if "sampling" in view.own]
NOTHING_HELD_OUT = re.compile(
    r"nothing (is )?held out|hold(ing)? out nothing|\b0% held out|Best hold-out c|data held out, c",
    re.IGNORECASE,
)


def after(name, query, *intents):
    editor = Editor(VIEWS[name], from_link(VIEWS[name], query)[0])
    for intent in intents:
        editor.apply(intent)
    assert not editor.messages
    return editor.settings


@pytest.mark.parametrize("name", SAMPLED)
def test_choosing_it_gives_ordinary_bagging_and_a_link_keeps_its_c(name):
    choice, view = Set("sampling", "bootstrap"), VIEWS[name]
    chosen = after(name, "" if view.student_lists else "c=0.3", choice)
    assert chosen.sampling == "bootstrap" and not np.any(chosen.test_fraction)
    assert chosen.size == view.defaults.size
    for intents in ([], [choice]):
        assert np.ravel(after(name, "sampling=bootstrap&c=0.3", *intents).test_fraction) == approx(
            0.3
        )
    assert np.ravel(after(name, "c=0.3", Set("sampling", "random")).test_fraction) == approx(0.3)


@pytest.mark.parametrize(
    "name", [name for name in SAMPLED if "sampling" in VIEWS[name].shared_names]
)
def test_it_follows_the_user_as_ordinary_bagging(name):
    view = VIEWS[name]
    arrived, _ = SettingsMemory(view).inherit(view.defaults, {"task.sampling": "bootstrap"})
    assert arrived.sampling == "bootstrap"
    if view.student_lists:  # no line could show, or drop, a change to each student's c
        assert arrived.test_fraction == view.defaults.test_fraction
    else:
        assert arrived.test_fraction == 0


def test_the_builder_keeps_each_c_that_the_user_set():
    chosen = after("builder", "c=0.1,0.2,0.3,0.4", Set("sampling", "bootstrap"))
    assert chosen.test_fraction == (0.1, 0.2, 0.3, 0.4)


@pytest.mark.parametrize(
    ("query", "c"),
    [("controls=sampling", 0.3), ("lesson=link&step=1", 0.3), ("controls=sampling,c", 0)],
)
def test_a_c_that_may_have_no_control_is_left_alone(query, c):
    chosen = after("large-ensemble", f"c=0.3&{query}", Set("sampling", "bootstrap"))
    assert (chosen.sampling, chosen.test_fraction) == ("bootstrap", c)


def test_the_users_own_c_follows_with_it():
    view, remembered = VIEWS["weights"], {"task.sampling": "bootstrap", "students.c": "0.3"}
    assert SettingsMemory(view).inherit(view.defaults, remembered)[0].test_fraction == 0.3


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLED)
def test_no_words_then_say_that_nothing_is_held_out(name):
    settings = after(name, "trials=2&N=10&sampling=bootstrap&c=0")
    words = [*words_at(VIEWS[name], settings)]
    assert words and not [text for text in words if NOTHING_HELD_OUT.search(text)]


@pytest.mark.parametrize("y", ["", "sigma2"])
def test_the_explorers_best_c_is_then_a_cut_in_draws(y):
    settings = after("explore", f"sampling=bootstrap&show=c&tune=c&x=alpha&y={y}")
    words = " ".join(words_at(VIEWS["explore"], settings))
    assert "Best cut in draws c" in words and not re.search("h[eo]ld-out", words)


def test_a_refusal_then_names_c_as_the_menus_do():
    (message,) = from_link(VIEWS["explore"], "sampling=bootstrap&x=c&tune=c")[1].values()
    assert message.count("Cut in draws c") == 2 and not re.search("H[eo]ld-out", message)


@pytest.mark.parametrize("name", [name for name in SAMPLED if "c" in VIEWS[name].own])
def test_a_bad_c_is_refused_by_the_name_on_its_slider(name):
    for sampling, called in (("bootstrap", "Cut in draws"), ("random", "Held-out share")):
        messages = from_link(VIEWS[name], f"c=2&sampling={sampling}")[1]
        assert messages["c"].startswith(f"{called} (c) must be")


@pytest.mark.parametrize("share", [0, 0.3])
def test_the_share_that_a_student_misses(share):
    rows = 100_000
    drawn = np.random.default_rng(0).integers(rows, size=round((1 - share) * rows))
    assert float(missed(share).rstrip("%")) == approx(
        100 - 100 * np.unique(drawn).size / rows, abs=0.7
    )
