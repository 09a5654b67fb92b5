"""The summary's verdicts, the command, and downloads."""

import argparse
import csv
import io
import math
from dataclasses import replace

import numpy as np
import pytest

from components.cli import tables
from components.table_report.analysis import Summary
from components.table_report.download import csv_text
from components.table_report.summary import (
    describe_check,
    describe_forecast,
    describe_trees,
)
from theory.tabular import Estimate, TreeForecast, check, forecast

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(60, 49))
Y = X.sum(axis=1) / 7 + 0.4 * RANDOM.normal(size=60)


def test_the_summary_says_whether_an_ensemble_gains():
    made = forecast(X, Y)
    overfit = describe_forecast(Summary("fat", made), 1e-4, 0.5, math.inf)
    error, alone = made.error(1e-4, 0.5, math.inf), made.error(1e-4, 0, 1)
    assert f"is {error:.3g}: predictions of “fat” typically miss by {error**0.5:.3g}." in overfit[0]
    assert overfit[1].startswith(f"That squared error is {1 - error / alone:.0%} below one student")
    assert "best to hold out" in overfit[2]
    underfit = describe_forecast(Summary("fat", made), 10, 0.5, 10)
    assert "gains nothing" in underfit[1]
    assert "does not help" in underfit[2]
    assert "next to nothing" not in underfit[-1]


def test_the_summary_names_divergence_and_useless_inputs():
    assert "diverges" in describe_forecast(Summary("y", forecast(X, Y)), 0, 1 / 6, 10)[0]
    unrelated = forecast(np.tile([[0], [1]], (30, 1)), np.repeat(np.arange(30), 2))
    assert "next to nothing" in describe_forecast(Summary("y", unrelated), 1, 0, 1)[-1]


@pytest.mark.parametrize(
    ("gain", "verdict"),
    [
        (Estimate(3, 1), "beats a single tuned ridge fit"),
        (Estimate(1, 1), "gains nothing that can be told from chance"),
        (Estimate(-3, 1), "it is worse by 3 ± 1."),
        (Estimate(0, 0), "their errors are the same"),
    ],
)
def test_the_check_gives_a_verdict_on_the_gain(gain, verdict):
    result = replace(check(X, Y, 0.1, 0.3, 3), gain_over_single_ridge=gain)
    assert verdict in describe_check(result)[-2]


def test_the_check_says_what_was_trained_and_when_it_disagrees():
    result = check(X, Y, 0.1, 0.3, math.inf)
    text = " ".join(describe_check(result))
    assert "Trained 200 students" in text
    assert "stands in for infinitely many" in text
    assert "disagree" not in text
    assert "disagree" in " ".join(describe_check(replace(result, forecast=Estimate(99, 0.1))))


@pytest.fixture
def run(tmp_path, capsys):
    path = tmp_path / "table.csv"
    names = [*(f"x{i}" for i in range(49)), "\x1b[2Jfat\u202e\x07"]
    np.savetxt(
        path, np.c_[X, Y], delimiter=",", header=",".join(names), comments="", encoding="utf8"
    )

    def run(*options, file=path):
        parser = argparse.ArgumentParser()
        tables.add_forecast_arguments(parser)
        return tables.run(parser.parse_args([str(file), *options])), *capsys.readouterr()

    return run


def test_the_command_prints_the_summary_without_control_characters(run):
    status, out, err = run("--weight-decay", "0.01", "--test-fraction", "0.3", "--check")
    assert (status, err) == (0, "")
    assert "\n".join(describe_forecast(Summary("[2Jfat", forecast(X, Y)), 0.01, 0.3, 10)) in out
    assert "\n".join(describe_check(check(X, Y, 0.01, 0.3, 10))) in out
    assert out.replace("\n", "").isprintable()


def test_the_command_takes_a_target_and_inputs(run):
    _, out, _ = run("--target", "X3", "--inputs", "x1", "x2", "--size", "inf")
    assert out.startswith("Predicting “x3” from 2 columns in 60 rows.")


@pytest.mark.parametrize(
    ("options", "file", "message"),
    [
        (["--target", "\x1b[31mnope"], "table.csv", "There is no column"),
        (["--size", "0"], "table.csv", "size must be"),
        (["--test-fraction", "nan"], "table.csv", "test_fraction must be"),
        ([], "absent.csv", "Cannot read"),
        ([], ".", "Cannot read"),
    ],
)
def test_the_command_fails_in_one_line(run, tmp_path, options, file, message):
    status, out, err = run(*options, file=tmp_path / file)
    assert (status, out) == (1, "")
    assert err.startswith(f"error: {message}")
    assert err.removesuffix("\n").isprintable()


def test_the_command_survives_a_terminal_without_greek(run, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert run()[0] == 0
    assert b"lambda = " in terminal.buffer.getvalue()


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1", "a;=1", 'a",=1', "a\n=1"]
)
@pytest.mark.parametrize("separator", ",;")
def test_names_stay_text_in_a_download(name, separator):
    text = csv_text([name, "weight"], [[name, 0.5]]).removeprefix("\ufeff")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)


def test_a_download_keeps_ordinary_names_and_exact_numbers():
    text = csv_text(["model", "weight"], [["k-NN, größer", np.float64(-1 / 3)]])
    assert text == f'\ufeff"model","weight"\r\n"k-NN, größer",{-1 / 3}\r\n'


@pytest.mark.parametrize(
    ("limit", "rows", "words"),
    [
        (0.2, 60, "An ensemble would help"),
        (0.42, 60, "Many trees and a tuned ridge fit are too close to call"),
        (0.8, 60, "a tuned ridge fit beats any number of trees"),
        (0.8, 40, "the trees used a random 40 of the 60 rows"),
    ],
)
def test_the_summary_of_trees(limit, rows, words):
    trees = TreeForecast(rows, (0.1, 0.5), (2, 3), (1, limit))
    table = Summary("y", forecast(X, Y), trees=trees)
    sentences = describe_trees(table, 0.5, math.inf)
    assert sentences[1].startswith(f"That is {1 - limit / 2:.0%} below the best single tree (2)")
    assert "best to hold out c = 0.5" in sentences[2] and words in " ".join(sentences)
    assert "too few rows for a forecast" in describe_trees(table, 0, 9)[0]


def test_errors_far_apart_never_agree():
    vague = replace(check(X, Y, 0.1, 0.3, 3), ensemble=Estimate(1, 0.1), forecast=Estimate(23, 20))
    assert not vague.disagrees and "inconclusive: one is over twice" in describe_check(vague)[2]
