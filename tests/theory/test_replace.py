"""`Ensemble.replace` gives what the constructor would."""

import dataclasses
import inspect
import math

import numpy as np
import pytest

from theory import Ensemble, generalization_error

ARGUMENTS = {"alpha": 1, "noise": 0.2, "weight_decay": [0.05, 0.1], "size": 2, "spectrum": [1, 7]}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"alpha": [1, 2, 3], "temperature": 0.1},
        {"test_fraction": [[0.1], [0.2], [0.3]], "sampling": "rotated"},
        {"size": 3, "weight_decay": 0.1, "feature_fraction": [1, 0.5, 0.2]},
        {"size": math.inf, "spectrum": None, "teacher": "sign"},
        {"spectrum": [2, 4, 9], "noise": 0},
    ],
)
def test_it_equals_a_new_ensemble(changes):
    e, expected = Ensemble(**ARGUMENTS), generalization_error(Ensemble(**ARGUMENTS | changes))
    assert np.array_equal(generalization_error(e.replace(**changes)), expected)
    assert generalization_error(dataclasses.replace(e, **changes)) == pytest.approx(expected)
    assert repr(e) == repr(Ensemble(**ARGUMENTS))


def test_what_is_unchanged_is_shared_and_what_is_new_is_frozen():
    e, noise = Ensemble(**ARGUMENTS), np.array([0.1, 0.2])
    changed = e.replace(noise=noise)
    noise[0] = 5
    assert changed.spectrum is e.spectrum and changed.weight_decay is e.weight_decay
    assert changed.noise.tolist() == [0.1, 0.2] and not changed.noise.flags.writeable


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"noise": -1}, "noise"),
        ({"size": 3}, "weight_decay"),
        ({"temperature": [0, 0, 0]}, "temperature"),
        ({"alpha": [1, 2], "noise": [1, 2, 3]}, "alpha.*noise"),
        ({"sampling": "folds"}, "sampling"),
    ],
)
def test_changes_are_checked_against_the_rest(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Ensemble(**ARGUMENTS).replace(**changes)


def test_its_keywords_are_the_constructors():
    e = Ensemble(**ARGUMENTS)
    for name in inspect.signature(Ensemble).parameters:
        assert repr(e.replace(**{name: getattr(e, name)})) == repr(e)
        with pytest.raises(ValueError, match=name):
            Ensemble(**ARGUMENTS | {name: "nonsense"})
    with pytest.raises(TypeError, match="weight_dekay"):
        Ensemble(**ARGUMENTS).replace(weight_dekay=1)
