"""One round of the trees: what was unexplained, the tree fitted to it, the sum and the errors."""

import numpy as np

from components.charts import styles
from components.framework.point_edits import Points
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import Progress, Step
from components.text import counted, number
from components.views.boosting import trees
from components.views.boosting.course import course
from components.views.boosting.settings import Settings, rounds_axis
from components.views.boosting.trees import INPUTS, Contest
from components.views.shared import dots, plots
from theory.types import Array

RESIDUALS, ERRORS = "residuals", "errors"
WILD = 1.5  # an edited dot so far from the teacher, and 3σ too, is called wild

for _name, _hue in (("boosted", "training"), ("bagged", "ensemble")):
    styles.add(_name, styles.line(_name.title(), _hue, width=3))
    styles.add(f"{_name}-training", styles.line(f"{_name.title()}, train", _hue, "dashdot", 1.2))
styles.add("residuals", styles.points("Residuals", "text", "circle-open", 7))
styles.add("new-tree", styles.line("New tree", "members", width=3))


def without_trees(s: Settings) -> Result:
    """The dots, so that an edit shows before any tree is grown."""
    points = dots.dealt(s.noise, s.seed, s.edits).points
    return Result([dots.TEACHER, *dots.examples(points)], {dots.PANEL: _fit_frame(s, points)})


def advance(s: Settings, _: Progress | None) -> Step:
    run, m = trees.contest(s), s.rounds
    series = [
        dots.TEACHER,
        _steps(dots.PANEL, "bagged", run.bagged.outputs[m]),
        _steps(dots.PANEL, "boosted", run.boosted.outputs[m]),
        *dots.examples(run.points),
    ]
    result = Result(series, {dots.PANEL: _fit_frame(s, run.points)}, _sentence(s, run))
    _add_residuals(result, s, run)
    _add_errors(result, s, run)
    return Step(result)


def _fit_frame(s: Settings, points: Points) -> Frame:
    title = f"The sum so far, and the average of {counted(s.rounds, 'tree')}"
    return dots.frame(points, title=title if s.rounds else "Before any tree: the mean label")


def _steps(panel: str, name: str, y: Array) -> Series:
    """Only the ends of the level stretches are needed, which keeps a reply small."""
    jumps = np.diff(y) != 0
    ends = np.append(True, jumps) | np.append(jumps, True)
    return Series(panel, name, INPUTS[ends], y[ends])


def _add_residuals(result: Result, s: Settings, run: Contest) -> None:
    (x, y), m = run.points.at.T, s.rounds
    left = y - run.boosted.fitted[max(m - 1, 0)]
    across = Axis("Input", 0, 1)
    result.series += [plots.level(RESIDUALS, across, 0), Series(RESIDUALS, "residuals", x, left)]
    title = "What the mean label leaves unexplained"
    if m:
        result.series.append(_steps(RESIDUALS, "new-tree", run.corrections[m - 1]))
        title = f"Round {m}: a tree fits what is still unexplained"
    up = Axis("Residual", -1.95, 1.95, scalable=True)
    result.frames[RESIDUALS] = Frame(across, up, title=title)


def _add_errors(result: Result, s: Settings, run: Contest) -> None:
    x, m = np.arange(s.last_round + 1), s.rounds
    for name, stages in (("bagged", run.bagged), ("boosted", run.boosted)):
        result.series += [
            Series(ERRORS, f"{name}-training", x, stages.training),
            Series(
                ERRORS, f"{name}-test", x, stages.test, style=name, label=f"{name.title()}, test"
            ),
        ]
    result.series.append(plots.cursor_dot(ERRORS, m, run.boosted.test[m]))
    best = run.boosted.test.argmin()
    result.tabulated.append(Series(ERRORS, "boosted-lowest", [best], [run.boosted.test[best]]))
    result.frames[ERRORS] = Frame(
        rounds_axis(s, "trees"),
        plots.error_axis(
            0, np.ceil(10 * max(0.7, 2.5 * s.noise + 0.2)) / 10 + 0.07, plots.BOTH_ERRORS
        ),
        f"Boosting’s test error is lowest in round {best}: {number(run.boosted.test[best])}. "
        f"In round {m} its training error is {number(run.boosted.training[m])}, and "
        f"bagging’s {number(run.bagged.training[m])}.",
        cursor=Settings.rounds,
    )


def _sentence(s: Settings, run: Contest) -> str:
    m, errors = s.rounds, run.boosted.test
    boosted, bagged = number(errors[m]), number(run.bagged.test[m])
    if not m:
        return (
            f"Before any tree, both answer with the mean label, and the test error is {boosted}. "
            "Press Step to fit the first tree to what that leaves unexplained."
        )
    grown = counted(m, "stump") if s.depth == 1 else f"{counted(m, 'tree')} of depth {s.depth}"
    if boosted == bagged:
        verdict = f"boosting and bagging tie, at a test error of {boosted}"
    elif errors[m] < run.bagged.test[m]:
        verdict = f"boosting wins: its test error is {boosted}, and bagging’s {bagged}"
    else:
        verdict = f"bagging wins: its test error is {bagged}, and boosting’s {boosted}"
    return f"With {grown}, {verdict}. {_wild_dot(s, run) or course(errors, m)}"


def _wild_dot(s: Settings, run: Contest) -> str:
    """How far each ensemble follows the dot that was edited last, if that is far off."""
    for k in run.points.edited[-1:]:
        x, y = run.points.at[k]
        truth = np.sin(2 * np.pi * x)
        if abs(y - truth) > max(WILD, 3 * np.sqrt(s.noise)):
            boosted, bagged = (
                abs(y - one.fitted[s.rounds, k]) for one in (run.boosted, run.bagged)
            )
            return f"Boosting misses the wild dot by {boosted:.2f}, and bagging by {bagged:.2f}."
    return ""
