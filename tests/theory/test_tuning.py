"""`tune` against tabulated optima, closed forms and brute force."""

import math

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, generalization_error, tune
from theory.exact.search import least

DECAY, FRACTION = "weight_decay", "test_fraction"
DECAYS = np.concatenate([[0, 1e100], np.logspace(-10, 5, 300)])
FRACTIONS = np.concatenate([np.linspace(0, 1, 301), 1 - np.logspace(-3, 0, 100)])
BUDGET = np.array([1, 2, 4, 8])


def paper(**changes):
    return Ensemble(**{"alpha": 1, "noise": 0.2, "weight_decay": 0.05, "size": 10} | changes)


def optimum(e, *names):
    best = tune(e, *names)
    return best.weight_decay, best.test_fraction, generalization_error(best)


@pytest.mark.parametrize(
    ("changes", "names", "expected"),
    [
        ({FRACTION: 0.2, "temperature": 0.1}, [DECAY], (0.144696, 0.2, 0.401449)),
        ({FRACTION: 0.2, "temperature": 0.1}, [DECAY, FRACTION], (0.221106, 0, 0.375625)),
        ({FRACTION: 0.5, "size": math.inf}, [DECAY], (0, 0.5, 0.4)),
        ({"size": math.inf}, [FRACTION], (0.05, 0.268693, 0.358258)),
    ],
)
def test_tabulated_optima(changes, names, expected):
    assert optimum(paper(**changes), *names) == approx(expected, abs=6e-7)


@pytest.mark.parametrize(
    ("T", "c", "error"), [(0, 0.256, 0.3774), (0.1, 0.205, 0.4436), (0.5, 0.067, 0.6579)]
)
def test_the_minima_of_figure_2(T, c, error):
    _, found, lowest = optimum(paper(temperature=T), FRACTION)
    assert found == approx(c, abs=6e-4) and lowest == approx(error, abs=6e-5)


def test_a_budget_of_features():
    e = paper(size=BUDGET, feature_fraction=1 / BUDGET[:, None])
    assert optimum(e, DECAY)[2] == approx([0.358258, 0.647863, 0.726667, 0.811905], abs=6e-7)


def test_a_budget_of_hidden_units():
    e = paper(alpha=2, size=BUDGET, width=4 / BUDGET[:, None], activation="relu")
    # The last is at λ = 0, where test_hidden_layer.py has a closed form for it.
    assert optimum(e, DECAY)[2] == approx([0.358831, 0.391048, 0.447299, 0.551465], abs=6e-7)


def test_one_student_gets_the_closed_form():
    alpha, noise = np.logspace(-1, 2, 13)[:, None, None], np.logspace(-4, 1, 11)[:, None]
    T = np.array([0, 1e-3, 0.1, 1.9, 30])
    lam, _, error = optimum(Ensemble(alpha, noise, 1, T[:, None], size=1), DECAY)
    best = theory.best_single_student(alpha, noise, T)
    assert error == approx(best.error, rel=1e-10)
    assert lam[..., 0] == approx(np.minimum(best.weight_decay, 1e100), rel=1e-3)


def test_an_infinite_ensemble_gets_eq_23():
    alpha, noise = np.logspace(-1, 2, 13)[:, None, None], np.logspace(-2, 1, 7)[:, None]
    lam = np.array([0, 1e-4, 0.003, 0.5])
    c = tune(Ensemble(alpha, noise, lam[:, None], size=math.inf), FRACTION).test_fraction
    assert c[..., 0] == approx(theory.optimal_test_fraction(alpha, noise, lam), abs=1e-5)


def test_optima_on_a_boundary_are_exact():
    assert tune(paper(test_fraction=0.5, size=math.inf), DECAY).weight_decay == 0
    assert tune(paper(alpha=2, noise=0), DECAY).weight_decay == 0
    assert optimum(paper(size=1, temperature=2.5), DECAY) == (1e100, 0, approx(1, abs=1e-15))
    assert tune(paper(temperature=0.8), FRACTION).test_fraction == 0
    assert tune(paper(noise=50, weight_decay=0, size=1), FRACTION).test_fraction == 1


def test_where_nothing_helps_the_value_is_zero():
    assert optimum(paper(test_fraction=1), DECAY) == (0, 1, 1)
    assert optimum(paper(weight_decay=0, temperature=0.1), FRACTION) == (0, 0, math.inf)


@pytest.mark.parametrize(("noise", "beyond_the_peak"), [(0.2, False), (1, True)])
def test_the_better_of_two_minima_wins(noise, beyond_the_peak):
    e = paper(alpha=2, noise=noise, weight_decay=0.001)
    c = np.linspace(0, 1, 2001)
    curve = generalization_error(e.replace(test_fraction=c[:, None]))
    assert curve[0] < curve[1] and curve[1001:].min() < min(curve[1000], curve[-1])
    _, found, error = optimum(e, FRACTION)
    assert (found > 0.5) == beyond_the_peak
    assert found == approx(c[curve.argmin()], abs=5e-4) and error <= curve.min()


def test_a_narrow_minimum_beats_a_broad_one_that_looks_lower_on_the_grid():
    def function(_, x):
        return np.minimum(1 + 0.01 * (x - 2) ** 2, 0.9 + 2 * np.abs(x - 6.45))

    nodes = np.array([0, 1, 2, 3, 4, 5, 6.38, 7, 8])[:, None]
    x, value = least(function, nodes, function(None, nodes))
    assert (x[0], value[0]) == approx((6.45, 0.9), abs=1e-8)


