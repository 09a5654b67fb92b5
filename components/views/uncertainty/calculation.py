"""The coverage of the students' 95% band along c, T or K, and where that band is honest."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, threshold
from components.calculations.tables import Array, Curves, Samples, along

LEVEL = 0.95
HONEST = 5e-4  # a coverage so near the level is shown as 95%
MOST_TRAINED = 50  # students, for the markers along K
TEST_INPUTS = 200  # in each trial


def coverage_at(e: theory.Ensemble, x: Array, against: str) -> Array:
    if against == "c":
        return theory.coverage(e.replace(test_fraction=x[:, None]), level=0.95)
    if against == "T":
        return theory.coverage(e.replace(temperature=x[:, None]), level=0.95)
    return theory.coverage(e.replace(size=x), level=0.95)


def grid(e: theory.Ensemble, against: str) -> Array:
    """All that can be set. It is finer near 0, where the band opens like a square root."""
    if against == "K":
        return np.concatenate([np.arange(2, 51), np.geomspace(55, 1000, 20).round(), [np.inf]])
    x = np.append(np.array([1, 2, 4, 7, 15]) / 1000, np.arange(100) / 100)
    if against == "T":
        return np.union1d(x, np.arange(4, 41) / 4)
    return np.union1d(x, [0.999, min(threshold(e, "test_fraction"), 0.999)])


def interpolated(x: Array, y: Array, k: int) -> tuple[float, float] | None:
    """Where the curve meets the level after point k, if it is smooth there (Neville's scheme)."""
    places, misses = x[max(k - 1, 0) : k + 3], y[max(k - 1, 0) : k + 3] - LEVEL
    slopes = np.diff(misses) / np.diff(places)
    if len(slopes) < 3 or (slopes * slopes[1] <= 0).any():
        return None
    for gap in (1, 2, 3):
        rougher, left, right = places, misses[:-gap], misses[gap:]
        places = (places[:-1] * right - places[1:] * left) / (right - left)
    if np.ptp(rougher) * abs(slopes[1]) > HONEST / 2:
        return None
    digits = int(np.ceil(np.log10(2 * abs(slopes[1]) / HONEST)))
    return round(places[0], max(digits, 3)), LEVEL


def crossing(e: theory.Ensemble, against: str, x: Array, y: Array) -> tuple[float, float]:
    """Where the coverage passes the level between two points, a decimal place or two at a time."""
    for _ in range(8):
        if against == "K":
            if not 1 < x[1] - x[0] < np.inf:
                break
            finer = np.arange(x[0], x[1] + 1)
        else:
            if np.abs(y - LEVEL).min() < HONEST / 2:
                break
            digits = int(np.ceil(np.log10(9 / (x[1] - x[0]))))
            finer = np.union1d(x, np.linspace(x[0], x[1], 91).round(digits).clip(*x))
        values = coverage_at(e, finer, against)
        first = max(int(np.argmax((values >= LEVEL) != (y[0] >= LEVEL))), 1)
        x, y = finer[first - 1 : first + 1], values[first - 1 : first + 1]
    best = 1 if against == "K" else np.abs(y - LEVEL).argmin()
    return x[best], y[best]


def honest_points(e: theory.Ensemble, against: str, x: Array, y: Array) -> list[tuple[float, ...]]:
    """The first and the last. K is whole, so there it is the least that reaches the level."""
    enough = y >= LEVEL
    passes = np.flatnonzero(enough[1:] != enough[:-1])
    found = []
    for k in {*passes[:1], *passes[-1:]}:
        point = None if against == "K" else interpolated(x, y, k)
        found.append(point or crossing(e, against, x[k : k + 2], y[k : k + 2]))
    if not found:  # it may only touch the level, as samples of the posterior do at K = ∞
        nearest = np.abs(y - LEVEL).argmin()
        return [(x[nearest], y[nearest])] if abs(y[nearest] - LEVEL) < HONEST else []
    # Without noise the coverage can jump past the level.
    return [point for point in found if against == "K" or abs(point[1] - LEVEL) < HONEST]


def curves(e: theory.Ensemble, against: str) -> Curves:
    now = float({"c": e.test_fraction, "T": e.temperature, "K": e.size}[against])
    fixed = grid(e, against)
    x = np.union1d(fixed, now)

    # Copy as Python
    curves = {"coverage": coverage_at(e, x, against=against)}

    # The search leaves the cursor out, so that what it finds holds still.
    points = honest_points(e, against, fixed, curves["coverage"][x.searchsorted(fixed)])
    points.sort(key=lambda point: 0 if point[0] == now else abs(point[0] - now))
    nominal = {"nominal": np.full(2, LEVEL)}
    found = along("coverage", x[x < np.inf][[0, -1]], nominal) | along("coverage", x, curves)
    for name, (at, value) in zip(("honest", "also-honest"), points, strict=False):
        found["coverage", name] = np.array([at]), np.array([value])
    return found


def samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int, against: str) -> Samples:
    if against == "c":
        x = drawable_shares(e, n_inputs, 0.9)
        e = e.replace(test_fraction=x[:, None])
    elif against == "T":
        x = np.array([0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1])
        e = e.replace(temperature=x[:, None])
    else:
        x = np.array([2, 3, 5, 10, 20, MOST_TRAINED])
        e = e.replace(size=MOST_TRAINED)
    run = theory.simulate_outputs(
        e, n_inputs, len(trials), seed, first_trial=trials.start, points=TEST_INPUTS
    )
    held = np.transpose([run.first(k).coverage() for k in x]) if against == "K" else run.coverage()
    return {("coverage", "simulation-coverage"): (x, held)}
