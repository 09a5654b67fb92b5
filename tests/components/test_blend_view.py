"""The view of stacking: its samples, and what it makes of a user's files."""

import base64
import csv
import io

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import theory
from components.framework.links import from_link
from components.table_import.samples import FOLDER
from components.views.blend import VIEW, samples, shrinking
from components.views.blend.settings import ROWS
from tests.support.channels import ask, finish, outcome
from tests.support.lessons import readouts
from tests.support.sample_predictions import out_of_fold


def at(link):
    return from_link(VIEW, link)[0]


def stored(name):
    return pd.read_csv(FOLDER / f"{name}_predictions.csv")


@pytest.mark.slow
@pytest.mark.parametrize("name", ROWS)
def test_the_samples_are_the_models_out_of_fold_predictions(name):
    fresh, kept = out_of_fold(name), stored(name)
    assert list(fresh) == list(kept) and len(kept) == ROWS[name]
    assert fresh.iloc[:, 0].equals(kept.iloc[:, 0])
    # Another release of scikit-learn may break a tree's ties in another way.
    fresh, kept = fresh.iloc[:, 1:], kept.iloc[:, 1:]
    assert ((fresh - kept).abs().mean() < 0.03 * kept.std()).all()


def test_a_lesson_can_quote_the_gain():
    table, values = stored("concrete").to_numpy(), readouts(VIEW, at(""))
    plain = np.mean((table[:, 1:].mean(axis=1) - table[:, 0]) ** 2)
    assert values["uniform"] == approx(plain)
    assert values["gain"] == approx(plain - values["advised"]) and values["gain-stderr"] > 0
    assert {"optimal", "best-single", "shrinkage", "shortlist"} <= values.keys()


def test_the_matrix_of_classes_holds_each_models_brier_score():
    table = stored("penguins")
    truth = pd.get_dummies(table["species"]).to_numpy()
    own = ((table.filter(like="Bayes_").to_numpy() - truth) ** 2).sum(axis=1).mean()
    result = VIEW.compute(at("sample=penguins"))
    assert result.named("matrix", "matrix").z[2, 2] == approx(own)
    assert "Brier score" in result.sentence and at("sample=penguins").rows == len(table)


def test_the_unused_rows_measure_the_weights_that_are_drawn():
    result, table = VIEW.compute(at("rows=40&seed=3")), stored("concrete").to_numpy()
    others = np.delete(table, np.array(samples.drawn("concrete", 40, 3).row_numbers) - 2, axis=0)
    advised, optimal = (
        np.mean((others[:, 1:] @ result.named("weights", name).y - others[:, 0]) ** 2)
        for name in ("weights", "unshrunk")
    )
    expected = (
        f"952 unused rows: {advised:.1f} with the advised weights, {optimal:.1f} with optimal"
    )
    assert expected in result.blocks["simulation"][0].text


@pytest.mark.slow
def test_optimal_weights_lose_with_few_rows_and_win_with_many():
    result = finish(shrinking.JOB, at(""))[0].result
    advised, optimal, equal = (result.named("shrinking", name).y for name in shrinking.CURVES)
    assert optimal[0] > max(equal[0], advised[0])
    assert optimal[-1] == approx(advised[-1], rel=0.01) and advised[-1] < 0.95 * equal[-1]


def as_file(name, **columns):
    text = pd.DataFrame(columns).to_csv(index=False)
    return {"filename": name, "file": base64.b64encode(text.encode()).decode()}


def blended(client, source, task="read", **more):
    return ask(client, "table", link="", holds="blend", task=task, source=source, **more)


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply["csv"].lstrip("\ufeff"))))


Y, *MISSES = np.random.default_rng(0).normal(size=(3, 60))
A, B = Y + 0.3 * MISSES[0], Y + 0.6 * MISSES[1]
WIDE = as_file("oof.csv", y_true=Y, pred_a=A, pred_b=B)


def test_the_weights_of_a_file_are_the_librarys(client):
    rows, expected = rows_of(blended(client, WIDE)), theory.blend(np.c_[A, B], Y)
    assert [float(row["weight"]) for row in rows] == approx(expected.weights)
    assert [float(row["advised_weight"]) for row in rows] == approx(expected.advised_weights)


def test_new_rows_get_the_advised_weights_or_their_own_refusal(client):
    new = as_file("new.csv", id=["p", "q"], pred_b=[0.5, 2.5], pred_a=[1.5, 0.5])
    rows = rows_of(blended(client, WIDE, "apply", new_rows=new))
    expected = theory.blend(np.c_[A, B], Y).advised_weights @ [[1.5, 0.5], [0.5, 2.5]]
    assert {row["id"]: float(row["y_true"]) for row in rows} == approx(
        dict(zip("pq", expected, strict=True))
    )
    lacking = as_file("new.csv", id=["p", "q"], pred_a=[1.5, 0.5])
    assert "pred_b" in blended(client, WIDE, "apply", new_rows=lacking)["refusal"]


def test_a_voters_own_score_is_its_share_of_mistakes(client):
    rng, names = np.random.default_rng(0), np.array(["cat", "dog", "eel"])
    y = np.arange(90) % 3
    votes = {f"pred_{k}": names[(y + (rng.random(90) < 0.2)) % 3] for k in "abc"}
    scene = blended(client, as_file("votes.csv", y_true=names[y], **votes))["scene"]
    assert "plain vote" in scene["sentence"]
    wrong = np.mean(votes["pred_a"] != names[y])
    assert scene["blocks"]["models"][0]["rows"][0][-1] == f"{100 * wrong:.3g}%"


def test_a_blend_needs_a_file(client):
    assert "no file" in outcome(client, "table", link="", holds="blend", task="read")["error"]
