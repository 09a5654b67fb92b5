"""The coverage of the students' band. `test_votes.py` holds it against real students."""

import math

import numpy as np
import pytest
from scipy.stats import norm, t

import theory

INF = math.inf


@pytest.mark.parametrize(
    ("model", "size", "expected"),
    [
        ((1, 0.2, 0.2, 0.2, 0), 10, [0.905514, 0.95]),
        ((1, 0.2, 0.05, 0, 0.3), 10, [0.814046, 0.858920]),
        ((0.5, 0.2, 0.05, 0, 0.3), 5, [0.531106, 0.583740]),
        ((4, 0.2, 0.05, 0, 0.5), 10, [0.960489, 0.990963]),
    ],
)
def test_known_values(model, size, expected):
    found = theory.coverage(theory.Ensemble(*model, size=[size, INF]))
    assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "kind",
    [
        {"sampling": "bootstrap", "spectrum": [1, 2, 9]},
        {"feature_fraction": 0.4, "spectrum": [1, 2, 9]},
        {"width": 0.7, "spectrum": [1, 2, 9]},
        {"width": 2, "activation": "relu"},
    ],
)
def test_it_follows_from_the_error_matrix(kind):
    e = theory.Ensemble(1.5, 0.3, 0.1, 0.05, 0.2, size=4, **kind)
    matrix = theory.error_matrix(e)
    ratio = (matrix[0, 0] - matrix[0, 1]) / matrix.mean()
    assert theory.coverage(e, 0.8) == pytest.approx(2 * t.cdf(norm.ppf(0.9) * ratio**0.5, 3) - 1)


def test_samples_of_the_posterior_are_honest_at_every_level():
    e = theory.Ensemble([0.3, 1, 5], 0.4, 0.4, 0.4, size=INF, spectrum=[1, 5])
    for level in 0.1, 0.5, 0.999:
        assert theory.coverage(e, level) == pytest.approx(level)


def test_limits():
    def covered(*model):
        return theory.coverage(theory.Ensemble(*model, size=[2, 10, INF]))

    assert (covered(2, 0.2, 0.1) == 0).all()  # no scatter
    assert (covered(2, 0.2, 0.1, 0, 1) == 0).all()  # no data
    assert (covered(1, 0.2, 0) == 0).all()
    assert (covered(3, 0, 0, 0, 0.2) == 1).all()  # exactly right
    for T, alpha, c in (0, 2, 0.5), (0.1, 1, 0), (0.1, 0.5, 0):  # these diverge
        assert covered(alpha, 0.2, 0, T, c) == pytest.approx(
            covered(alpha, 0.2, 1e-13, T, c), abs=1e-4
        )


def test_no_setting_gives_nan_or_a_warning():
    alpha, noise = np.array([1e-3, 0.5, 1, 2, 1e6]).reshape(-1, 1, 1, 1, 1), [[[[0]]], [[[0.2]]]]
    axes = np.meshgrid([0, 1e-9, 1e6], [0, 1], [0, 0.5, 1], sparse=True)
    kinds = {}, {"sampling": "bootstrap"}, {"feature_fraction": 0.5}, {"width": 1}
    for kind in kinds:
        for size in 2, INF:
            e = theory.Ensemble(alpha, noise, *(a[..., None] for a in axes), size=size, **kind)
            found = theory.coverage(e)
            assert found.shape == (5, 2, 2, 3, 3)
            assert ((found >= 0) & (found <= 1)).all()


@pytest.mark.parametrize(
    ("changes", "level", "cause"),
    [
        ({"size": [1, 5]}, 0.95, "one student"),
        ({"teacher": "sign"}, 0.95, 'teacher="linear"'),
        ({"sampling": "rotated"}, 0.95, "rotated"),
        ({"size": 2, "temperature": [0, 1]}, 0.95, "differ in temperature"),
        ({}, 95, "level must be a share below 1"),
        ({}, 0, "level must be above 0"),
    ],
)
def test_what_is_not_covered_is_refused(changes, level, cause):
    e = theory.Ensemble(2, 0.2, 0.1, 0, 0.3, size=5).replace(**changes)
    with pytest.raises(ValueError, match=cause):
        theory.coverage(e, level)
