"""A refusal's advice can be followed, and is never met already."""

import re

import numpy as np
import pytest

from components.framework.links import changed, from_link
from components.framework.parameters import Choice
from components.views.catalog import VIEWS

OTHER_KINDS = {"features": ["0.5"], "width": ["2"], "spectrum": ["1"], "K": ["inf", "3"]}


def steps_in(view, message):
    """The advice as a user reads it: each control by its name, and a menu's entry by its label."""
    by_name = {p.name: p for p in view.own.values()}
    advice = message.partition(" First set ")[2]
    for name, shown in re.findall(r"“(.+?)” to (.+?)(?=, “| and “|\.$)", advice):
        p = by_name[name]
        labels = p.options.items() if isinstance(p, Choice) else [(shown, shown)]
        yield p.key, next(value for value, label in labels if label == shown)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["explore", "builder", "width", "large-ensemble", "weights"])
def test_following_the_advice_removes_the_reason(name):
    view, rng, followed = VIEWS[name], np.random.default_rng(0), 0
    moves = {key: list(p.options) for key, p in view.own.items() if isinstance(p, Choice)}
    moves |= {key: texts for key, texts in OTHER_KINDS.items() if key in view.own}
    s = view.defaults
    for move in range(1200):
        s = s if move % 12 else view.defaults
        key = str(rng.choice(list(moves)))
        wanted = {key: str(rng.choice(moves[key]))}
        s, messages = changed(view, s, wanted)
        message = messages.get(key, "")
        if not re.search("does not cover|cannot be both|cannot share", message):
            continue
        steps, after = list(steps_in(view, message)), s
        assert steps, message
        for other, text in steps:
            assert view.own[other].write(s.by_key[other]) != text, message
            after, problems = changed(view, after, {other: text})
            assert not problems, message
        again = changed(view, after, wanted)[1].get(key, "")
        assert again.partition(" First")[0] != message.partition(" First")[0]
        followed += 1
    assert followed >= 10


@pytest.mark.parametrize("budget", ["width", "features"])
@pytest.mark.parametrize("opening", ["", "x=width"])
def test_a_budget_can_be_chosen_at_once(opening, budget):
    view = VIEWS["explore"]
    s, messages = changed(view, from_link(view, opening)[0], {"budget": budget})
    assert (s.budget, s.x, messages) == (budget, "K", {})
