"""Every argument of every public function works, or is refused with its name and the cause."""

import inspect
import math

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.ensemble import RandomForestRegressor

import theory
from theory import tabular

E = theory.Ensemble(1, 0.2, 0.05, size=2)
SIGNS = E.replace(teacher="sign", test_fraction=0.25)
RNG = np.random.default_rng(0)
X = RNG.normal(size=(40, 3))
Y = X @ [1, 2, 3] + RNG.normal(size=40)
FOREST = RandomForestRegressor(10, random_state=0).fit(X, Y)
MATRIX, WEIGHTS = [[2, 1], [1, 3]], [0.25, 0.75]
PAIRS = np.arange(len(Y)) // 2
MODEL = {"alpha": 1, "noise": 0.5, "weight_decay": 0.25}
BOOSTED = MODEL | {"rounds": 3, "rate": 0.5}
RUN = {"n_inputs": 4, "trials": 2, "seed": 1, "first_trial": 1}
STUDENTS = {"temperature": 0.5, "test_fraction": 0.25, "feature_fraction": 0.5, "size": 2}
KINDS = {"sampling": "rotated", "spectrum": [1, 2], "teacher": "tanh", "teacher_weights": [2, -1]}
LAYER = {"width": 2, "activation": "tanh"}
NETWORKS = {"networks": 2, "seed": 1, "hidden": 2, "epochs": 2, "init_seed": 3}

# A valid value for every argument.
CALLS = {
    theory.Ensemble: MODEL | STUDENTS | KINDS | LAYER,
    E.replace: MODEL | STUDENTS | KINDS | LAYER,
    theory.best_single_student: {
        "alpha": 1,
        "noise": 0.5,
        "temperature": 0.5,
        "spectrum": [1.0, 2.0],
        "teacher": "linear",
        "teacher_weights": [2, -1],
    },
    theory.blend: {
        "predictions": X,
        "y": Y,
        "seed": 1,
        "groups": PAIRS,
        "ordered": True,
        "folds": PAIRS // 4,
        "sample_weight": PAIRS + 1,
        "task": "auto",
    },
    theory.blend(X, Y).predict: {"predictions": X, "weights": [1, 2, 3]},
    theory.boosting_error: BOOSTED,
    theory.boosting_sources: BOOSTED,
    theory.coverage: {"ensemble": E, "level": 0.5},
    theory.decompose: {"matrix": MATRIX, "weights": WEIGHTS},
    theory.error_matrix: {"ensemble": E},
    theory.error_sources: {"ensemble": E, "weights": WEIGHTS},
    theory.finite_size_correction: {"ensemble": E, "weights": WEIGHTS},
    theory.forecast: {"X": X, "y": Y, "groups": PAIRS, "task": "auto"},
    theory.forecast(X, Y).error: {"weight_decay": 1, "test_fraction": 0.25, "size": 2},
    theory.generalization_error: {"ensemble": E, "weights": WEIGHTS},
    theory.mistake_rate: {"ensemble": SIGNS, "rule": "vote"},
    theory.optimal_test_fraction: MODEL,
    theory.optimal_weights: {"matrix": MATRIX},
    theory.out_of_bag: {"model": FOREST, "X": X, "y": Y},
    theory.out_of_bag(FOREST, X, Y).error: {"size": 2},
    theory.out_of_bag(FOREST, X, Y).size_needed: {"within": 0.25},
    theory.replicate: NETWORKS | {"weight_decay": 0.25, "test_fraction": 0.25},
    theory.replicate(2, epochs=1).predict: {"points": [[1, 2]]},
    theory.response: {"alpha": 1, "weight_decay": 0.25},
    theory.simulate: {"ensemble": E} | RUN,
    theory.simulate_boosting: BOOSTED | RUN,
    theory.simulate_outputs: {"ensemble": E, "points": 4} | RUN,
    theory.training_error_matrix: {"ensemble": E},
    theory.tune: {"ensemble": E},
    theory.vote_calibration: {"ensemble": SIGNS, "share": 0.5},
}


def arguments(keep=lambda value: True):
    cases = [
        pytest.param(call, name, id=f"{call.__name__}-{name}")
        for call, valid in CALLS.items()
        for name, value in valid.items()
        if keep(value)
    ]
    return pytest.mark.parametrize(("call", "name"), cases)


def numeric(value):
    return not isinstance(value, str | bool | theory.Ensemble | RandomForestRegressor)


def test_the_list_is_complete():
    assert {getattr(theory, name) for name in theory.__all__} - {*CALLS} == {theory.__version__}
    for call, valid in CALLS.items():
        assert set(inspect.signature(call).parameters) - {"changes", "names"} <= set(valid)


