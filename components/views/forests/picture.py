"""The job that grows the forest: its map, its trees, and its error at each size."""

import numpy as np

from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import Progress, Step
from components.text import counted, number
from components.views.forests.settings import Settings, error_axis, forest_seconds, grow_in_slices
from components.views.shared import classifying, plane, plots
from theory import forests
from theory.types import Array

MOST_THUMBNAILS = 30
FIRST_TREES = 10  # the forecast comes from so many
SIZES = np.unique(np.geomspace(1, 200, 60).round())
TREES = Axis("Trees K", 1, SIZES[-1], log=True)


def seconds(s: Settings) -> float:
    return 0.015 + 1.3 * forest_seconds(s, len(plane.PIXELS) + 1000)


def advance(s: Settings, _: Progress | None) -> Step:
    data = s.data
    trees = grow_in_slices(s, np.concatenate([data.test_inputs, plane.PIXELS]))
    test, maps = np.split(trees.outputs, [data.test_labels.size], axis=1)
    miss = test - data.test_labels
    by_size = np.mean(miss.cumsum(axis=0) ** 2, axis=1) / np.arange(1, s.size + 1) ** 2
    members, ambiguity = plane.errors(test, data.test_labels)[1:]
    error = by_size[-1]  # so that both plots have the very same number

    result = Result(sentence=_sentence(s, error, members, ambiguity))
    result.blocks["equations"] = plane.decomposition(s, error, members, ambiguity)
    result.series.append(plots.cursor_dot("hold-out", s.test_fraction, error))
    result.tabulated += [
        Series("hold-out", f"current-{name}", [s.test_fraction], [value])
        for name, value in (("ensemble", error), ("members", members), ("ambiguity", ambiguity))
    ]
    _add_maps(result, s, trees, maps)
    _add_sizes(result, s, trees, by_size)
    classifying.add_scores(result, s, "tree", test, (error, members), Settings.size, TREES)
    return Step(result)


def _sentence(s: Settings, error: float, members: float, ambiguity: float) -> str:
    points = s.point_count
    draws = s.recipe.draws(points)
    if s.sampling == "bootstrap":
        sample = f"{counted(draws, 'draw')} from the {points:,} points"
    else:
        sample = f"{'all' if draws == points else f'{draws} of the'} {points:,} points"
    least = plane.least_error(s.task)
    luck = ", and only luck can beat it" if error < least else ""
    best = f"The best possible rule has {number(least)}{luck}."
    if s.size == 1:
        return (
            f"One tree, grown on {sample}, has a mean squared test error of {number(error)}. {best}"
        )
    if ambiguity < 1e-12:
        average = "They agree on every test point, so averaging changes nothing."
    else:
        average = f"Their average, the forest, has {number(error)}, {plane.gain(error, members)}."
    return (
        f"{s.size} trees, each grown on {sample}, have a mean squared test error of "
        f"{number(members)}. {average} {best}"
    )


def _add_maps(result: Result, s: Settings, trees: forests.Trees, maps: Array) -> None:
    few = trees.seen.sum(axis=1).max() < 2 * s.leaf_size
    flat = "no tree has enough points for two leaves" if few else "the trees find no pattern"
    plane.add_map(result, s, "tree", maps, trees.fitted, flat, title="")
    shown = maps[:MOST_THUMBNAILS]
    bootstrap = s.sampling == "bootstrap"
    plane.add_samples(result, s, trees.counts[:MOST_THUMBNAILS], bootstrap)
    sample = "bootstrap sample" if bootstrap else "sample"
    pointing = f"Tap or point at a tree for its {sample} and out-of-bag points."
    result.blocks["members"] = plane.gallery(
        s, "tree", shown, trees.fitted, trees.seen, s.size, pointing
    )


def _add_sizes(result: Result, s: Settings, trees: forests.Trees, by_size: Array) -> None:
    first = min(s.size, FIRST_TREES)
    misses = trees.fitted[:first] - s.data.train_labels
    members = list(zip(misses, trees.seen[:first], strict=True))
    least = plane.least_error(s.task)
    result.series.append(Series("size", "best-possible", SIZES[[0, -1]], [least, least]))
    try:
        found = forests.by_pairs(members)
    except forests.TooFewRows:
        forecast = _no_forecast(s, first)
    else:
        result.series.append(Series("size", "out-of-bag", SIZES, found.error(SIZES)))
        luck = number(forests.standard_error(members, s.size), 2)
        forecast = (
            f"Forecast for K = {s.size} from the first {first} trees: "
            f"{number(found.error(s.size))} ± {luck}."
        )
    sizes, usual = np.arange(s.size) + 1, trees.out_of_bag_errors(s.data.train_labels)
    reading = f"The test points give {number(by_size[-1])}. {forecast}"
    if (known := np.isfinite(usual)).any():
        result.series.append(Series("size", "out-of-bag-error", sizes[known], usual[known]))
        reading = f"The out-of-bag error is {number(usual[-1])}. {reading}"
    result.series += [
        Series("size", "ensemble", sizes, by_size, label="Test error"),
        plots.cursor_dot("size", s.size, by_size[-1]),
    ]
    result.frames["size"] = Frame(TREES, error_axis(s), reading, cursor=Settings.size)


def _no_forecast(s: Settings, first: int) -> str:
    if first == 1:
        return "A forecast needs at least two trees."
    if s.point_count >= 2 * forests.FEWEST_ROWS:
        remedy = "Raise c"
    elif s.test_fraction >= 0.5:
        remedy = "Add training points"
    else:
        remedy = "Add training points and raise c"
    return (
        f"No forecast: under {forests.FEWEST_ROWS} points were held out by two of the "
        f"first {first} trees. {remedy}."
    )
