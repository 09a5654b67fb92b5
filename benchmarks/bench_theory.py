"""The exact engine and the simulator."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import Ridge

import theory
from benchmarks.timing import Target, fastest, versus, working_memory


def paper(c: object = 0.3, size: int = 10) -> theory.Ensemble:
    return theory.Ensemble(1, 0.2, 0.05, 0, c, size=size)


def curve() -> Iterator[Target]:
    c = np.linspace(0, 0.99, 200)
    ours, loop = fastest(
        lambda: theory.generalization_error(paper(c[:, None])),
        lambda: [theory.generalization_error(paper(point)) for point in c],
        rounds=30,
    )
    yield Target("a 200-point curve, faster than a loop", loop / ours, versus(ours, loop), 50)

    def eq_16_alone() -> np.ndarray:
        """Only the paper's case, as printed, on the same K×K matrices and without any checks."""
        a = (1 - c[:, None]) * np.ones(10)
        rho = (0.95 - a + np.sqrt((0.95 - a) ** 2 + 0.2)) / 2
        shared = np.where(np.eye(10), 1 / a[:, None], 1)
        gamma = (1 - rho[:, None]) * (1 - rho[..., None]) * shared
        return ((rho[:, None] * rho[..., None] + 0.2 * gamma) / (1 - gamma)).mean(axis=(1, 2))

    ours, bare = fastest(
        lambda: theory.generalization_error(paper(c[:, None])), eq_16_alone, rounds=200
    )
    yield Target("the same curve, over Eq. 16 alone", ours / bare, versus(ours, bare), at_most=1)


def slsqp(matrix: np.ndarray) -> np.ndarray:
    count = len(matrix)
    return minimize(
        lambda w: w @ matrix @ w,
        np.full(count, 1 / count),
        jac=lambda w: 2 * matrix @ w,
        method="SLSQP",
        bounds=[(0, 1)] * count,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1, "jac": lambda w: np.ones(count)},
        options={"ftol": 1e-12, "maxiter": 1000},
    ).x


def weights() -> Iterator[Target]:
    """25 noise levels from each panel of Fig. 3."""
    T, c = np.array([[0, 0.1, 0, 0.1], [0.2, 0.2, 0, 0]])[..., None, None]
    e = theory.Ensemble(1, np.logspace(-3, 0, 25), np.logspace(-3, 0, 10), T, c, size=10)
    matrices = theory.error_matrix(e).reshape(100, 10, 10)
    ours, scipy = fastest(
        lambda: theory.optimal_weights(matrices), lambda: [slsqp(m) for m in matrices], rounds=15
    )
    yield Target("optimal weights, faster than SLSQP", scipy / ours, versus(ours, scipy), 40)
    found = theory.optimal_weights(matrices)
    gradient = 2 * np.einsum("nkl,nl->nk", matrices, found)
    gap = ((found * gradient).sum(axis=1) - gradient.min(axis=1)).max()
    yield Target("their KKT gap", gap, "the worst of 100", at_most=1e-10)


def bagged_ridge(trials: int) -> list[float]:
    rng, errors = np.random.default_rng(0), []
    for _ in range(trials):
        teacher, x = rng.choice([-1.0, 1.0], 50), rng.normal(size=(50, 50)) / 50**0.5
        bag = BaggingRegressor(
            Ridge(0.05, fit_intercept=False), 10, max_samples=35, bootstrap=False
        )
        bag.fit(x, x @ teacher + 0.2**0.5 * rng.normal(size=50))
        errors.append(np.mean((teacher - np.mean([s.coef_ for s in bag.estimators_], axis=0)) ** 2))
    return errors


def simulator() -> Iterator[Target]:
    def run(n: int = 50, size: int = 10, trials: int = 100) -> Callable:
        return lambda: theory.simulate(paper(size=size), n, trials).error_matrices

    ours, scikit = fastest(run(), lambda: bagged_ridge(100), rounds=5)
    yield Target("simulator, faster than bagged Ridge", scikit / ours, versus(ours, scikit), 50)
    usual, wide, many, long = fastest(run(), run(n=500, trials=10), run(size=100), run(trials=1000))
    wide *= 10
    yield Target(
        "its exponent in N, to 10×", np.log10(wide / usual), versus(wide, usual), at_most=3
    )
    for name, time in (("K", many), ("trials", long)):
        exponent = np.log10(time / usual)
        yield Target(f"its exponent in {name}, to 10×", exponent, versus(time, usual), at_most=1.05)
    few, lots = working_memory(run()), working_memory(run(trials=1000))
    detail = f"{lots / 1e6:.1f} MB against {few / 1e6:.1f} MB"
    yield Target("its working memory at 10× the trials", lots / few, detail, at_most=1.1)


def scalar_search(e: theory.Ensemble) -> float:
    def error(log_decay: float) -> float:
        return theory.generalization_error(e.replace(weight_decay=10**log_decay))

    return minimize_scalar(error, bounds=(-12, 6), method="bounded").fun


def tuning() -> Iterator[Target]:
    """λ over a 60×60 map of α and σ². The loop is timed on every 37th point."""
    alpha, noise = np.logspace(-1, 1, 60), np.logspace(-3, 0, 60)
    e = paper(0.2).replace(alpha=alpha[:, None], noise=noise, temperature=0.1)
    rows, columns = np.divmod(np.arange(0, 3600, 37), 60)
    points = [e.replace(alpha=a, noise=s) for a, s in zip(alpha[rows], noise[columns], strict=True)]

    def tuned() -> np.ndarray:
        return theory.generalization_error(theory.tune(e, "weight_decay"))

    ours, loop = fastest(tuned, lambda: [scalar_search(point) for point in points])
    loop *= 3600 / len(points)
    yield Target("tuning λ on a map, faster than SciPy", loop / ours, versus(ours, loop), 100)
    apart = np.abs(tuned()[rows, columns] - [scalar_search(point) for point in points]).max()
    yield Target("their errors' difference", apart, f"the worst of {len(points)}", at_most=1e-6)


def aligned_teacher() -> Iterator[Target]:
    """A 200-point curve on 1,000 inputs, with the making of its ensemble."""
    c, spectrum = np.linspace(0, 0.99, 200)[:, None], 1 / np.arange(1, 1001)

    def errors(weights: np.ndarray | None) -> np.ndarray:
        e = paper(c).replace(spectrum=spectrum, teacher_weights=weights)
        return theory.generalization_error(e)

    weights = np.sqrt(spectrum)
    ours, plain = fastest(lambda: errors(weights), lambda: errors(None), rounds=50)
    work = "an aligned teacher, over the same spectrum without one"
    yield Target(work, ours / plain, versus(ours, plain), at_most=1.2)


def memory() -> Iterator[Target]:
    """Sweeps over α and λ, so that no two points share their students."""

    def sweep(side: int, entries: int) -> int:
        e = paper().replace(
            alpha=np.logspace(-1, 1, side),
            weight_decay=np.logspace(-3, 0, side)[:, None, None],
            spectrum=1 / np.arange(1, entries + 1),
        )
        return working_memory(lambda: theory.generalization_error(e))

    small, large = sweep(10, 1000), sweep(100, 10_000)
    detail = f"{large / 1e6:.1f} MB against {small / 1e6:.1f} MB for 10×10 with 1,000"
    work = "memory of a 100×100 sweep with a 10,000-entry spectrum"
    yield Target(work, large / small, detail, at_most=1.5)


def run() -> Iterator[Target]:
    yield from curve()
    yield from tuning()
    yield from aligned_teacher()
    yield from memory()
    yield from weights()
    yield from simulator()
