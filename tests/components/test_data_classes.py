"""The view of a table of classes, without a browser."""

import base64
import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from components.table_import.samples import sample_file
from components.table_report import analysis
from components.views.data import VIEW, findings
from tests.support.channels import ask
from tests.support.tables import load, text
from theory import tabular

PENGUINS = "model=trees&sample=penguins&c=0.5&K=20"


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply["csv"].lstrip("\ufeff"))))


def test_the_download_holds_the_brier_score_as_it_is_plotted(client):
    table = pd.read_csv(io.BytesIO(sample_file("penguins")))
    expected = tabular.forecast_trees(table.iloc[:, :4], table["species"])
    rows = rows_of(ask(client, "table", link=PENGUINS, task="curves"))
    curve = [row for row in rows if (row["panel"], row["series"]) == ("error", "ensemble")]
    for column in ("y", "mean_squared_error"):
        assert [float(row[column]) for row in curve] == approx(
            expected.error(expected.fractions, 20)
        )
    assert {row["y_is"] for row in rows} == {"Brier score, summed over the 3 classes"}


@pytest.mark.parametrize("model", ["ridge", "trees"])
def test_an_upload_of_the_sample_is_drawn_as_the_sample_is(client, model):
    link, file = f"model={model}&sample=penguins", base64.b64encode(sample_file("penguins"))
    read = ask(client, "table", link=link, task="read", source={"file": file.decode()})
    own, sample = (
        ask(client, "update", view="data", link=link, intents=[], attachment=attachment)["scene"]
        for attachment in (read["attachment"], None)
    )
    words = json.dumps(own)
    assert own == sample and "Brier score for species" in words
    assert not any(word in words for word in ("RMS", "miss by", "Plain mean", "mean squared"))


def test_the_download_of_a_check_holds_the_mistakes(client):
    rows = {row["what"]: row for row in rows_of(ask(client, "table", link=PENGUINS, task="check"))}
    wrong = analysis.check(load(sample_file("penguins")), None, 0.5, 20, 0).mistakes
    assert rows.pop("Its forecast")["mistakes"] == ""
    assert {name: float(row["mistakes"]) for name, row in rows.items()} == {
        "Ensemble, held out": wrong.ensemble.value,
        "Single tree": wrong.one_student.value,
        "Tuned ridge fit": wrong.single_ridge.value,
        "Class shares": wrong.plain_mean.value,
    }


@pytest.mark.parametrize("classes", [2, 3])
def test_in_time_order_the_plot_marks_the_mistakes(classes):
    x = np.random.default_rng(0).uniform(0, classes, 200).round(3)
    labels = np.array(["ash", "elm", "oak"])[x.astype(int)]
    labels[[170, 190]] = np.where(labels[[170, 190]] == "ash", "elm", "ash")
    days = pd.date_range("2024-01-01", periods=200).strftime("%Y-%m-%d")
    data = load(text(day=days, x=x, label=labels))
    settings = VIEW.defaults.updated({VIEW.settings.model: "trees"})
    drawn = {(s.panel, s.name): s for s in findings.checked(data, settings)[0].series}
    wrong, right = drawn["error", "mistaken"], drawn["error", "data"]
    assert {21, 41} <= set(wrong.x) and len(wrong.x) < 5 and len(wrong.x) + len(right.x) == 50
    assert max(wrong.y) <= 0.5 <= min(right.y)
    assert drawn["size", "ensemble"].y[-1] == approx(len(wrong.x), abs=0.5)
