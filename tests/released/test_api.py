"""The names in `theory.__all__`: their parameters, their results and their values."""

import inspect
import math

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import RandomForestRegressor

import theory
from tests.released.records import recorded

API = recorded("api")


def scope():
    """The names that the recorded expressions use."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 8))
    y = X.sum(axis=1) + rng.normal(size=30)
    return vars(theory) | {
        "inf": math.inf,
        "e": theory.Ensemble(1, 0.2, 0.05, 0.1, 0.3, size=3),
        "mixed": theory.Ensemble(1.5, 0.2, [0.01, 0.1, 1], [0, 0.1, 0.2], [0.4, 0.2, 0], size=3),
        "X": X,
        "y": y,
        "forest": lambda: RandomForestRegressor(20, random_state=0).fit(X, y),
    }


def assert_parameters(function, released):
    """New parameters must be optional, and come after the released positional ones."""
    found = inspect.signature(function).parameters
    assert not {*released["positional"], *released["keyword"]} - found.keys()
    either = [name for name, p in found.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert either[: len(released["positional"])] == released["positional"]
    assert not any(p.kind is p.POSITIONAL_ONLY for p in found.values())
    assert {name: found[name].default for name in released["defaults"]} == released["defaults"]
    required = {
        name
        for name, p in found.items()
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    }
    assert required <= {*released["positional"], *released["keyword"]}


@pytest.mark.parametrize("name", API["names"])
def test_name_is_public(name):
    assert name in theory.__all__ and hasattr(theory, name)


@pytest.mark.parametrize("function", API["parameters"])
def test_parameters(function):
    assert_parameters(eval(function, scope()), API["parameters"][function])


@pytest.mark.parametrize("call", API["attributes"])
def test_attributes(call):
    result = eval(call, scope())
    assert not [name for name in API["attributes"][call] if not hasattr(result, name)]


@pytest.mark.parametrize("expression", API["values"])
def test_value(expression):
    found, expected = np.asarray(eval(expression, scope())), np.array(API["values"][expression])
    assert found.shape == expected.shape
    assert found == approx(expected, rel=1e-3 if "replicate" in expression else 1e-6, abs=1e-9)


@pytest.mark.parametrize(("call", "argument"), API["refusals"].items())
def test_an_invalid_argument_is_named(call, argument):
    with pytest.raises(ValueError, match=argument):
        eval(call, scope())
