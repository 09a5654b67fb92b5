"""Tables that were once read or judged wrongly, through the commands.

The right figures were computed apart from the reader, from cleaned copies of the tables.
"""

import re
import shlex

import pytest
from pytest import approx

from tests.support.commands import DATA, error_in, weights_in

OPTION = re.compile(r"^  (--.*?)  +\S", re.M)


@pytest.mark.parametrize(
    ("command", "start", "error"),
    [
        ("minus_sign.tsv", "“price” from 2 columns in 60 rows", 4.31),
        ("missing_code.csv", "“price” from 2 columns in 56 rows", 1.13),
        ("code_in_wide_column.csv --missing sensor=-200", "“level” from 2 columns", 3.59),
        ("zero_is_a_value.csv", "“price” from 2 columns in 60 rows", None),
        ("large_value_is_real.csv", "“speed” from 2 columns in 60 rows", None),
        ("target_pending.csv", "“price” from 2 columns in 45 rows", None),
        ("label_last_two.csv --target cracked", "“cracked” from 3 columns", None),
        ("total_row.csv", "“sales” from 2 columns in 60 rows", None),
        ("no_header_categories.csv --target gone", "“column 4” from 3 columns in 60 rows", None),
        ("padding_commas.csv --not-missing -200", "“load” from 2 columns in 60 rows", 0.453),
        ("padding_commas.csv --missing -200", "“load” from 2 columns in 54 rows", 0.115),
        ("merged_cells.xlsx", "“price” from 2 columns in 60 rows", approx(1, abs=0.1)),
        ("hidden_column.xlsx", "“price” from 2 columns in 60 rows", None),
        ("arff_name_column.arff", "“depth” from 1 column in 60 rows", None),
        ("arff_umlaut.arff", "“price” from 2 columns in 60 rows", None),
        ("rows_three_times.csv --model trees", "“y” from 3 columns", approx(1.1**2, abs=0.1)),
    ],
)
def test_forecasts(run, command, start, error):
    report = run("forecast", *command.split())
    assert report.startswith(f"Predicting {start}")
    assert error is None or error_in(report) == error


def test_a_total_is_no_reason_for_an_ensemble(run):
    assert "an ensemble gains nothing" in run("forecast", "total_row.csv")


def test_declared_levels_differ_by_their_case(run):
    assert "as 4 inputs of 0 or 1" in run("forecast", "arff_letter_case.arff")


def test_a_subjects_rows_are_held_out_together(run):
    flags = "repeated_subjects.csv", "--model", "trees", "--check"
    together, apart = run("forecast", *flags), run("forecast", *flags, "--group", "none")
    assert "Rows with the same “subject_id” are held out together: 20 groups." in together
    errors = [error_in(paragraph) for paragraph in together.split("\n\n")[1:]]
    assert len(errors) == 2 and min(errors) > 0.8 and error_in(apart) < 0.02


@pytest.mark.parametrize(
    ("command", "weights"),
    [
        ("features_beside_weak_models.csv", {"pred_a": 0.73, "pred_b": 0.27}),
        ("sample_weight_column.csv", {"pred_a": 0.35, "pred_b": 0.65}),
        ("interval_columns.csv", {"ETS": 0.69, "Theta": 0.31}),
        ("own_blend_column.csv", {"oof_cat": 0.51, "oof_gbm": 0.37, "oof_lin": 0.12}),
        ("zero_filled.csv --missing oof_a=0", {"oof_a": 0.76, "oof_b": 0.05, "oof_c": 0.19}),
    ],
)
def test_blends(run, command, weights):
    assert weights_in(run("blend", *command.split())) == approx(weights, abs=0.006)


@pytest.mark.parametrize(
    ("file", "flag"), [("repeated_cv", "--group"), ("time_ordered", "--order")]
)
def test_weights_that_only_look_good_are_not_advised(run, file, flag):
    assert run("blend", f"{file}.csv").endswith("so use the plain average.\n")
    assert run("blend", f"{file}.csv", flag, "none").endswith("so use them.\n")


def test_a_blend_in_time_order_is_judged_on_its_last_rows(run):
    report = run("blend", "time_ordered.csv")
    assert "On the latest 40 rows" in report and "the plain average (5.16 ±" in report


def test_series_can_count_equally(run):
    file = "series_of_unequal_scale.csv"
    assert weights_in(run("blend", file, "--weigh-by", "none"))["Theta"] > 0.95
    assert weights_in(run("blend", file, "--weigh-by", "unique_id"))["Theta"] < 0.3


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("forecast code_in_wide_column.csv", "--missing sensor=-200 | --not-missing sensor=-200"),
        ("forecast label_last_two.csv", "--target cracked | --target depth"),
        ("forecast mixed_units.csv", "--numbers mass | --ignore mass"),
        ("forecast class_codes.csv", "--task classes | --task numbers"),
        ("blend unnamed_truth.csv", "--target price | --target xgb | --target rf | --target lin"),
        ("blend zero_filled.csv", "--missing oof_a=0 | --not-missing oof_a=0"),
        ("blend series_of_unequal_scale.csv", "--weigh-by unique_id | --weigh-by none"),
    ],
)
def test_a_question_gives_no_result_and_each_of_its_options_does(run, command, options):
    asked = run(*command.split())
    assert asked.startswith("error: The table leaves 1 question open.")
    assert OPTION.findall(asked) == options.split(" | ")
    for option in OPTION.findall(asked):
        assert run(*command.split(), *shlex.split(option)).startswith("Predicting")


def test_all_questions_come_at_once_with_options_that_a_shell_takes(run, tmp_path):
    rows = [row.split(",") for row in (DATA / "code_in_wide_column.csv").read_text().split()[1:]]
    lines = [f"{a},{'warm' if k == 3 else b},{c},{k % 3 > 0}" for k, (a, b, c) in enumerate(rows)]
    (tmp_path / "t.csv").write_text("\n".join(["CO (mg),-temp,level,it's ok", *lines]))
    asked = run("forecast", tmp_path / "t.csv")
    assert asked.startswith("error: The table leaves 3 questions open.")
    firsts = [OPTION.search(question)[1] for question in asked.split("\n\n")[1:]]
    report = run("forecast", tmp_path / "t.csv", *shlex.split(" ".join(firsts)))
    assert report.startswith("Predicting “it's ok” from 3 columns in 60 rows.")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("forecast formulas_not_computed.xlsx", "Open the workbook in a spreadsheet, and save it"),
        ("blend no_truth_column.csv", "No true values were found"),
        ("blend error_column.csv", "2 to 100 columns of predictions .* not 1"),
    ],
)
def test_what_cannot_be_done_stops_with_its_cause(run, command, cause):
    assert re.match(f"(?s)error: .*{cause}", run(*command.split()))
