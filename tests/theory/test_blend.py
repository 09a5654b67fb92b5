"""Blends of classes, advised weights and folds, against scikit-learn's scores and plain loops."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn import metrics

import theory

NAMES = np.array(["ash", "elm", "oak"])


def classifiers(rows=300, classes=3, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=rows)
    noise = rng.normal(size=(rows, 4, classes)) * np.array([1, 1.2, 1.5, 3])[:, None]
    return softmax(1.5 * np.eye(classes)[y, None] + noise, axis=-1), y


def regressors(rng, rows, spread):
    """Their error matrix is 1 + diag(spread²)."""
    y = rng.normal(size=rows)
    own = rng.normal(size=(rows, len(spread))) * spread
    return (y + rng.normal(size=rows))[:, None] + own, y


@pytest.mark.parametrize("weighed", [False, True])
def test_the_scores_of_probabilities_are_scikit_learns(weighed):
    p, y = classifiers()
    w = np.arange(300) % 4 if weighed else None
    found, plain = theory.blend(p, y, sample_weight=w), p.mean(axis=1)
    own = [metrics.brier_score_loss(y, p[:, k], sample_weight=w) for k in range(4)]
    assert found.kind == "probabilities" and found.error_matrix.diagonal() == approx(own)
    assert found.uniform.value == approx(metrics.brier_score_loss(y, plain, sample_weight=w))
    assert found.log_loss.uniform.value == approx(metrics.log_loss(y, plain, sample_weight=w))
    wrong = metrics.zero_one_loss(y, plain.argmax(axis=1), sample_weight=w)
    assert found.mistakes.uniform.value == approx(wrong)
    assert found.predict(p) == approx(np.average(p, 1, found.advised_weights))


@pytest.mark.parametrize("labels", [NAMES, np.array([1, 3, 7]), NAMES.astype(object)])
def test_labels_stand_in_sorted_order(labels):
    p, y = classifiers()
    for given in (labels[y], labels[y].tolist(), pd.Series(labels[y], dtype="category")):
        found = theory.blend(p, given)
        assert found.classes.tolist() == labels.tolist()
        assert found.advised_weights == approx(theory.blend(p, y).advised_weights)


@pytest.mark.parametrize("labels", [[0, 1], [1, 2], [-1, 1], ["no", "yes"], [False, True]])
def test_one_column_of_two_classes_has_half_the_brier_score(labels):
    p, y = classifiers(classes=2)
    both, one = theory.blend(p, y), theory.blend(p[..., 1], np.array(labels)[y])
    assert one.error_matrix == approx(both.error_matrix / 2)
    assert one.uniform.value == approx(metrics.brier_score_loss(y, p[..., 1].mean(axis=1)))
    assert one.log_loss.advised.value == approx(both.log_loss.advised.value)
    assert one.mistakes.advised.value == approx(both.mistakes.advised.value)


@pytest.mark.parametrize("labels", [NAMES, np.array([1, 3, 70]), np.array([2, 0, 1])])
def test_predicted_labels_are_votes_whatever_their_codes(labels):
    p, y = classifiers()
    answers = p.argmax(axis=-1)
    found = theory.blend(labels[answers], labels[y])
    votes = np.eye(3)[answers].sum(axis=1)
    tied = votes == votes.max(axis=1, keepdims=True)
    assert (found.kind, found.log_loss) == ("labels", None)
    assert found.mistakes.uniform.value == approx(1 - np.mean(tied[range(300), y] / tied.sum(1)))
    assert found.weights == approx(theory.blend(np.eye(3)[answers], y).weights)
    shares = np.average(np.eye(3)[answers], 1, found.advised_weights)
    assert found.predict(labels[answers]).tolist() == labels[shares.argmax(axis=1)].tolist()


def test_whole_amounts_can_be_declared_as_numbers():
    p, y = classifiers()
    found = theory.blend(p.argmax(axis=-1), y, task="numbers")
    assert (found.kind, found.mistakes) == ("numbers", None)
    assert found.uniform.value == approx(np.mean((p.argmax(axis=-1).mean(axis=1) - y) ** 2))


def test_a_sure_mistake_has_the_stated_floor():
    y = np.arange(10) % 2
    p = np.repeat(np.eye(2)[1 - y, None], 2, axis=1)
    assert theory.blend(p, y, groups=range(10)).log_loss.uniform.value == approx(-np.log(1e-15))


def test_masked_rows_of_named_classes_are_left_out():
    p, y = classifiers()
    names = np.ma.masked_equal(np.where(np.arange(300) < 5, "???", NAMES[y]), "???")
    assert theory.blend(p, names).error_matrix == approx(theory.blend(p[5:], y[5:]).error_matrix)


P, Y = classifiers()


@pytest.mark.parametrize(
    ("predictions", "y", "options", "cause"),
    [
        (P[..., 0], NAMES[Y], {}, "y has 3 classes, so predictions must be labels"),
        (P[..., 0], Y, {"task": "classes"}, "y has 3 classes, so predictions must be labels"),
        (P, NAMES[Y % 2], {}, "y has 2 classes, but predictions has 3"),
        (np.log(P), Y, {}, r"from 0 to 1, but predictions\[0, 0, 0\]"),
        (P / 2, Y, {}, r"predictions\[0, 0\] add up to 0.5"),
        (P.swapaxes(1, 2), Y, {}, "add up to 1 over the classes, on the last axis"),
        (np.char.upper(NAMES[P.argmax(-1)]), NAMES[Y], {}, "such as 'ash', not 'ASH'"),
        (P, [*NAMES[Y[1:]], None], {}, "^y "),
        (P, Y, {"folds": np.zeros(300)}, "folds must have at least 2 values"),
        (P, Y, {"folds": Y, "ordered": True}, "folds must follow each other in time"),
        (P, Y, {"sample_weight": np.zeros(300)}, "not only 0"),
    ],
)
def test_what_does_not_fit_is_refused(predictions, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        theory.blend(predictions, y, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spread", "rows", "plain", "optimal", "advised"),
    [
        (np.linspace(1, 1.15, 8), 32, 1.145, 1.291, 1.169),
        (np.linspace(1, 1.15, 8), 1000, 1.145, 1.152, 1.145),
        (np.linspace(0.5, 2.5, 8), 32, 1.335, 1.277, 1.263),
        (np.linspace(0.5, 2.5, 8), 1000, 1.335, 1.132, 1.132),
    ],
)
def test_advised_weights_keep_most_of_both_advantages(spread, rows, plain, optimal, advised):
    rng, matrix = np.random.default_rng(1), 1 + np.diag(spread**2)
    runs = [theory.blend(*regressors(rng, rows, spread)) for _ in range(150)]
    true = [[w @ matrix @ w for w in (run.weights, run.advised_weights)] for run in runs]
    assert matrix.mean() == approx(plain, abs=1e-3)
    assert np.mean(true, axis=0) == approx([optimal, advised], abs=0.025 if rows < 100 else 0.002)


def test_own_folds_choose_the_shrinkage_and_judge():
    X, y = regressors(np.random.default_rng(2), 60, np.linspace(0.7, 1.6, 5))
    folds, errors = np.arange(60) % 3, X - y[:, None]
    found, held_out = theory.blend(X, y, folds=NAMES[folds]), np.empty(60)
    for fold in range(3):
        rest = errors[folds != fold]
        held_out[folds == fold] = errors[folds == fold] @ theory.optimal_weights(rest.T @ rest)
    shares = np.linspace(0, 1, 1001)[:, None]
    mixed = (((1 - shares) * held_out + shares * errors.mean(axis=1)) ** 2).mean(axis=1)
    assert found.weighted.value == approx(mixed[0])
    assert 0 < found.shrinkage < 1 and found.shrinkage == approx(mixed.argmin() / 1000, abs=1e-3)
    assert found.advised_weights == approx(found.weights + found.shrinkage * (0.2 - found.weights))
    for count in (2, 60):
        assert theory.blend(X, y, folds=np.arange(60) % count).judged_rows == 60


def test_a_rows_repeats_stay_in_one_fold():
    X, y = regressors(np.random.default_rng(3), 40, np.ones(4))
    folds, twice = np.arange(80) % 3, np.tile(np.arange(40), 2)
    repeated = theory.blend(X[twice], y[twice], folds=folds, groups=twice)
    assert repeated.advised.value == approx(theory.blend(X, y, folds=folds[:40]).advised.value)


def test_weights_that_fail_on_the_latest_rows_are_not_advised():
    X, y = regressors(np.random.default_rng(4), 500, np.array([0.2, 2]))
    X[400:] = X[400:, ::-1]
    assert theory.blend(X, y, ordered=True).advised_weights == approx([0.5, 0.5])


def test_the_shortlist_skips_copies_and_useless_models():
    X, y = regressors(np.random.default_rng(5), 5000, np.array([1, 1.1, 1.2, 9, 9, 9]))
    assert theory.blend(X[:, [3, 0, 0, 1, 4, 2, 5]], y).shortlist in {(1, 3, 5), (2, 3, 5)}
    assert theory.blend(X[:, [0, 0]], y).shortlist == (0,)
