"""/bias-variance: its fits against scikit-learn's, and its words against its plots."""

import re
from decimal import Decimal

import numpy as np
import pytest
from pytest import approx
from sklearn.kernel_ridge import KernelRidge
from sklearn.tree import DecisionTreeRegressor

from components.framework.links import from_link
from components.offline.sweep import Sweep
from components.views.catalog import VIEWS
from tests.support.lessons import readouts
from tests.support.settings import random_settings
from theory.simulation.curve_fits import GRID, TRUTH
from theory.simulation.repeated_fits import draw_data_set, fits_of, students_of

VIEW = VIEWS["bias-variance"]
PARTS = ("bias", "variance", "error")


def settings(link=""):
    found, messages = from_link(VIEW, link)
    assert not messages
    return found


def at_cursor(result, s, prefix=""):
    return [result.named("parts", prefix + name).y[s.flexibility - 1] for name in PARTS]


@pytest.mark.parametrize("flexibility", [2, 3, 7, 13, 20])
@pytest.mark.parametrize("learner", ["curves", "trees"])
def test_each_student_is_scikit_learns_on_its_bootstrap_sample(learner, flexibility):
    data = draw_data_set(0.3, 5, 2)
    model = DecisionTreeRegressor(max_leaf_nodes=flexibility)
    if learner == "curves":
        model = KernelRidge(alpha=100 / 10 ** (flexibility / 4), kernel="rbf", gamma=312.5)
    single, *students = (
        model.fit(data.x[:, None], data.y, sample_weight=counts).predict(GRID[:, None])
        for counts in (None, *data.counts)
    )
    ours = students_of(learner, 0.3, 5, 2)[:, flexibility - 1]
    assert ours == approx(np.array(students), abs=1e-8)
    both = np.array([single, np.mean(students, axis=0)])
    assert fits_of(learner, 0.3, 5, 2)[:, flexibility - 1] == approx(both, abs=1e-8)