@arguments()
def test_a_wrong_object_is_named(call, name):
    wrong = [
        "text",
        MODEL,
        theory.Ensemble,
        theory.decompose(MATRIX),
        pd.NA,
        pd.DataFrame({"a": ["x", "y"]}),
        sparse.eye_array(2),
        np.ma.masked,
        np.float32("nan"),
        np.float32("-inf"),
        np.timedelta64(1, "ns"),
        10**5000,
        1j,
        [[1], [1, 2]],
        iter([1]),
    ]
    for value in wrong:
        with pytest.raises(ValueError, match=f"^{name} ") as refusal:
            call(**CALLS[call] | {name: value})
        assert "\n" not in str(refusal.value) and len(str(refusal.value)) < 130


@arguments(lambda value: type(value) in (int, float))
def test_numpys_scalars_work_like_pythons(call, name):
    value = CALLS[call][name]
    narrow = [np.int8(value)] if isinstance(value, int) else []
    for given in (np.float16(value), np.float32(value), np.array(value), *narrow):
        assert repr(call(**CALLS[call] | {name: given})) == repr(call(**CALLS[call]))


@arguments(lambda value: type(value) in (int, float))
def test_an_infinity_of_any_type_works_as_pythons_or_is_refused(call, name):
    for infinity in (np.float16("inf"), np.float32("inf"), np.longdouble("inf"), np.array(np.inf)):
        if name in ("size", "width"):
            expected = call(**CALLS[call] | {name: math.inf})
            assert repr(call(**CALLS[call] | {name: infinity})) == repr(expected)
        else:
            with pytest.raises(ValueError, match=f"^{name} .*inf"):
                call(**CALLS[call] | {name: infinity})


@arguments(numeric)
def test_a_mask_is_never_ignored(call, name):
    value = CALLS[call][name]
    unmasked = call(**CALLS[call] | {name: np.ma.array(value, mask=False)})
    assert repr(unmasked) == repr(call(**CALLS[call]))
    masked = np.ma.array(value, mask=True)
    for given in (masked, [[masked]]):
        with pytest.raises(ValueError, match="masked value"):
            call(**CALLS[call] | {name: given})


def test_masked_rows_are_left_out_of_a_table():
    spoiled_X, spoiled_y = X.copy(), Y.copy()
    spoiled_X[3, 1], spoiled_X[4, 0], spoiled_y[7] = -9999, math.nan, -9999
    masked = np.ma.masked_invalid(np.ma.masked_equal(spoiled_X, -9999))
    given = masked, np.ma.masked_equal(spoiled_y, -9999)
    clean = np.delete(X, [3, 4, 7], axis=0), np.delete(Y, [3, 4, 7])
    assert theory.forecast(*given).rows == 37
    assert theory.forecast(*given).error(0.1, 0.2, 5) == theory.forecast(*clean).error(0.1, 0.2, 5)
    assert tabular.check(*given, 0.1, 0.2, 5) == tabular.check(*clean, 0.1, 0.2, 5)
    assert tabular.blend(*given).weighted == tabular.blend(*clean).weighted


FRAME = pd.DataFrame(X, columns=["a", "b", "c"])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (FRAME.assign(city="Oslo"), r"X\[0, 3\] \(column 'city'\) is the text 'Oslo'"),
        (FRAME.assign(b=[1] * 39 + [pd.NA]), r"X\[39, 1\] \(column 'b'\) is missing \(<NA>\)"),
        (
            FRAME.assign(b=pd.array([1] * 39 + [pd.NA], dtype="Int64")),
            r"X\[39, 1\] \(column 'b'\) is (missing|nan)",
        ),
        (FRAME.assign(b=math.nan), r"X\[0, 1\] \(column 'b'\) is nan"),
        (FRAME.assign(day=pd.Timestamp("2001-02-03")), r"\(column 'day'\) is Timestamp"),
        (sparse.csr_matrix(X), r"sparse matrix: pass X.toarray\(\)"),
        (sparse.csr_array(X), "sparse matrix"),
        ([[1, 2], [3, "n/a"]], r"X\[1, 1\] is the text 'n/a'"),
        ([[1, 2], [3]], "rows differ in length"),
        (X.astype(str), "holds text"),
        (X + 1j, "holds complex128 values"),
    ],
)
def test_what_is_wrong_with_a_table_is_said(table, cause):
    with pytest.raises(ValueError, match=cause):
        theory.forecast(table, Y)


def test_a_data_frame_of_numbers_works():
    frame, target = FRAME.astype({"a": "Float64"}), pd.Series(Y)
    expected = theory.forecast(X, Y).error(0.1, 0.2, 5)
    assert theory.forecast(frame, target).error(0.1, 0.2, 5) == pytest.approx(expected)
