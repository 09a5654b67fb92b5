"""The traits of real tables, through the commands: each gets its right result, or a question."""

import re

import numpy as np
import pytest

import theory
from tests.support.commands import DATA, error_in, weights_in


@pytest.mark.parametrize(
    ("file", "error"),
    [
        ("label_numbered_constant.csv", 0.697),
        ("label_numbered_date.csv", 0.697),
        ("label_digit_unit.csv", 0.689),
    ],
)
def test_labels_that_start_with_a_digit_are_categories(run, file, error):
    report = run("forecast", file)
    assert "Encoded 1 column of categories as 3 inputs of 0 or 1: “kind”." in report
    assert error_in(report) == error


@pytest.mark.parametrize(
    "file",
    [
        "spaces_no_header.data",
        "spaces_r_write_table.txt",
        "spaces_then_tab.data",
        "arff_comment.arff",
    ],
)
def test_spaces_and_arff(run, file):
    report = run("forecast", file)
    assert "from 2 columns in 30 rows" in report and error_in(report) == 0.755


def test_a_nominal_attribute_is_a_category_unless_told_otherwise(run):
    report = run("forecast", "arff_nominal.arff")
    assert report.startswith("Predicting “level” from 3 columns in 30 rows.")
    assert "as 4 inputs of 0 or 1: “line”" in report
    assert "Encoded" not in run("forecast", "arff_nominal.arff", "--numbers", "line")
    assert error_in(run("forecast", "arff_nominal.arff", "--ignore", "line")) == 0.755


def test_a_fold_is_not_a_model(run):
    report = run("blend", "blend_fold.csv")
    assert weights_in(report) == {"pred_a": 0.502, "pred_b": 0.498}
    assert "The 5 folds in “fold” judge the weights." in report
    assert "average of 2 models has a mean squared error of 5.75" in report
    assert re.search("gains nothing (that can be told from chance )?over the plain average", report)


def test_the_truth_is_not_a_model(run):
    report = run("blend", "blend_truth_first.csv")
    assert report.startswith("Predicting “price”")
    assert weights_in(report) == {"oof_a": 0.333, "oof_b": 0.340, "oof_c": 0.327}


def test_the_blend_command_takes_its_flags_and_agrees_with_the_library(run):
    table = np.loadtxt(DATA / "blend_truth_first.csv", delimiter=",", skiprows=1)
    report = run("blend", "blend_truth_first.csv", "--target", "oof_a", "--ignore", "price")
    expected = theory.blend(table[:, 2:], table[:, 1]).weights.round(3)
    assert weights_in(report) == dict(zip(["oof_b", "oof_c"], expected, strict=True))
    assert "not 1" in run("blend", "blend_truth_first.csv", "--inputs", "oof_a")
    at_random = "blend", "blend_fold.csv", "--fold", "none"
    assert run(*at_random, "--seed", "1") != run(*at_random)


def test_a_far_code_is_missing(run):
    report = run("forecast", "sentinel.csv")
    assert "Read −999 as missing, since it lies far from the other values: 3 cells" in report
    assert "in 27 rows" in report and error_in(report) == 41.3
    assert "in 30 rows" in run("forecast", "sentinel.csv", "--not-missing", "-999")


@pytest.mark.parametrize("model", ["ridge", "trees"])
@pytest.mark.parametrize("seed", range(6))
def test_one_wild_row_makes_the_verdict_inconclusive(run, model, seed):
    flags = "--model", model, "--test-fraction", "0.5", "--seed", str(seed)
    report = run("forecast", "heavy_tail.csv", "--check", *flags)
    assert "The comparison is inconclusive" in report
    assert "inconclusive: row 14 makes nearly all" in report
    assert "agree" not in report and "typically" not in report


def test_the_heavy_tail_at_the_defaults(run):
    report = run("forecast", "heavy_tail.csv", "--check")
    assert "The comparison is inconclusive: row 14 makes nearly all of the error." in report


@pytest.mark.parametrize("seed", range(6))
def test_a_near_perfect_fit_beats_the_plain_mean(run, seed):
    report = run("forecast", "skewed_gain.csv", "--check", "--seed", str(seed))
    assert "The ensemble beats the plain mean" in report


def test_repeated_rows_are_held_out_together(run):
    report = run("forecast", "duplicate_rows.csv")
    assert "Rows that repeat each other are held out together: 12 groups." in report
    assert error_in(report) > 100 * error_in(
        run("forecast", "duplicate_rows.csv", "--group", "none")
    )


def test_a_leak_is_a_question(run):
    asked = run("forecast", "leak.csv")
    assert "exactly from “day_part” and “night_part”, which suggests a leak" in asked
    assert "best setting" in run("forecast", "leak.csv", "--ignore", "day_part")
    kept = run("forecast", "leak.csv", "--keep", "day_part", "night_part")
    assert "nothing to tune" in kept and "best setting" not in kept


def test_a_target_of_two_values_is_coded(run):
    report = run("forecast", "yes_no_target.csv", "--target", "failed")
    assert "Coded the target “failed” as 0 for “no” and 1 for “yes”." in report
    rows = [line.split(",") for line in (DATA / "yes_no_target.csv").read_text().split()[1:]]
    X, y = [[float(a), float(b)] for a, b, _ in rows], [float(row[2] == "Yes") for row in rows]
    assert error_in(report) == pytest.approx(theory.forecast(X, y).error(0.07, 0, 10), rel=1e-3)


def test_the_flags_for_reading(run, tmp_path, xlsx):
    rows = [[i % 3, ["None", "Some"][i % 2], i * i % 7 + 0.5] for i in range(12)]
    book = xlsx([["a", "b", "c"], *rows * 2], lambda b: [*map(b.create_sheet("Few").append, rows)])
    (tmp_path / "t.xlsx").write_bytes(book)
    flags = "--sheet few --header-row 0 --categories column_1 --not-missing none"
    report = run("forecast", tmp_path / "t.xlsx", *flags.split())
    assert report.startswith(
        "Predicting “column 3” from 2 columns in 12 rows.\n"
        "Encoded 2 columns of categories as 4 inputs of 0 or 1: “column 1” and “column 2”.\n"
    )
    assert "Filled" not in report
    assert "only one column" in run("forecast", "leak.csv", "--separator", "tab")


@pytest.mark.parametrize(
    ("file", "flags", "message"),
    [
        ("leak.csv", "--numbers flow --categories flow", "cannot be both numbers and categories"),
        ("leak.csv", "--ignore nope", "no column “nope”"),
        ("arff_comment.arff", "--model trees --weight-decay 1", "trees have none"),
        ("arff_comment.arff", "--model trees --test-fraction 2", "test_fraction must be"),
        ("sentinel.csv", "--group nope", "no column “nope”"),
        ("arff_nominal.arff", "--group line", "4 groups. That is too few"),
        ("duplicate_rows.csv", "--model trees", "Trees need 30 rows"),
    ],
)
def test_flags_that_cannot_be_followed(run, file, flags, message):
    assert re.fullmatch(f"error: .*{message}.*\n", run("forecast", file, *flags.split()))
