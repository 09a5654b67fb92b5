"""Mistakes, votes and their calibration: against outside values, integrals and real students."""

import itertools
import math
from pathlib import Path

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import ndtr, ndtri
from scipy.stats import binom, norm

import theory
from theory.exact import majority

INF = math.inf
A = math.sqrt(2 / math.pi)


def signs(*model, **more):
    return theory.Ensemble(*model, **{"size": 9, "teacher": "sign"} | more)


def integral(function, *steps):
    """Over a standard Gaussian, in pieces that end around each step's width."""
    edges = {k * width for width in (1, *steps) for k in (0, 0.3, 1, 3, 9) if k * width <= 9}
    edges = sorted(edges | {-edge for edge in edges})
    pieces = itertools.pairwise(edges)
    return sum(quad(lambda z: norm.pdf(z) * function(z), *p, epsabs=1e-13)[0] for p in pieces)


def test_one_student_matches_outside_values():
    rows = np.loadtxt(Path(__file__).parents[1] / "data/mistakes.csv", delimiter=",", skiprows=1)
    assert len(rows) == 30
    for alpha, lam, power, expected in rows:
        e = signs(alpha, 0, lam, size=1, spectrum=np.arange(1, 51) ** -power)
        for rule in ("average", "vote", "independent"):
            assert theory.mistake_rate(e, rule) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("model", "one", "average", "vote", "floor", "slope"),
    [
        ((2, 0.2, 0.01, 0, 0.4), 0.337415, 0.256460, 0.265406, 0.234436, 1.255810),
        ((1, 0, 0.05, 0, 0.3), 0.313112, 0.269749, 0.273371, 0.261834, 0.661785),
        ((2, 0.2, 0.3, 0.5, 0), 0.281955, 0.229364, 0.233839, 0.219512, 0.846153),
        ((4, 0.5, 0.01, 0.1, 0.7), 0.372314, 0.250770, 0.270138, 0.186608, 2.837565),
    ],
)
def test_known_values(model, one, average, vote, floor, slope):
    e = signs(*model, size=[1, 2, 9, 10, 10**12, INF])
    found = theory.mistake_rate(e)[[0, 2, 4, 5]]
    assert found == pytest.approx([one, average, floor, floor], abs=1e-6)
    expected = [one, one, vote, vote, floor, floor]
    assert theory.mistake_rate(e, "vote") == pytest.approx(expected, abs=1e-6)
    assert theory.vote_calibration(e, 0.8)[-2:] == pytest.approx(ndtr(slope * ndtri(0.8)), abs=1e-6)


def test_the_average_of_unlike_students_follows_from_their_error_matrix():
    e = signs(1.5, 0.1, [0.01, 0.3, 2], [0, 0.1, 0.2], [0.1, 0.5, 0.3], size=3, sampling="rotated")
    rho = e.weight_decay * theory.response(1.5 * (1 - e.test_fraction), e.weight_decay)
    R = A * (1 - rho)
    Q = theory.error_matrix(e) - 1 + A * (R + R[:, None])
    assert theory.mistake_rate(e) == pytest.approx(np.arccos(R.mean() / Q.mean() ** 0.5) / np.pi)


@pytest.mark.parametrize("size", [1, 2, 4, 9, 1001])
def test_the_vote_is_its_defining_integral_also_where_that_is_nearly_a_step(size):
    for b, kappa in itertools.product([1e-3, 0.7, 300], [0.05, 1.3, 2000]):

        def wrong(z, b=b, kappa=kappa):
            p = ndtr(b * z)
            return (
                2
                * ndtr(-kappa * z)
                * (binom.sf(size / 2, size, p) + binom.pmf(size / 2, size, p) / 2)
            )

        found = majority.mistakes(np.array(b), np.array(kappa), np.array(size))
        assert found == pytest.approx(integral(wrong, 1 / kappa, 1 / b / size**0.5), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("yes", "size"), [(1, 1), (0, 5), (7, 9), (60, 101), (101, 101)])
