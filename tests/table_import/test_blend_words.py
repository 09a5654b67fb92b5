"""What is said about a blend, and what is advised."""

import numpy as np
import pytest

from components.table_import.predictions import prepare_blend
from components.table_import.preparation import Prepared
from components.table_import.questions import Report, TableOptions
from components.table_import.reading import read_table
from components.table_report.blend_words import describe_blend, headline
from components.table_report.blended import blended_csv
from theory.tabular import Estimate, blend

TRUTH, *ERRORS = np.random.default_rng(0).normal(size=(4, 400))


def said(X, y, found=None):
    return describe_blend(found or blend(X, y), Prepared(X, y, "y", list("abc"[: X.shape[1]])))


def noisy(*noise):
    return TRUTH[:, None] + np.transpose(ERRORS) * noise


def test_it_names_the_best_model():
    assert "best single model is “b”" in said(noisy(3, 0.1, 3), TRUTH)[1]


@pytest.mark.parametrize(
    ("noise", "advice"),
    [
        ([1, 1, 1], "so use the plain average"),
        ([0.1, 9, 9], "“a” alone does about as well"),
        ([1, 1, 9], "so use them"),
    ],
)
def test_it_ends_in_what_to_use(noise, advice):
    assert advice in said(noisy(*noise), TRUTH)[-1]


def test_weights_that_lose_to_one_model_are_not_advised():
    found = blend(X := noisy(1, 1, 9), TRUTH)
    found.advised_over_best_single = Estimate(-3, 1)
    assert said(X, TRUTH, found)[-1].endswith(f"so use “{'abc'[found.best_model]}” alone.")


def test_a_useless_model_is_left_off_the_shortlist():
    [few] = [line for line in said(noisy(1, 1, 9), TRUTH) if "95%" in line]
    assert "only 2 of the 3 models" in few and "“c”" not in few


@pytest.mark.parametrize(
    ("shrinkage", "words"),
    [(0, "are the optimal ones"), (0.001, "under 1%"), (0.4, "shrunk 40%"), (1, "are equal")],
)
def test_it_says_how_far_the_weights_were_shrunk(shrinkage, words):
    found = blend(X := noisy(1, 1, 9), TRUTH)
    found.shrinkage = shrinkage
    assert words in said(X, TRUTH, found)[2]


def test_it_says_which_brier_score_it_gives():
    second, y = 1 / (1 + np.exp(-noisy(1, 1, 4))), (TRUTH > 0).astype(int)
    half = np.mean((second.mean(axis=1) - y) ** 2)
    one, both = (" ".join(said(X, y)) for X in (second, np.stack([1 - second, second], -1)))
    assert f"Brier score of {half:#.3g}" in one and "half of the sum" in one
    assert f"Brier score of {2 * half:#.3g}" in both and "summed over the 2 classes" in both
    assert "log loss" in one and "at least 1e-15" in one and "mistake rate" in one


def test_a_vote_is_judged_by_its_mistakes():
    votes, y = (noisy(1, 1, 1) > 0).astype(int), (TRUTH > 0).astype(int)
    wrong = np.mean((votes.sum(axis=1) > 1) != y)
    assert f"the plain vote {100 * wrong:.3g}%" in headline(blend(votes, y))
    words = said(votes, y)
    assert "average" not in " ".join(words) and words[-1].endswith("use the plain vote.")


@pytest.mark.parametrize(
    ("over_uniform", "over_best", "ending", "weights"),
    [
        (-5, 5, "use the plain average.", [1 / 3] * 3),
        (-5, -9, "use “b” alone.", [0, 1, 0]),
        (1, 5, "use the plain average.", [1 / 3] * 3),
        (5, 1, "does about as well.", None),
        (5, 5, "use them.", None),
    ],
)
def test_new_rows_get_what_the_verdict_says(over_uniform, over_best, ending, weights):
    X = noisy(0.3, 0.2, 0.6)
    rows = "\n".join(",".join(map(str, row)) for row in np.c_[TRUTH, X].tolist())
    tables = [("t", read_table(f"y,a,b,c\n{rows}".encode(), TableOptions(), Report()))]
    data, found = prepare_blend(tables), blend(X, TRUTH)
    found.advised_over_uniform = Estimate(over_uniform, 1)
    found.advised_over_best_single = Estimate(over_best, 1)
    assert describe_blend(found, data)[-1].endswith(ending)
    written = np.array(blended_csv(data, found, tables).split()[1:], float)
    assert written == pytest.approx(X @ (weights or found.advised_weights))


def test_other_weights_decide_a_vote_and_must_fit():
    found = blend((noisy(1, 1, 1) > 0).astype(int), (TRUTH > 0).astype(int))
    assert found.predict([[0, 0, 1]], [1, 1, 3]).tolist() == [1]
    for weights in ([1, 1], [0, 0, 0], [1, 1, -1]):
        with pytest.raises(ValueError, match="weights"):
            found.predict([[0, 0, 1]], weights)
