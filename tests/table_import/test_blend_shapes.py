"""Predictions as people keep them, from their files to a file of blended ones.

The right weights come from SLSQP on the rows themselves.
"""

import csv
import os
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize

import theory
from components.cli import main
from tests.support.commands import DATA, weights_in

RANDOM = np.random.default_rng(3)
N = 120
IDS = np.array([f"{k:03}" for k in range(N)])
Y = RANDOM.normal(50, 10, N).round(3)
A, B = (Y + RANDOM.normal(0, spread, N).round(3) for spread in (2, 5))
CODES = RANDOM.integers(3, size=N)
NAMES = np.array(["Big cat", "Dog", "Fox"])
SHUFFLED = RANDOM.permutation(N)


def shares(codes, skill, classes=3):
    odds = np.exp(skill * np.eye(classes)[codes] + RANDOM.normal(size=(N, classes)))
    return odds / odds.sum(axis=1, keepdims=True)


P, Q = shares(CODES, 3), shares(CODES, 1.5)  # unlike enough that the weights are advised
FLAGS = RANDOM.integers(2, size=N)
U, V = shares(FLAGS, 1.7, 2)[:, 1], shares(FLAGS, 1.5, 2)[:, 1]
VOTES = [shares(CODES, skill).argmax(axis=1) for skill in (2.5, 1.5, 1.5)]


def optimal(models, truth, weights=1):
    def error(w):
        return np.mean(weights * (np.tensordot(w, models, 1) - truth) ** 2)

    start, total = np.ones(len(models)) / len(models), {"type": "eq", "fun": lambda w: sum(w) - 1}
    found = minimize(error, start, bounds=[(0, 1)] * len(models), constraints=total, tol=1e-12)
    return approx(list(found.x), abs=0.001)


def save(file, rows=slice(None), **columns):
    Path(file).parent.mkdir(exist_ok=True)
    with Path(file).open("w", newline="", encoding="utf-8") as stream:
        cells = (np.asarray(column)[rows].tolist() for column in columns.values())
        csv.writer(stream).writerows([columns, *zip(*cells, strict=True)])


def stacked(file, **models):
    columns = {
        name: np.concatenate([own[name] for own in models.values()])
        for name in next(iter(models.values()))
    }
    save(file, RANDOM.permutation(N * len(models)), model=np.repeat(list(models), N), **columns)


def by_class(form, model, values, classes=range(3)):
    return {form.format(model, label): values[:, k] for k, label in enumerate(classes)}


def written(file="out.csv"):
    with Path(file).open(newline="", encoding="utf-8-sig") as stream:
        return {name: cells for name, *cells in zip(*csv.reader(stream), strict=True)}


def numbers(*names):
    return np.squeeze(np.array([written()[name] for name in names], float).T)


def options(report):
    return re.findall(r"^  (--.*?)  +\S", report, re.M)


def weights(report, *models):
    found = weights_in(report)
    assert sorted(found) == sorted(models), report
    return [found[model] for model in models]


