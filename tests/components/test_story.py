"""The story of /start and the cloud of students: its words, its numbers and its distances."""

import numpy as np
import pytest
from pytest import approx
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

import theory
from components.charts.scenes import view_scene
from components.framework.editing import Editor
from components.framework.intents import Run, Set
from components.framework.links import from_link
from components.text import number
from components.views.catalog import VIEWS
from components.views.start.settings import LAST_STEP
from components.views.start.story import STEPS
from components.views.validation import check_result
from theory.simulation import curve_fits, line_fits

START = VIEWS["start"]


def after(*intents, link=""):
    editor = Editor(START, from_link(START, link)[0])
    for intent in intents:
        editor.apply(intent)
    assert not editor.messages
    return editor.settings


def step(title):
    number = next(n for n, one in enumerate(STEPS, 1) if one.title.startswith(title))
    return after(Run(f"story-{number}"))


def points(result, panel, name):
    one = result.named(panel, name)
    return np.column_stack([one.x, one.y])


def errors_of(result):
    truth = result.named("fit", "truth").y
    fits = np.array([one.y for one in result.series if one.name == "fits"])
    return np.mean((fits - truth) ** 2), np.mean((fits.mean(axis=0) - truth) ** 2)


@pytest.mark.parametrize("number", range(1, LAST_STEP + 1))
@pytest.mark.parametrize(
    "link", ["", "K=1&c=0&lambda=0&sigma2=0", "K=50&c=0.9&lambda=100&sigma2=100&learner=trees"]
)
def test_every_step_draws_at_any_setting(number, link):
    result = START.compute(from_link(START, f"story={number}&{link}")[0])
    check_result(START, result)
    assert not any(np.isnan(one.y).any() for one in result.series)
    assert result.sentence and "nan" not in result.sentence


def test_the_first_step_is_the_picture_that_a_bare_link_has_always_drawn():
    told, plain = START.compute(step("Many")), START.compute(START.defaults)
    assert [one.name for one in told.series] == [one.name for one in plain.series]
    assert all(np.array_equal(a.y, b.y) for a, b in zip(told.series, plain.series, strict=True))


def test_next_walks_every_step_and_stops():
    assert len(STEPS) == LAST_STEP
    assert [after(*[Run("next")] * n).story for n in (1, 2, 12, 14)] == [1, 2, 12, 12]
    assert after(Run("story-2"), Run("back"), Run("back")).story == 1


def test_skipping_keeps_what_the_reader_set_and_not_what_a_step_did():
    hiding = f"story-{step('Hiding').story}"
    assert after(Run(hiding), Run("skip")) == START.defaults
    assert after(Run(hiding), Set("c", "0.3"), Run("skip")).test_fraction == 0.3


def test_the_steps_show_what_their_words_say():
    s = step("Hiding")
    alone, together = errors_of(START.compute(s))
    assert alone == approx(together)
    worse, better = errors_of(START.compute(after(Set("c", "0.5"), link=f"story={s.story}")))
    assert better < together < worse

    cautious = START.compute(s := step("When does averaging"))
    alone, together = errors_of(cautious)
    with_all = errors_of(START.compute(after(link=f"c=0&lambda={s.weight_decay}")))[1]
    assert with_all < together and together > 0.9 * alone
    assert f"does better, with {number(with_all)}" in cautious.sentence


def test_the_curves_are_scikit_learns_kernel_ridge():
    data = curve_fits.draw_noisy_curve(0.2, 3, 4)
    for fit, seen in zip(data.fits(12, 0.05), data.seen(12), strict=True):
        model = KernelRidge(0.05, kernel="rbf", gamma=0.5 / 0.04**2)
        model.fit(data.x[seen, None], data.y[seen])
        assert fit == approx(model.predict(curve_fits.GRID[:, None]), abs=1e-6)


def test_a_point_is_a_ridge_line_and_its_squared_distance_is_that_lines_error():
    data = line_fits.draw_noisy_line(0.2, 4, 1)
    x = np.interp(np.arange(0.5, 4000), [0, 4000], line_fits.ENDS)
    for fit, seen in zip(data.fits(3, 0.3), data.order[:, :3], strict=True):
        inputs = np.column_stack([np.ones(3), data.x[seen]])
        assert fit == approx(Ridge(0.3, fit_intercept=False).fit(inputs, data.y[seen]).coef_)
        miss = line_fits.outputs(fit, x) - line_fits.outputs(line_fits.TEACHER, x)
        assert np.mean(miss**2) == approx(np.sum((fit - line_fits.TEACHER) ** 2), rel=1e-5)