def test_calibration_is_bayes_rule(yes, size):
    for b, kappa in itertools.product([0.3, 2, 300], [0.05, 1.3, 2000]):

        def chance(z, b=b):
            return (
                ndtr(b * z) ** yes
                * ndtr(-b * z) ** (size - yes)
                / (yes / size) ** yes
                / (1 - yes / size) ** (size - yes)
            )

        steps = 1 / kappa, 1 / b, 1 / b / size**0.5
        expected = integral(lambda z, k=kappa: chance(z) * ndtr(k * z), *steps) / integral(
            chance, *steps
        )
        found = majority.teacher_agrees(*map(np.array, (b, kappa, size, yes / size)))
        assert found == pytest.approx(expected, abs=1e-6)


def test_a_huge_unanimous_vote_of_barely_informed_students_is_still_bayes_rule():
    u = np.linspace(-1, 12, 200_001)
    log_density = 1e6 * norm.logcdf(u) - (u / 0.1) ** 2 / 2
    expected = np.average(norm.cdf(0.1 * u), weights=np.exp(log_density - log_density.max()))
    found = majority.teacher_agrees(*map(np.array, (0.1, 0.01, 1e6, 1.0)))
    assert found == pytest.approx(expected, abs=1e-9)


def test_an_independent_jury_is_binomial_and_goes_to_zero():
    e = signs(2, 0.2, 0.01, 0, 0.4, size=[1, 4, 9, INF])
    p = theory.mistake_rate(e)[0]
    expected = [p, binom.sf(2, 4, p) + binom.pmf(2, 4, p) / 2, binom.sf(4, 9, p), 0]
    assert theory.mistake_rate(e, "independent") == pytest.approx(expected)


@pytest.mark.parametrize("rule", ["average", "vote"])
def test_limits(rule):
    def rates(*model):
        return theory.mistake_rate(signs(*model, size=[1, 4, 9, INF]), rule)

    assert np.ptp(rates(2, 0.2, 0.1)) == 0  # identical answers
    assert rates(2, 0.2, 0.1, 0, 1) == pytest.approx(0.5)  # no data
    assert rates(2, 0.2, 0.1, 0.3, 1) == pytest.approx(0.5)
    assert rates(1, 0.2, 0) == pytest.approx(0.5)  # what all share diverges
    *finite, endless = rates(2, 0.2, 0, 0, 0.5)  # only their scatter does
    assert finite == pytest.approx([0.5] * 3)
    assert endless == pytest.approx(rates(2, 0.2, 1e-14, 0, 0.5)[-1], abs=1e-6)
    # A huge penalty only shrinks Hebb's rule, whose signs stay.
    hebb = math.atan(math.sqrt((1 + 0.2) / 2) / A) / math.pi
    assert rates(2, 0.2, 1e30) == pytest.approx(hebb)


def test_split_votes_of_students_who_always_agree_have_no_calibration():
    e = signs(2, 0.2, 0.1)
    wrong = float(theory.mistake_rate(e))
    found = theory.vote_calibration(e, [0, 0.5, 1])
    assert found == pytest.approx([wrong, math.nan, 1 - wrong], nan_ok=True)


def test_no_setting_gives_nan_or_a_warning():
    grid = np.meshgrid([1e-3, 0.5, 1, 2, 1e6], [0, 0.2], [1, 2, 9, INF], sparse=True)
    alpha, noise, size = (axis[..., None, None, None] for axis in grid)
    lam, T, c = (
        a[..., None] for a in np.meshgrid([0, 1e-9, 1e6], [0, 1], [0, 0.5, 1], sparse=True)
    )
    for kind in ({}, {"sampling": "bootstrap"}, {"feature_fraction": 0.5}, {"width": 1}):
        e = signs(alpha, noise, lam, T, c, size=size, **kind)
        for rule in ("average", "vote", "independent"):
            found = theory.mistake_rate(e, rule)
            assert found.shape == (2, 5, 4, 2, 3, 3)
            assert ((found >= 0) & (found <= 0.5 + 1e-12)).all()
        assert (theory.vote_calibration(e, 1) >= 0.5 - 1e-6).all()