def random_sweep(kind, sampling, students, points):
    """Each point is a random ensemble. Sizes are swept too, unless the students differ."""
    rng = np.random.default_rng(0)

    def sometimes(value, others):
        return np.where(rng.random(others.shape) < 0.3, value, others)

    shape = (points, 1 if students == "alike" else 3)
    sizes = {"alike": rng.choice([1, 2, 5, 12, math.inf], points), "three": 3, "kinds": math.inf}
    features = {"feature_fraction": sometimes(1, rng.uniform(0.1, 1, shape))}
    widths = {"width": sometimes(math.inf, 10 ** rng.uniform(-1, 1.3, shape))}
    kinds = {
        "plain": {},
        "features": features | {"teacher": "tanh"},
        "spectrum": features | {"spectrum": [1, 1e-2, 1e-4]},
        "linear layer": widths,
        "relu layer": widths | {"activation": "relu"},
    }
    return Ensemble(
        alpha=10 ** rng.uniform(-1, 1.7, points),
        noise=10 ** rng.uniform(-3, 0.5, points),
        weight_decay=sometimes(0, 10 ** rng.uniform(-5, 0, shape)),
        temperature=sometimes(0, 10 ** rng.uniform(-5, 0.5, shape)),
        test_fraction=sometimes(0, rng.random(shape)),
        size=sizes[students],
        sampling=sampling,
        **kinds[kind],
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["plain", "features", "spectrum", "linear layer", "relu layer"])
@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
@pytest.mark.parametrize("students", ["alike", "three", "kinds"])
def test_brute_force_finds_nothing_better(kind, sampling, students):
    e = random_sweep(kind, sampling, students, 25)
    for name, grid in ((DECAY, DECAYS), (FRACTION, FRACTIONS)):
        brute = generalization_error(e.replace(**{name: grid[:, None, None]})).min(axis=0)
        assert (optimum(e, name)[2] <= brute * (1 + 1e-9)).all()
    e = random_sweep(kind, sampling, students, 3)
    both = e.replace(
        weight_decay=DECAYS[::4, None, None, None], test_fraction=FRACTIONS[::10, None, None]
    )
    brute = generalization_error(both).min(axis=(0, 1))
    assert (optimum(e, DECAY, FRACTION)[2] <= brute * (1 + 1e-9)).all()


def test_students_who_differ_can_gain_from_holding_out_beside_weight_decay():
    e = Ensemble(1, 0.05, 1, size=math.inf, feature_fraction=[1, 0.5])
    _, c, error = optimum(e, DECAY, FRACTION)
    along_c = optimum(e.replace(test_fraction=np.linspace(0, 1, 201)[:, None]), DECAY)[2]
    assert c > 0.05 and error <= along_c.min() < 0.999 * along_c[0]


@pytest.mark.parametrize("names", [[DECAY], [FRACTION], [FRACTION, DECAY]])
@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
def test_a_tied_sweep_equals_its_points(names, sampling):
    size, alpha = np.array([1, 2, 4, 8, math.inf]), np.array([0.7, 3])
    students = {
        "width": np.array([4, 2, math.inf, math.inf, 0.5]),
        "feature_fraction": np.array([1, 1, 0.25, 0.5, 1]),
        "test_fraction": np.array([0, 0.5, 0.75, 0.875, 0.3]),
    }
    e = paper(
        alpha=alpha[:, None],
        size=size,
        temperature=0.01,
        sampling=sampling,
        **{n: v[:, None] for n, v in students.items()},
    )
    best = tune(e, *names)
    assert all(getattr(best, name).shape == (2, 5, 1) for name in names)
    for i, j in np.ndindex(2, 5):
        point = e.replace(alpha=alpha[i], size=size[j], **{n: v[j] for n, v in students.items()})
        assert generalization_error(best)[i, j] == approx(optimum(point, *names)[2], rel=1e-9)


def test_the_rest_of_the_ensemble_and_its_sweep_stay():
    e = paper(weight_decay=np.ones((3, 10)), test_fraction=np.linspace(0, 0.5, 10))
    best = tune(e, DECAY)
    assert best.test_fraction is e.test_fraction and best.size == 10
    assert best.weight_decay.shape == (3, 1) and np.ptp(best.weight_decay) == 0


@pytest.mark.parametrize("names", [[], ["alpha"], [DECAY, "c"], [[DECAY]], [None]])
def test_only_the_two_names_are_accepted(names):
    with pytest.raises(ValueError, match=r"^names .*weight_decay.*test_fraction"):
        tune(paper(), *names)


@pytest.mark.parametrize("task", [{"teacher": "sign"}, {"spectrum": 1 / np.arange(1, 30)}])
def test_no_weight_decay_beats_the_best_student_of_another_task(task):
    alpha, T = np.array([[0.5], [2]]), np.array([0, 0.1, 0.4])
    best = theory.best_single_student(alpha, 0.2, T, **task)
    decays = np.geomspace(1e-3, 1e3, 4001)[:, None, None, None]
    errors = theory.generalization_error(
        theory.Ensemble(alpha, 0.2, decays, T[:, None], size=1, **task)
    )
    assert best.error == approx(errors.min(axis=0), rel=1e-3)
    assert best.weight_decay[1] == approx(decays.ravel()[errors.argmin(axis=0)][1], rel=0.01)