def squared_sides(result, panel):
    names = "cloud-ensemble", "cloud-members", "cloud-ambiguity"
    return [np.sum(np.diff(points(result, panel, name), axis=0) ** 2) for name in names]


def squared_distances(result, panel):
    students, teacher = (points(result, panel, f"cloud-{who}") for who in ("students", "teacher"))
    centre = students.mean(axis=0, keepdims=True)
    pairs = (centre, teacher), (students, teacher), (students, centre)
    return [np.mean(np.sum((a - b) ** 2, axis=1)) for a, b in pairs]


def test_the_triangle_has_the_clouds_distances():
    result = START.compute(step("Errors are"))
    assert squared_sides(result, "fit") == approx(squared_distances(result, "fit"))
    assert all(number(side) in result.sentence for side in squared_sides(result, "fit"))


@pytest.mark.parametrize("size", [1, 2, 10, 1000, np.inf])
@pytest.mark.parametrize("decay", [0.001, 0.3])
def test_the_cloud_beside_figure_1_has_the_exact_distances_and_stays_in_frame(size, decay):
    view = VIEWS["large-ensemble"]
    result = view.compute(from_link(view, f"K={size}&lambda={decay}&c=0.3&alpha=1.4")[0])
    e = theory.Ensemble(1.4, 0.2, decay, 0, 0.3, size=size)
    error, mean_error = (theory.generalization_error(one) for one in (e, e.replace(size=1)))
    expected = approx([error, mean_error, mean_error - error], abs=1e-9)
    assert squared_sides(result, "cloud") == expected == squared_distances(result, "cloud")
    frame, (x, y) = result.frames["cloud"], points(result, "cloud", "cloud-students").T
    assert frame.x.low < x.min() <= x.max() < frame.x.high and abs(y).max() < frame.y.high


@pytest.mark.parametrize("learner", ["curves", "trees"])
@pytest.mark.parametrize("edit", ["move14_0.45_1.9", "remove20", "add1_0.8_2", "add1_0_2,add2_0_1"])
def test_only_the_students_who_see_an_edited_dot_move(learner, edit):
    def fits(edits):
        result = START.compute(after(link=f"learner={learner}&edits={edits}"))
        return result, np.array([one.y for one in result.series if one.name == "fits"])

    (plain, before), (edited, now) = fits(""), fits(edit)
    moved = np.abs(now - before).max(axis=1) > 1e-6
    shown, dots = {"m": (edited, {13}), "r": (plain, {19}), "a": (edited, {30, 31})}[edit[0]]
    saw = [bool(dots & {*np.flatnonzero(row)}) for row in shown.frames["fit"].spotlight.counts]
    assert moved.tolist() == saw and 0 < sum(saw) < len(saw)
    swing, shift = np.abs(now - before).max(), np.abs((now - before).mean(axis=0)).max()
    said = edited.blocks["simulation"][0].text
    assert shift < swing and f"up to {number(swing)}, the average by {number(shift)}" in said


@pytest.mark.parametrize("learner", ["curves", "trees"])
def test_a_student_left_with_no_dot_answers_zero(learner):
    edits = ",".join(f"remove{n}" for n in range(1, 26))
    result = START.compute(after(link=f"learner={learner}&c=0.9&edits={edits}"))
    fits = [one.y for one in result.series if one.name == "fits"]
    seen = [np.flatnonzero(row).tolist() for row in result.frames["fit"].spotlight.counts]
    assert [] in seen and [not np.any(fit) for fit in fits] == [not dots for dots in seen]


def test_the_last_step_is_figure_1():
    told, view = START.compute(step("From two")), VIEWS["large-ensemble"]
    figure = view.compute(view.defaults)
    for name in ("ensemble", "members"):
        ours, theirs = told.named("fit", name), figure.named("error", name)
        assert ours.y[::10] == approx(np.interp(ours.x[::10], theirs.x, theirs.y), rel=1e-4)


@pytest.mark.parametrize("query", ["c=0", "K=1"])
def test_a_lone_curve_is_named_as_a_student_and_not_as_an_average(query):
    view = VIEWS["start"]
    drawn = view_scene(view, from_link(view, query)[0]).figures["fit"].data
    named = {one["name"] for one in drawn if one.get("showlegend", True)}
    assert named == {"Teacher", "Student", "Examples"}