@pytest.fixture
def blend(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def blend(words):
        status = main(["blend", *shlex.split(words)])
        out, err = capsys.readouterr()
        assert (status, bool(err)) in ((0, False), (1, True))
        return out or err

    return blend


def test_the_collected_shapes(run):
    report = run("blend", "class_probabilities.csv")
    assert list(weights_in(report)) == ["tree", "line"]
    assert all(score in report for score in ("Brier score", "log loss", "mistake rate"))
    report = run("blend", "text_target.csv")
    assert "probabilities of “churned”" in report
    assert weights(report, "logit", "forest", "boost") == approx([0.51, 0.42, 0.07], abs=0.006)
    report = run("blend", "per_model_tree.csv", str(DATA / "per_model_line.csv"))
    assert list(weights_in(report)) == ["tree_prob", "line_prob"] and "on “id”" in report
    report = run("blend", "long_format.csv")
    assert len(weights_in(report)) == 3 and "The 5 folds in “fold” judge" in report


@pytest.mark.parametrize(
    ("form", "classes"),
    [
        ("{}_prob_{}", range(3)),
        ("{}_p{}", (1, 3, 7)),
        ("{}_{}", (-1, 0, 1)),
        ("{}_{}", (0.0, 1.0, 2.0)),
        ("{} {}", NAMES),
        ("{}Prob{}", NAMES),
        ("{1}_{0}", NAMES),
        ("prob_{1}_{0}", range(3)),
        ("{}.{}", ("<=5", ">5", "5")),
        ("{}_{}", ("male", "female", "a")),
    ],
)
def test_columns_are_grouped_into_models_by_their_names(blend, form, classes):
    columns = by_class(form, "m1", P, classes) | by_class(form, "m2", Q, classes)
    save("t.csv", actual=np.array(classes)[CODES], **dict(sorted(columns.items(), reverse=True)))
    assert weights(blend("t.csv"), "m1", "m2") == optimal([P, Q], np.eye(3)[CODES])


def test_numbered_columns_stand_for_sorted_classes_only_if_the_values_agree(blend):
    columns = by_class("{}_{}", "a", P) | by_class("{}_{}", "b", Q)
    save("t.csv", label=NAMES[CODES], **columns)
    assert weights(blend("t.csv"), "a", "b") == optimal([P, Q], np.eye(3)[CODES])
    save("t.csv", label=NAMES[::-1][CODES], **columns)
    assert "do not say which is for which class" in blend("t.csv")


def test_a_class_may_be_absent_from_the_truth(blend):
    rows = CODES != 1
    save("t.csv", rows, y=CODES, **by_class("{}_{}", "a", P), **by_class("{}_{}", "b", Q))
    assert weights(blend("t.csv"), "a", "b") == optimal([P[rows], Q[rows]], np.eye(3)[CODES[rows]])


def test_a_model_of_several_columns_is_one_to_the_options_and_the_checks(blend):
    models = {"a": P, "b": Q, "c": P[::-1], "ensemble": (P + Q) / 2}
    columns = {k: v for m, p in models.items() for k, v in by_class("{}_{}", m, p, NAMES).items()}
    save("t.csv", species=NAMES[CODES], age=Y, **columns)
    assert list(weights_in(blend("t.csv"))) == ["a", "b", "c"]
    assert list(weights_in(blend("t.csv --ignore c"))) == ["a", "b"]
    assert list(weights_in(blend("t.csv --inputs a c_Dog"))) == ["a", "c"]


def test_what_is_no_probability_is_never_blended_as_one(blend):
    wrong = P.copy()
    wrong[4] /= 2
    save("t.csv", y=CODES, **by_class("{}_{}", "a", wrong), **by_class("{}_{}", "b", Q))
    assert "“a” do not add up to 1 in row 6" in blend("t.csv")
    form = "{}_prob_{}"
    save("t.csv", y=CODES, **by_class(form, "a", 100 * P), **by_class(form, "b", 100 * Q))
    assert "not percentages" in blend("t.csv")
    save("t.csv", y=FLAGS, pred_a=100 * U, pred_b=V)
    assert options(blend("t.csv")) == ["--ignore pred_a", "--task numbers"]


@pytest.mark.parametrize("classes", [("stayed", "left"), ("No", "Yes"), (0, 1), (2, 1), (-1, 1)])
def test_one_column_is_for_the_class_that_it_follows(blend, classes):
    save("t.csv", actual=np.array(classes)[FLAGS], a=U, b=V)
    report = blend("t.csv --apply t.csv -o out.csv")
    assert weights(report, "a", "b") == optimal([U, V], FLAGS)
    right = theory.blend(np.c_[U, V], FLAGS).predict(np.c_[U, V])
    assert numbers(f"prob_{classes[1]}") == approx(right, rel=1e-12)


def test_models_may_give_either_class_or_both(blend):
    truth = np.array(["stayed", "left"])[FLAGS]
    save("t.csv", actual=truth, a_stayed=1 - U, b_left=V)
    assert weights(blend("t.csv"), "a_stayed", "b_left") == optimal([U, V], FLAGS)
    save("t.csv", y=FLAGS, a_0=1 - U, a_1=U, b_prob=V, b_pred=(V > 0.5) * 1)
    assert weights(blend("t.csv"), "a_1", "b_prob") == optimal([U, V], FLAGS)


def test_a_models_number_is_no_class(blend):
    save("t.csv", y=FLAGS, prob_0=U, prob_1=V)
    assert weights(blend("t.csv"), "prob_0", "prob_1") == optimal([U, V], FLAGS)


def test_a_stray_label_is_named(blend):
    save("t.csv", actual=["Lfet", *np.array(["Stayed", "Left"])[FLAGS[1:]]], a=U, b=V)
    assert "The classes are “Left”, “Lfet” and “Stayed”." in blend("t.csv")


def test_the_class_is_asked_for_where_the_values_do_not_show_it(blend):
    save("t.csv", actual=np.array(["Stayed", "Left"])[FLAGS], pred_a=U[::-1], pred_b=V[::-1])
    assert options(blend("t.csv")) == ["--positive Left", "--positive Stayed"]
    report = blend("t.csv --positive left")
    assert weights(report, "pred_a", "pred_b") == optimal([U[::-1], V[::-1]], FLAGS)
    save("t.csv", y=FLAGS, pred_a=1 - U, pred_b=1 - V)
    assert options(blend("t.csv")) == ["--positive 0", "--positive 1"]


@pytest.mark.parametrize("classes", [NAMES, np.array([1, 3, 7])])
def test_labels_are_voted_on(blend, classes):
    save("t.csv", y_true=classes[CODES], **dict(zip("abc", classes[VOTES], strict=True)))
    save("new.csv", id=["x", "y"], a=classes[[0, 2]], b=classes[[2, 2]], c=classes[[0, 1]])
    report = blend("t.csv --apply new.csv -o out.csv")
    assert weights(report, *"abc") == optimal(np.eye(3)[VOTES], np.eye(3)[CODES])
    assert f" {np.mean(VOTES[0] != CODES):.1%}  a\n" in report
    assert written() == {"id": ["x", "y"], "y_true": [str(classes[0]), str(classes[2])]}


def test_the_task_can_make_codes_amounts(blend):
    save("t.csv", y=CODES, pred_a=VOTES[0], pred_b=VOTES[1], pred_c=P @ [0, 1, 2])
    assert options(blend("t.csv")) == ["--task classes", "--task numbers"]
    found = weights(blend("t.csv --task numbers"), "pred_a", "pred_b", "pred_c")
    assert found == optimal([*VOTES[:2], P @ [0, 1, 2]], CODES)
    assert list(weights_in(blend("t.csv --task classes"))) == ["pred_a", "pred_b"]


def test_balanced_classes_are_no_repeats(blend):
    truth = np.arange(N) % 10
    save("t.csv", y=truth, **{f"pred_{m}": shares(truth, 3, 10).argmax(axis=1) for m in "ab"})
    assert blend("t.csv").startswith("Predicting “y” from 2 models in 120 rows.\n")


def test_the_only_labels_beside_probabilities_are_the_truth(blend):
    save("t.csv", diagnosis=NAMES[FLAGS], logreg=U, rf=V)
    assert weights(blend("t.csv"), "logreg", "rf") == optimal([U, V], FLAGS)
    save("t.csv", site=NAMES[FLAGS[SHUFFLED]], logreg=U, rf=V)
    assert "--target site" in options(blend("t.csv"))
    save("t.csv", svm=NAMES[FLAGS], logreg=U, rf=V)
    assert "--target svm" in options(blend("t.csv"))


@pytest.mark.parametrize("folder", ["oof", "new"])
def test_the_output_stays_out_of_a_folder_of_inputs(blend, folder):
    save("oof/t.csv", y=Y, a=A, b=B)
    save("new/t.csv", a=A, b=B)
    assert "outside that folder" in blend(f"oof --apply new -o {folder}/out.csv")
    assert not Path(folder, "out.csv").exists()
    assert "Wrote" in blend(f"oof/t.csv --apply new/t.csv -o {folder}/out.csv")


def test_new_rows_of_labels_beside_an_unnamed_index(blend):
    votes = {f"pred_{k}": NAMES[own] for k, own in enumerate(VOTES)}
    save("t.csv", y=NAMES[CODES], **votes)
    save("new.csv", **{"": SHUFFLED}, **dict.fromkeys(votes, NAMES[CODES]))
    assert "Wrote" in blend("t.csv --apply new.csv -o out.csv")
    assert list(written().values()) == [list(map(str, SHUFFLED)), list(NAMES[CODES])]
    save("new.csv", **{"": SHUFFLED}, **dict.fromkeys(NAMES, NAMES[CODES]))
    assert "--header-row 0" in options(blend("t.csv --apply new.csv -o out.csv"))


@pytest.mark.parametrize("truth", ["in each", "in one", "alone", "among inputs", "under one name"])
def test_a_file_for_each_model_in_any_order(blend, truth):
    column = "price" if truth == "under one name" else "pred"
    save("oof/oof_a.csv", id=IDS, **{column: A}, **({"price": Y} if truth[:2] == "in" else {}))
    again = {"price": Y} if truth == "in each" else {}
    save("oof/oof_b.csv", SHUFFLED, ID=range(N), **{column: B}, **again)
    if truth[:2] != "in":
        inputs = {} if truth == "alone" else {"rooms": CODES, "kind": NAMES[CODES]}
        save("oof/train.csv", SHUFFLED[::-1], id=IDS, **inputs, price=Y)
    save("new/test_a.csv", id=["007", "12", "003"], **{column: [1.5, 2.5, 3.25]})
    save("new/test_b.csv", id=["003", "007", "12"], **{column: [30.5, 10.5, 20.5]})
    report = blend("oof --apply new -o out.csv")
    assert weights(report, "oof_a", "oof_b") == optimal([A, B], Y)
    right = theory.blend(np.c_[A, B], Y).predict([[1.5, 10.5], [2.5, 20.5], [3.25, 30.5]])
    assert written()["id"] == ["007", "12", "003"] and numbers("price") == approx(right, rel=1e-14)


def test_files_of_class_probabilities_in_folders_of_their_own(blend):
    for model, values, rows in (("a", P, slice(None)), ("b", Q, SHUFFLED)):
        columns = by_class("{1}", "", values, NAMES)
        save(f"{model}/oof.csv", rows, id=IDS, label=NAMES[CODES], **columns)
        save(f"{model}/test.csv", rows, id=IDS, **columns)
    report = blend("a/oof.csv b/oof.csv --apply a/test.csv b/test.csv -o out.csv")
    assert weights(report, "a_oof", "b_oof") == optimal([P, Q], np.eye(3)[CODES])
    right = theory.blend(both := np.stack([P, Q], axis=1), CODES).predict(both)
    assert numbers(*(f"prob_{name}" for name in NAMES)) == approx(right, rel=1e-12)


def test_a_saved_index_does_not_outrank_the_identifier(blend):
    save("a.csv", **{"": range(N)}, id=IDS, y=Y, pred=A)
    save("b.csv", **{"": range(N)}, id=IDS[SHUFFLED], y=Y[SHUFFLED], pred=B[SHUFFLED])
    assert weights(blend("a.csv b.csv"), "a", "b") == optimal([A, B], Y)


@pytest.mark.parametrize("ids", [[f"{2**60 + k}" for k in range(N)], [f"1.{k}" for k in range(N)]])
def test_identifiers_that_numbers_would_confuse(blend, ids):
    save("a.csv", id=ids, y=Y, pred=A)
    save("b.csv", SHUFFLED, id=ids, pred=B)
    report = blend("a.csv b.csv --apply a.csv b.csv -o out.csv")
    assert weights(report, "a", "b") == optimal([A, B], Y) and written()["id"] == ids


@pytest.mark.parametrize(
    ("rows", "truth", "cause"),
    [
        (slice(2, None), Y, "“b.csv” lacks 2 rows of “a.csv”: “000” (row 2) and “001” (row 3)."),
        ([*range(N), 5], Y, "rows share a value: “005” (row 7) and “005” (row 122)."),
        (SHUFFLED, Y + (IDS == "009"), "“y” differs between “a.csv” and “b.csv”, in row 11 of"),
    ],
)
def test_files_that_do_not_match_up_are_refused_with_the_rows(blend, rows, truth, cause):
    save("a.csv", id=IDS, y=Y, pred=A)
    save("b.csv", rows, id=IDS, y=truth, pred=B)
    assert cause in blend("a.csv b.csv")


def test_without_an_identifier_the_truth_or_the_user_vouches_for_the_order(blend):
    save("a.csv", y=Y, pred=A)
    save("b.csv", y=Y, pred=B)
    assert weights(blend("a.csv b.csv"), "a", "b") == optimal([A, B], Y)
    save("a.csv", sku=7 * SHUFFLED, y=Y, pred=A)
    save("b.csv", SHUFFLED, sku=7 * SHUFFLED, pred=B)
    assert options(blend("a.csv b.csv")) == ["--join sku", "--join none"]
    assert weights(blend("a.csv b.csv --join sku"), "a", "b") == optimal([A, B], Y)


def test_an_answer_can_name_a_model_that_is_named_for_its_file(blend):
    save("a.csv", id=IDS, y=Y, pred=np.where(np.arange(N) < 20, 0, A))
    save("b.csv", id=IDS, y=Y, pred=B)
    assert options(blend("a.csv b.csv")) == ["--missing a=0", "--not-missing a=0"]
    found = weights(blend("a.csv b.csv --missing a=0"), "a", "b")
    assert found == optimal([A[20:], B[20:]], Y[20:])


def test_long_tables(blend):
    keys = {"store": np.repeat(["N", "S"], N // 2), "id": np.tile(IDS[: N // 2], 2)}
    stacked("t.csv", XGB={**keys, "y": Y, "pred": A}, rf={**keys, "y": Y, "pred": B})
    stacked("new.csv", XGB={**keys, "pred": A}, rf={**keys, "pred": B})
    report = blend("t.csv --apply new.csv -o out.csv")
    assert weights(report, "XGB", "rf") == optimal([A, B], Y)
    assert list(written()) == ["id", "store", "y"]
    rows = [
        int(k) + N // 2 * (store == "S") for k, store, _ in zip(*written().values(), strict=True)
    ]
    shown = weights_in(report, "advised")
    assert numbers("y") == approx(shown["XGB"] * A[rows] + shown["rf"] * B[rows], abs=0.01)

    a, b = ({"row": range(N), "truth": CODES, **by_class("p{1}", "", p)} for p in (P, Q))
    stacked("t.csv", a=a, b=b)
    assert weights(blend("t.csv"), "a", "b") == optimal([P, Q], np.eye(3)[CODES])


def test_the_model_of_a_car_makes_no_long_table(blend):
    cars, days = np.repeat(["Golf", "Polo"], N // 2), [f"{1950 + k % 60}-01-01" for k in range(N)]
    save("t.csv", date=days, model=cars, y=Y, pred_a=A, pred_b=B)
    save("new.csv", date=days, model=cars, pred_a=A, pred_b=B)
    report = blend("t.csv --apply new.csv -o out.csv")
    assert weights(report, "pred_a", "pred_b") == optimal([A, B], Y)
    assert list(written()) == ["date", "model", "y"]


def test_folds_and_row_weights_reach_the_engine_in_time_order(blend):
    folds, counts = np.arange(N) // 40, RANDOM.integers(1, 9, N)
    days = np.datetime_as_string(np.datetime64("2024-01-01") + np.arange(N))
    columns = {"date": days, "fold": folds, "sample_weight": counts, "y": Y, "a": A, "b": B}
    save("t.csv", slice(None, None, -1), **columns)
    report = blend("t.csv --apply t.csv -o out.csv")
    assert weights(report, "a", "b") == optimal([A, B], Y, counts) and "latest 40 rows" in report
    right = theory.blend(np.c_[A, B], Y, ordered=True, folds=folds, sample_weight=counts)
    assert numbers("y") == approx(right.predict(np.c_[A, B])[::-1], rel=1e-12)
    save("t.csv", **columns | {"fold": np.arange(N) % 3})
    assert "do not follow each other in time" in blend("t.csv")
    assert "The 3 folds" in blend("t.csv --order none")
    assert "The 3 folds" not in blend("t.csv --order none --fold none")


def test_names_in_the_new_rows_match_or_are_asked_about(blend):
    save("t.csv", y=Y, oof_xgb=A, oof_rf=B)
    save("new.csv", rf_test=B, other=A)
    apply = "t.csv --apply new.csv -o out.csv"
    assert options(blend(apply)) == ["--match oof_xgb=other"] and not Path("out.csv").exists()
    blend(f"{apply} --match oof_xgb=other")
    assert numbers("y") == approx(theory.blend(np.c_[A, B], Y).predict(np.c_[A, B]), rel=1e-14)


@pytest.mark.parametrize(("truth", "models"), [(Y, [A, B]), (CODES, [P, Q])])
def test_an_array_for_each_model(blend, truth, models):
    for name, values in zip(
        ["y", "oof_a", "oof_b", "test_a", "test_b"], [truth, *models * 2], strict=True
    ):
        np.save(name, values)
    command = "y.npy oof_a.npy oof_b.npy --apply test_b.npy test_a.npy -o out.csv"
    assert options(blend(command)) == ["--join none"]
    assert list(weights_in(blend(f"{command} --join none"))) == ["oof_a", "oof_b"]
    right = theory.blend(both := np.stack(models, axis=1), truth).predict(both)
    assert numbers(*written()) == approx(right, rel=1e-12)


def test_columns_without_names_are_matched_in_order(blend):
    np.savetxt("t.csv", np.c_[Y, A, B], delimiter=",")
    np.savetxt("new.csv", np.c_[A, B], delimiter=",")
    blend("t.csv --target column_1 --apply new.csv -o out.csv")
    right = theory.blend(np.c_[A, B], Y).predict(np.c_[A, B])
    assert numbers("column 1") == approx(right, rel=1e-14)
    np.save("t", np.c_[Y, A, B])
    np.save("new", np.c_[A, B])
    blend("t.npy --apply new.npy -o out.csv")
    assert numbers("target") == approx(right, rel=1e-14)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("id,a\n1,2.5\n2,3.5", "no predictions for “b”"),
        ("id,a,b\n1,2.5,3.5\n2,,4.5\n3,1.5,2.5", "no prediction of “a” in row 3"),
        ("id,a,b\n" + "1,2.5,3.5\n2,3.5,4.5\n" * 9 + "3,oops,1", "“oops” in row 20"),
    ],
)
def test_new_rows_that_cannot_be_blended_leave_the_output_alone(blend, new, cause):
    save("t.csv", y=Y, a=A, b=B)
    Path("new.csv").write_text(new)
    Path("out.csv").write_text("earlier")
    assert cause in blend("t.csv --apply new.csv -o out.csv")
    assert Path("out.csv").read_text() == "earlier"


def test_identifiers_stay_as_they_were_and_stay_text(blend):
    save("t.csv", y=Y, a=A, b=B)
    ids = ["007", "NA", "aB", "Ab", "two  spaces", 'a,"b"', "Zoë", "-5", "=1+1", "x;@y"]
    save("new.csv", id=ids, a=A[:10], b=B[:10])
    assert "apostrophe in 2 identifiers" in blend("t.csv --apply new.csv -o out.csv")
    assert written()["id"] == [*ids[:8], "'=1+1", "x;'@y"]
    save("new.csv", id=["007"], a=[1.5], b=[1.5])
    blend("t.csv --apply new.csv -o out.csv")
    assert written()["id"] == ["007"] and numbers("y") == approx(1.5)


@pytest.mark.parametrize("output", ["t.csv", "new/../new/n.csv", "soft.csv", "hard.csv"])
def test_an_input_is_never_replaced(blend, output):
    save("t.csv", y=Y, a=A, b=B)
    save("new/n.csv", a=A, b=B)
    Path("soft.csv").symlink_to("t.csv")
    Path("hard.csv").hardlink_to("new/n.csv")
    before = Path(output).read_bytes()
    assert "would replace the input" in blend(f"t.csv --apply new -o {output}")
    assert Path(output).read_bytes() == before


def test_a_failed_write_leaves_nothing(blend, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    save("t.csv", y=Y, a=A, b=B)
    monkeypatch.setattr(os, "replace", full)
    assert "No space left" in blend("t.csv --apply t.csv -o out.csv")
    assert [path.name for path in Path().iterdir()] == ["t.csv"]
    assert "go together" in blend("t.csv --apply t.csv")
    assert "must name a file" in blend("t.csv --apply t.csv -o .")


def test_a_saved_index_does_not_pair_different_dates(blend):
    save("t.csv", y=Y, a=A, b=B)
    days, values = ["2024-01-01", "2024-01-02", "2024-01-03"], [1.5, 2.5, 3.5]
    save("a.csv", **{"": range(3)}, date=days, pred=values)
    save("b.csv", **{"": range(3)}, date=days[::-1], pred=values[::-1])
    blend("t.csv --apply a.csv b.csv -o out.csv")
    assert written()["date"] == days and numbers("y") == approx(values)


@pytest.mark.parametrize("classes", [("stayed", "left"), ("0", "1")])
@pytest.mark.parametrize("given", [0, 1])
def test_new_rows_may_give_the_other_class(blend, classes, given):
    shown = np.array([0.9, 0.8])
    for model, values in (("a", U), ("b", V)):
        truth = np.array(classes)[FLAGS]
        save(f"oof/{model}.csv", id=IDS, actual=truth, **{f"prob_{classes[1]}": values})
        save(f"new/{model}.csv", id=IDS[:2], **{f"prob_{classes[given]}": shown})
    blend("oof --apply new -o out.csv")
    assert numbers(f"prob_{classes[1]}") == approx(shown if given else 1 - shown)
