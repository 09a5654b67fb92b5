"""A teacher that favours some inputs, against outside values and trained students."""

from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import theory


def task(power, alignment, inputs=50):
    spectrum = np.arange(1, inputs + 1) ** -float(power)
    return {"spectrum": spectrum, "teacher_weights": spectrum ** (alignment / 2)}


def test_one_student_matches_outside_values():
    path = Path(__file__).parents[1] / "data/aligned_teacher.csv"
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    assert len(rows) == 30
    for alpha, noise, lam, power, alignment, expected in rows:
        e = theory.Ensemble(alpha, noise, lam, size=1, **task(power, alignment))
        assert theory.generalization_error(e) == approx(expected, rel=1e-8)


@pytest.mark.parametrize(
    ("power", "alignment", "error"), [(1, 1, 0.123262), (1, -1, 0.485835), (2, -0.5, 0.292609)]
)
def test_known_values(power, alignment, error):
    e = theory.Ensemble(1, 0.2, 0.05, 0, 0.3, size=5, **task(power, alignment, 200))
    assert theory.generalization_error(e) == approx(error, abs=1e-6)
    assert sum(vars(theory.error_sources(e)).values()) == approx(error, abs=1e-6)


def test_the_weights_are_rescaled_also_for_a_new_spectrum():
    plain = theory.Ensemble(1, 0.2, 0.05, size=3, spectrum=[1, 2, 9])
    signs = plain.replace(teacher_weights=[-1e200, 1e200, 1e200])
    assert theory.error_matrix(signs) == approx(theory.error_matrix(plain))
    moved = plain.replace(teacher_weights=[3, 0, 1]).replace(spectrum=[5, 1, 1])
    assert np.mean(moved.spectrum * moved.teacher_weights**2) == approx(1)
    assert moved.teacher_weights / moved.teacher_weights[2] == approx([3, 0, 1])


def test_a_rule_on_the_strong_inputs_wants_more_than_the_noise_as_its_penalty():
    best = [theory.best_single_student(1, 0.2, **task(1, a)).weight_decay for a in (-1, 0, 1)]
    assert best[0] < 0.15 and best[1] == approx(0.2, rel=1e-4) and best[2] > 0.5


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"teacher_weights": [1, 2]}, "teacher_weights has 2 entries, but spectrum has 50"),
        ({"spectrum": [1, 2]}, "teacher_weights has 50 entries, but spectrum has 2"),
        ({"teacher_weights": np.zeros(50)}, "must not be all 0"),
        ({"teacher_weights": np.full(50, np.nan)}, "one finite number for each entry"),
        ({"spectrum": None}, "teacher_weights needs a spectrum"),
    ],
)
def test_a_teacher_that_does_not_fit_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        theory.Ensemble(1, 0.2, 0.05, size=1, **task(1, 1)).replace(**changes)
    with pytest.raises(ValueError, match=cause):
        theory.Ensemble(1, 0.2, 0.05, size=1, **task(1, 1) | changes)


def near(samples, expected):
    error = samples.std(axis=0, ddof=1) / len(samples) ** 0.5
    return (np.abs(samples.mean(axis=0) - expected) < 3.5 * error + 0.02 * expected).all()


@pytest.mark.slow
@pytest.mark.parametrize("alignment", [1, -1])
@pytest.mark.parametrize(
    "kind",
    [
        {},
        {"temperature": 0.1, "sampling": "bootstrap"},
        {"feature_fraction": 0.5},
        {"width": 0.4},
        {"teacher": "tanh"},
    ],
    ids=str,
)
def test_trained_students_agree(kind, alignment):
    spectrum = np.repeat([10.0, 1, 0.2], [20, 40, 40])
    e = theory.Ensemble(1, 0.2, 0.3, 0, 0.3, size=4, spectrum=spectrum)
    e = e.replace(teacher_weights=spectrum ** (alignment / 2), **kind)
    assert near(theory.simulate(e, 100, 60).error_matrices[:, 0, :2], theory.error_matrix(e)[0, :2])
    e = e.replace(teacher="sign")
    wrong = theory.simulate_outputs(e, 100, 40).mistake_rate("vote")
    assert near(wrong, theory.mistake_rate(e, "vote"))
    e = e.replace(teacher="linear")
    assert near(theory.simulate_outputs(e, 100, 40).coverage(), theory.coverage(e))