@pytest.mark.parametrize(
    "link",
    [
        "",
        "bagging=on&sets=3&seed=4294967295&sigma2=0",
        "learner=trees&sigma2=1.5&seed=7",
        "learner=trees&bagging=on&sets=3&flexibility=5",
        "learner=trees&bagging=on&sets=3&flexibility=1",
        "learner=trees&sigma2=0&flexibility=9",
    ],
)
def test_the_scikit_learn_code_prints_what_lessons_read(link, capsys):
    s = settings(link)
    exec(VIEW.compute(s).blocks["code"][0].text, {})
    printed = [float(line.split(":")[1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == approx([readouts(VIEW, s)[name] for name in PARTS], rel=1e-7)


@pytest.mark.parametrize("link", ["learner=trees", "learner=trees&bagging=on&flexibility=4"])
def test_the_second_plot_measures_the_fits_that_are_drawn(link):
    result = VIEW.compute(s := settings(link))
    fits = np.array([one.y for one in result.series if one.name == "fits"])
    truth, mean = (result.named("fit", name).y for name in ("truth", "mean-fit"))
    gaps = mean - truth, fits - mean, fits - truth
    assert at_cursor(result, s) == approx([np.mean(gap**2) for gap in gaps])


@pytest.mark.parametrize("learner", ["curves", "trees"])
def test_bagging_lowers_the_variance_of_flexible_fits_and_keeps_the_old_curves(learner):
    result = VIEW.compute(s := settings(f"learner={learner}&bagging=on"))
    before, after = at_cursor(result, s, "unbagged-"), at_cursor(result, s)
    assert after[1] < 0.6 * before[1] and after[0] == approx(before[0], abs=0.005)
    assert before == at_cursor(VIEW.compute(settings(f"learner={learner}")), s)


@pytest.mark.parametrize(
    "link", ["", "bagging=on", "learner=trees", "sets=2&flexibility=20", "sets=3", "flexibility=4"]
)
def test_a_bias_that_more_data_sets_would_remove_is_called_variance(link):
    s = settings(link)
    many = [fits_of(s.learner, s.noise, 1 + k // 50, k % 50)[int(s.bagging)] for k in range(100)]
    settled = np.mean((np.mean(many, axis=0)[s.flexibility - 1] - TRUTH) ** 2)
    result = VIEW.compute(s)
    assert ("really variance" in result.sentence) == (settled < 0.8 * at_cursor(result, s)[0])


def test_new_data_adds_one_fit_and_keeps_the_others():
    def fits(s):
        return [one.y.tolist() for one in VIEW.compute(s).series if one.name == "fits"]

    def pressed(s):
        return s.updated(VIEW.commands["new"](s))

    assert fits(pressed(settings()))[:-1] == fits(settings())
    again = pressed(settings("sets=50&seed=4294967295"))
    assert (again.sets, again.seed) == (1, 0)


@pytest.mark.slow
def test_the_words_are_true_and_the_parts_add_up_at_any_setting():
    rng, verbs = np.random.default_rng(1), set()
    for _ in range(200):
        switches = {"bagging": rng.random() < 0.6, "inside": rng.random() < 0.25, "seed": 0}
        s = random_settings(VIEW, rng, 0.2).updated({VIEW.own[k]: v for k, v in switches.items()})
        result = VIEW.compute(s)
        bias, variance, error = now = at_cursor(result, s)
        shown = [text for _, text in result.blocks["readouts"][0].rows]
        assert Decimal(shown[0]) + Decimal(shown[1]) == Decimal(shown[2])
        assert [*map(float, shown)] == approx(now, abs=0.01 * error)
        errors, said = result.named("parts", "error").y, result.sentence
        assert f"least at flexibility {errors.argmin() + 1}:" in result.frames["parts"].reading
        if s.bagging and s.inside and s.student:
            drawn = draw_data_set(0, 0, s.sets - 1).samples[s.student - 1].tolist()
            times = [drawn.count(dot) for dot in range(30)]
            counted = [sum(n > 1 for n in times), times.count(1), times.count(0)]
            assert [*map(int, re.findall(r"\d+", said))] == [s.student, *counted]
        elif s.bagging and s.inside:
            missed = [30 - len({*row}) for row in draw_data_set(0, 0, s.sets - 1).samples]
            assert f"{np.mean(missed) / 30:.0%} of the dots are left out" in said
        elif s.sets == 1:
            assert variance == 0 and f"{shown[2]}, counts as bias²" in said
        elif s.bagging:
            before = at_cursor(result, s, "unbagged-")
            for name, old, new, text in zip(PARTS, before, now, shown, strict=True):
                if name == "bias" and "far less" in said:
                    assert f"and is {text}." in said and 2 * abs(new - old) < before[1] - variance
                    continue
                verb = re.search(rf"(\w+) the {name}²? (from \S+ to|at) {text}", said)[1]
                verbs.add(verb)
                if abs(new - old) > 0.02 * max(error, before[2]):
                    assert verb == ("lowers" if new < old else "raises")
                assert verb == "leaves" or (verb == "lowers") == (new < old)
        else:
            assert f"is {shown[2]}: bias² {shown[0]} + variance {shown[1]}." in said
            assert "is variance" not in said or variance > bias
            assert "is bias" not in said or bias > variance
            assert "Neither" not in said or 0.48 < bias / variance < 2.08
    assert verbs == {"lowers", "raises", "leaves"}


def test_a_file_counts_the_trees_that_another_noise_fits_again():
    def cost(link, slider):
        sweep = Sweep(VIEW, settings(link), [VIEW.own[slider]])
        sweep.resize(10)
        return sweep.seconds()

    assert cost("learner=trees", "sigma2") > 5 * cost("learner=trees", "flexibility")
    assert cost("", "sigma2") == approx(cost("", "flexibility"))
