"""A forecast's target of classes: how it is recognised, and what is said about it."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.metrics import brier_score_loss

from components.table_import.limits import TableError
from components.table_import.samples import FOLDER
from components.table_report import analysis
from components.table_report.measure import Measure
from tests.support.commands import DATA, error_in
from tests.support.tables import answers, load, notes, text

RANDOM = np.random.default_rng(0)
A, B = RANDOM.normal(size=(2, 120)).round(3)
KIND = np.digitize(A + RANDOM.normal(size=120), [-0.6, 0.6])
WOOD = np.array(["oak", "ash", "elm"])[KIND]
DAYS = pd.date_range("2024-01-01", periods=120).strftime("%Y-%m-%d")


def left_out_outputs(X, targets, decay):
    scaled = (X - X.mean(axis=0)) / X.std(axis=0) / np.sqrt(X.shape[1])
    fits = (
        Ridge(decay).fit(np.delete(scaled, at, 0), np.delete(targets, at, 0))
        for at in range(len(X))
    )
    return np.array([fit.predict(scaled[[at]])[0] for at, fit in enumerate(fits)])


@pytest.mark.parametrize(
    ("command", "share", "convention"),
    [
        ("label_last_three.csv", 1, "summed over the 3 classes"),
        ("class_codes.csv --task classes", 1, "summed over the 3 classes"),
        ("class_codes.csv --categories class", 1, "summed over the 3 classes"),
        ("label_last_two.csv --target cracked", 0.5, "half the sum over the 2 classes"),
    ],
)
def test_the_forecast_is_the_brier_score_that_it_names(run, command, share, convention):
    file, *flags = command.split()
    table = pd.read_csv(DATA / file)
    targets = pd.get_dummies(table.iloc[:, -1]).to_numpy(float)
    misses = left_out_outputs(table.iloc[:, :-1].to_numpy(), targets, 0.5) - targets
    report = run("forecast", file, *flags, "--weight-decay", "0.5", "--test-fraction", "0")
    assert error_in(report) == approx(share * (misses**2).sum(axis=1).mean(), rel=3e-3)
    assert convention in report and not re.search("typically|the mean|squared error", report)
    shares = float(re.search(r"classes’ shares scores ([\d.]*\d)", report)[1])
    assert shares == approx(share * targets.var(axis=0).sum() * (60 / 59) ** 2, rel=3e-3)


def test_codes_and_names_of_the_same_classes_give_the_same(run):
    flags = "--task", "classes", "--check"
    named, coded = (run("forecast", f, *flags) for f in ("label_last_three.csv", "class_codes.csv"))
    assert named.split("\n\n")[1:] == coded.split("\n\n")[1:]


def test_the_check_reports_mistakes_beside_those_of_the_commonest_class(run):
    data = load((FOLDER / "penguins.csv").read_bytes())
    check = analysis.check(data, None, 0.5, 10, 0)
    truth = data.y[check.held_out].astype(int)
    commonest = np.bincount(np.delete(data.y, check.held_out).astype(int)).argmax()
    flags = "--model", "trees", "--test-fraction", "0.5", "--check"
    *_, checked = run("forecast", FOLDER / "penguins.csv", *flags).split("\n\n")
    assert error_in(checked) == approx(brier_score_loss(truth, check.predictions.clip(0, 1)), 3e-3)
    own, plain = map(float, re.findall(r"is wrong for ([\d.]+)%", checked))
    assert own == approx(100 * np.mean(check.predictions.argmax(axis=1) != truth), abs=0.6)
    assert plain == approx(100 * np.mean(truth != commonest), abs=0.05)


@pytest.mark.parametrize(
    ("target", "options", "classes"),
    [
        ({"species": WOOD}, {}, ["ash", "elm", "oak"]),
        ({"wood": WOOD}, {"task": "classes"}, ["ash", "elm", "oak"]),
        ({"sold": KIND % 2}, {}, ["0", "1"]),
        ({"label": 2 * (KIND % 2) - 1}, {}, ["−1", "1"]),
        ({"shop": KIND + 100_001}, {"task": "classes"}, ["100001", "100002", "100003"]),
        ({"sold": KIND % 2}, {"task": "numbers"}, []),
        ({"class": np.where(KIND, "yes", "no")}, {"task": "numbers"}, []),
        ({"class": KIND}, {"numbers": ["class"]}, []),
        ({"dose": 10 + 10 * (KIND % 2)}, {}, []),
        ({"dose": KIND / 2}, {}, []),
        ({"dose": [f"{k} mg" for k in KIND]}, {}, []),
        ({"star_rating": KIND}, {}, []),
        ({"visits": RANDOM.integers(0, 15, 120)}, {}, []),
    ],
)
def test_what_is_known_to_be_classes_or_amounts(target, options, classes):
    assert load(text(a=A, b=B, **target), **options).classes == classes


@pytest.mark.parametrize(
    "target", [{"cultivar": KIND + 1}, {"cover_type": RANDOM.integers(0, 40, 120)}]
)
def test_few_whole_numbers_are_a_question(target):
    assert answers(text(a=A, b=B, **target)) == ["task classes", "task numbers"]


def test_a_word_among_codes_is_not_dropped_unasked():
    content = text(a=A, b=B, grade=["other"] * 6 + [*KIND[6:]])
    assert answers(content, task="classes") == ["categories grade", "numbers grade"]
    assert load(content, task="classes", categories=["grade"]).classes == ["0", "1", "2", "other"]
    assert len(load(content, task="classes", numbers=["grade"]).y) == 114


@pytest.mark.parametrize(
    ("target", "task", "cause"),
    [
        (B, "classes", r"1\d\d different values in 120 rows.*take the values as numbers"),
        ([f"kind {k % 55}" for k in range(120)], "auto", "55 different texts.*up to 50 classes"),
        (WOOD, "numbers", "3 classes, which cannot be predicted as numbers"),
    ],
)
def test_what_cannot_be_predicted_so_names_the_cause(target, task, cause):
    with pytest.raises(TableError, match=cause):
        load(text(a=A, label=target), task=task)


@pytest.mark.parametrize("decay", [0.1, None])
def test_a_rare_class_is_named_and_judged_also_when_it_is_held_out(decay):
    content = text(a=A, b=B, label=["oka", *WOOD[1:]])
    assert notes(content)[-1].endswith("merge those that you can: “oka” (1).")
    checks = (analysis.check(load(content), decay, 0.3, 3, seed) for seed in range(30))
    check = next(check for check in checks if 0 in check.held_out)
    assert check.predictions[check.held_out == 0, 3] == approx([0], abs=1e-9)


@pytest.mark.parametrize(
    "columns",
    [
        {"leak": KIND, "label": WOOD},
        {"leak": np.array(["x", "y", "z"])[KIND], "label": WOOD},
        {"leak": [f"{w} {k % 3}" for k, w in enumerate(WOOD)], "label": WOOD},
        {"leak": B, "label": np.array(["low", "middle", "high"])[np.digitize(B, [-0.5, 0.5])]},
    ],
)
def test_an_input_that_fixes_the_classes_in_any_order_is_asked_about(columns):
    assert answers(text(a=A, **columns), group="none") == ["ignore leak", "keep leak"]


def test_an_input_that_tells_one_class_is_no_leak():
    assert load(text(a=A, acorns=1 * (KIND == 0), label=WOOD)).inputs == ["a", "acorns"]


@pytest.mark.parametrize("names", [["a", "b", "c"], ["a", "c", "b"]])
def test_groups_are_found_whatever_the_classes_are_called(names):
    tree = np.arange(120) % 60
    kinds = np.where(tree % 2, 2, np.where(tree % 4 | (np.arange(120) < 60), 0, 1))
    content = text(who=[f"tree {k}" for k in tree], a=A, label=np.array(names)[kinds])
    assert answers(content) == ["group who", "group none"]


def test_in_time_order_a_new_class_is_named_and_is_a_mistake(run, tmp_path):
    (file := tmp_path / "t.csv").write_bytes(text(day=DAYS, a=A, label=[*WOOD[:90], *["yew"] * 30]))
    report = run("forecast", file)
    assert "Only the latest rows have “yew”" in report
    assert "the Brier score on the latest rows is 1." in report and "the 4 classes" in report
    assert "is wrong for 100% of the 30 held-out rows" in report


def test_in_time_order_the_earlier_rows_need_two_classes():
    with pytest.raises(TableError, match="90 earlier rows of “label” have only one class"):
        load(text(day=DAYS, a=A, label=["ash"] * 100 + ["elm"] * 20))


@pytest.mark.parametrize(("classes", "worst"), [(2, 1), (5, 2)])
def test_the_spread_of_a_brier_score_is_that_of_sure_answers(classes, worst):
    scores = worst * RANDOM.binomial(300, 0.04, 4000) / 300
    assert Measure(classes).spread(0.04 * worst, 300) == approx(scores.std(), rel=0.05)