def test_a_sweep_is_its_points():
    c, sizes = np.linspace(0, 0.9, 400), [3, 8, INF]
    swept = signs(2, 0.2, 0.01, 0, c[:, None, None], size=sizes)
    votes, calibration = theory.mistake_rate(swept, "vote"), theory.vote_calibration(swept, 1)
    for row, column in (0, 0), (7, 1), (250, 0), (399, 2):
        one = signs(2, 0.2, 0.01, 0, c[row], size=sizes[column])
        assert votes[row, column] == pytest.approx(theory.mistake_rate(one, "vote"), abs=1e-10)
        assert calibration[row, column] == pytest.approx(theory.vote_calibration(one, 1))


def test_a_list_of_equal_students_is_identical_students():
    listed = theory.mistake_rate(signs(2, 0.2, [0.1] * 3, 0, 0.3, size=3), "vote")
    assert listed == theory.mistake_rate(signs(2, 0.2, 0.1, 0, 0.3, size=3), "vote")


@pytest.mark.parametrize(
    ("changes", "rule", "cause"),
    [
        ({"teacher": "linear"}, "average", 'teacher="sign"'),
        ({}, "median", "rule must be one of"),
        ({"sampling": "rotated"}, "vote", "rotated"),
        ({"size": 2, "weight_decay": [0.1, 1]}, "vote", "differ in weight_decay"),
        ({"width": 1, "feature_fraction": 0.5}, "average", "hidden layer"),
    ],
)
def test_what_is_not_covered_is_refused(changes, rule, cause):
    e = signs(2, 0.2, 0.1, 0, 0.3).replace(**changes)
    with pytest.raises(ValueError, match=cause):
        theory.mistake_rate(e, rule)


KINDS = {
    "subsets": {},
    "learning noise": {"temperature": 0.2},
    "diverging": {"temperature": 0.2, "weight_decay": 0, "test_fraction": 0.7},
    "bootstrap": {"sampling": "bootstrap", "test_fraction": 0},
    "features": {"feature_fraction": 0.5},
    "spectrum": {"spectrum": np.repeat([10, 1], 50), "weight_decay": 1},
    "linear layer": {"width": 0.6},
    "relu layer": {"width": 0.7, "activation": "relu"},
    "tanh layer": {"width": 2, "activation": "tanh", "weight_decay": 0.3},
}


def near(samples, expected):
    error = samples.std(axis=0, ddof=1) / len(samples) ** 0.5
    return (np.abs(samples.mean(axis=0) - expected) < 3.5 * error + 0.003).all()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_real_students_agree(kind):
    e = signs(2, 0.2, 0.05, 0, 0.3, size=6).replace(**KINDS[kind])
    run = theory.simulate_outputs(e, 100, 60, points=1000)
    for size, rule in itertools.product([1, 2, 5, 6], ["average", "vote"]):
        expected = theory.mistake_rate(e.replace(size=size), rule)
        assert near(run.first(size).mistake_rate(rule), expected), (size, rule)
    cases, yes = run.vote_counts()
    assert near(yes / cases, theory.vote_calibration(e, np.arange(7) / 6))

    e = e.replace(teacher="linear")
    run = theory.simulate_outputs(e, 100, 60, points=1000)
    for size, level in (2, 0.95), (6, 0.95), (6, 0.5):
        assert near(run.first(size).coverage(level), theory.coverage(e.replace(size=size), level))


def test_the_simulated_outputs_are_those_of_the_students_whose_errors_are_simulated():
    e = theory.Ensemble(2, 0.2, 0.1, 0.1, [[0.1], [0.5]], size=3)
    run = theory.simulate_outputs(e, 10, 3, seed=4, first_trial=2, points=100_000)
    errors = ((run.students.mean(axis=-2) - run.teacher[:, None]) ** 2).mean(axis=-1)
    assert errors == pytest.approx(theory.simulate(e, 10, 3, 4, first_trial=2).errors, rel=0.02)
    cases, yes = run.vote_counts()
    unanimous = (run.students[1, 0] > 0).all(axis=0)
    assert (cases[1, 0, 3], yes[1, 0, 3]) == (
        unanimous.sum(),
        (run.teacher[1, unanimous] > 0).sum(),
    )


def test_infinitely_many_students_cannot_be_asked():
    with pytest.raises(ValueError, match="finite size"):
        theory.simulate_outputs(signs(2, 0.2, 0.1, size=INF))
