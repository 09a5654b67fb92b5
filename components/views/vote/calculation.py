"""Students that answer yes or no, and a made-up jury to compare them with."""

import numpy as np

import theory
from components.calculations.tables import Array, Curves, Samples, along

JURORS = 9
CASES = 30
WRONG_EACH = 9
MAJORITY_ROW = -0.5
# A typical draw: its independent majority errs as often as Condorcet's formula expects.
OWN_HARDNESS = np.random.default_rng(21461).random((JURORS, CASES))
# Every K while the steps of a vote can be seen, and then only even ones for a smooth curve.
SIZES = np.append(np.arange(1, 30), 2 * np.geomspace(15, 500, 16).round())
HELD_OUT = np.append(np.arange(40) / 40, 0.99)
MARKED_SIZES = (1, 3, 5, 9, 17, 33, 65)
MOST_VOTERS = 100  # whose calibration is simulated: with more, each count of votes is too rare


def jury(alike: float) -> Curves:
    """Each juror errs on the cases that are hardest for it, a mix of its own and everyone's."""
    hardness = (1 - alike) * OWN_HARDNESS + alike * np.arange(CASES) / (CASES - 1)
    wrong = hardness >= np.sort(hardness)[:, [-WRONG_EACH]]
    outvoted = wrong.sum(axis=0) > JURORS / 2
    found: Curves = {}
    for name, jurors, majority in (("right", ~wrong, ~outvoted), ("wrong", wrong, outvoted)):
        (rows, columns), (cases,) = jurors.nonzero(), majority.nonzero()
        found["jury", f"juror-{name}"] = (columns + 1, rows + 1)
        found["jury", f"majority-{name}"] = (cases + 1, np.full(cases.size, MAJORITY_ROW))
    return found


def possible_shares(size: float, wanted: Array) -> Array:
    """The nearest shares that so many votes can give."""
    return wanted if size == np.inf else np.round(wanted * size) / size


def calibration(e: theory.Ensemble, yes: float) -> Curves:
    # The curve can be steep at its ends or its middle. Its upper half mirrors the lower.
    wanted = np.array([0, 0.01, 0.04, 0.1, 0.2, 0.3, 0.4, 0.46, 0.5, yes])
    shares = possible_shares(float(e.size), wanted)
    lower = np.unique(np.minimum(shares, 1 - shares).round(12))
    chance = theory.vote_calibration(e, lower)
    occurs = ~np.isnan(chance)  # students who always agree never split their vote
    points = np.array([lower, chance])[:, occurs]
    mirrored = 1 - points[:, points[0] < 0.5][:, ::-1]
    return {("calibration", "calibration"): tuple(np.hstack([points, mirrored]))}


def curves(e: theory.Ensemble, alike: float, yes: float) -> Curves:
    x, c = np.union1d(SIZES, e.size), np.union1d(HELD_OUT, e.test_fraction)

    # Copy as Python
    swept = e.replace(size=x)
    average = theory.mistake_rate(e.replace(size=np.append(x, np.inf)), "average")
    curves = {
        "floor": np.full(x.size, average[-1]),
        "members": np.full(x.size, average[0]),
        "independent": theory.mistake_rate(swept, "independent"),
        "average": average[:-1],
        "vote": theory.mistake_rate(swept, "vote"),
    }

    hiding = e.replace(test_fraction=c[:, None], size=np.array([[1], [np.inf]]))
    one, floor = theory.mistake_rate(hiding)
    all_data = floor[0]
    if e.sampling == "bootstrap":  # it hides data even at c = 0
        all_data = theory.mistake_rate(e.replace(size=np.inf, test_fraction=0, sampling="random"))
    levels = {name: curves.pop(name)[:2] for name in ("floor", "members")}
    return (
        along("mistakes", SIZES[[0, -1]], levels | {"floor-all-data": np.full(2, all_data)})
        | along("mistakes", x, curves)
        | along("hiding", c, {"members": one, "floor": floor})
        | calibration(e, yes)
        | jury(alike)
    )


def mistake_samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    most = e.replace(size=MARKED_SIZES[-1])
    run = theory.simulate_outputs(most, n_inputs, len(trials), seed, first_trial=trials.start)
    juries = [run.first(size) for size in MARKED_SIZES]
    rates = {
        "simulation-average": np.column_stack([one.mistake_rate("average") for one in juries]),
        "simulation-vote": np.column_stack([one.mistake_rate("vote") for one in juries]),
    }
    return along("mistakes", np.array(MARKED_SIZES), rates)


def calibration_samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    """A trial in which a count of votes never comes up has NaN there."""
    run = theory.simulate_outputs(e, n_inputs, len(trials), seed, first_trial=trials.start)
    shares = np.unique(possible_shares(float(e.size), np.linspace(0, 1, 11)))
    cases, yes = (one[:, np.rint(shares * e.size).astype(int)] for one in run.vote_counts())
    chance = yes / np.where(cases > 0, cases, np.nan)
    return {("calibration", "simulation-calibration"): (shares, chance)}


def samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    found = mistake_samples(e, n_inputs, trials, seed)
    if e.size <= MOST_VOTERS:
        found |= calibration_samples(e, n_inputs, trials, seed)
    return found
