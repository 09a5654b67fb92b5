"""Each kind of doubt: where the file settles it, where it is asked, and where there is none."""

import datetime

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge

from components.table_import.limits import TableError
from tests.support.commands import error_in
from tests.support.tables import answers, load, notes, questions, repacked, text

RANDOM = np.random.default_rng(0)
A, B, C, D, E = RANDOM.normal(size=(5, 60)).round(3)
Y = (50 + 5 * A + 3 * B + 4 * C).round(2)
GOOD, FAIR = (Y + 2 * D).round(2), (Y + 3 * E).round(2)
WIDE = (1300 + 300 * D).round()
DAYS = [datetime.date(2024, 1, 1) + datetime.timedelta(k) for k in range(60)]
SHUFFLED = RANDOM.permutation(60)


def cycle(*cells):
    return [cells[k % len(cells)] for k in range(60)]


def with_first(cells, *first):
    return [*first, *cells[len(first) :]]


@pytest.mark.parametrize(
    "cells",
    [
        with_first(D, -999),
        with_first(D, -99.9, -99.9),
        with_first(D, -9999, -999, -888),
        with_first(WIDE, -999),
    ],
)
def test_nines_far_from_the_rest_are_missing(cells):
    values = load(text(x=cells, a=A, y=Y)).X[:, 0]
    codes = np.isin(cells, [-999, -99.9, -9999, -888])
    assert values == approx(np.where(codes, np.median(np.array(cells)[~codes]), cells))


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        (with_first(WIDE, -200, -200, -200), "-200"),
        (with_first(D, -50, -50, -50), "-50"),
        (with_first(WIDE, *[-1] * 20), "-1"),
        (with_first(WIDE, 9999), "9999"),
        (with_first(cycle(1, 2, 3, 4, 5), 99), "99"),
        (with_first(Y, 999.99), "999.99"),
        (with_first(WIDE - 700, -999, -30), "-999"),
    ],
)
def test_a_number_that_may_be_a_code_is_asked_about(cells, code):
    content = text(x=cells, a=A, y=Y)
    assert answers(content) == [f"missing x={code}", f"not_missing x={code}"]
    assert load(content, not_missing=[f"x={code}"]).X[:, 0] == approx(cells)
    assert load(content, ignore=["x"]).inputs == ["a"]


@pytest.mark.parametrize(
    "cells",
    [
        with_first(range(39, 99), 99),
        with_first(D, 500),
        with_first(WIDE, 0, 0, 0, 0),
        with_first(WIDE, -12.5),
        cycle(*range(-3, 12)),
        cycle(-3, -2, -1, 0, 1),
        cycle(-40, -20, 0, 20),
    ],
)
def test_other_ends_of_a_column_are_data(cells):
    assert load(text(x=cells, a=A, y=Y)).X[:, 0] == approx(cells)


@pytest.mark.parametrize("odd", ["<0.1", "about 3", "n.d.", "2 kg", "1.2.3"])
def test_a_written_value_gets_the_median_only_when_confirmed(odd):
    content = text(x=with_first(D, 0, odd), a=A, y=Y)
    assert answers(content) == ["numbers x", "ignore x"]
    median = np.median([0, *D[2:]])
    assert load(content, numbers=["x"]).X[1, 0] == load(content, missing=[odd]).X[1, 0] == median


def test_words_in_the_target_drop_their_rows_but_other_numbers_are_asked_about():
    assert load(text(a=A, b=B, price=with_first(Y, *["pending"] * 42))).y == approx(Y[42:])
    assert answers(text(a=A, b=B, price=with_first(Y, 1, ">100"))) == ["numbers price"]


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"a": A, "b": B, "class": cycle("good", "bad", "bad")}, "class"),
        ({"y": Y, "a": A, "b": B}, "y"),
        ({"a": A, "target": Y, "b": B}, "target"),
        ({"x": A, "y": B, "z": Y}, "z"),
        ({"a": A, "class": cycle(1, 2, 3), "fare": Y}, "fare"),
        (
            {"a": A, "price": Y, "name": [f"flat {k // 2 * 2 + (k < 50) * k}" for k in range(60)]},
            "price",
        ),
        ({"a": A, "price": Y, "site": ["x"] * 60, "sold": np.array(DAYS)[SHUFFLED]}, "price"),
    ],
)
def test_a_target_that_leaves_no_doubt(columns, target):
    assert load(text(**columns)).target == target


@pytest.mark.parametrize(
    ("columns", "targets"),
    [
        ({"a": A, "b": B, "sold": cycle("Yes", "No", "No")}, ["sold", "b"]),
        ({"a": A, "b": B, "wood": cycle("ash", "elm", "oak")}, ["wood", "b"]),
        ({"label": cycle(0, 1, 1), "a": A, "b": B}, ["label", "b"]),
        ({"a": A, "b": B, "price": [""] * 60}, ["b"]),
        ({"a": A, "b": B, "year": 1990 + SHUFFLED}, ["year", "b"]),
        ({"a": A, "b": B, "lap": [f"{10 + k}:{10 + 7 * k % 50}" for k in SHUFFLED]}, ["b"]),
        ({"a": A, "b": B, "price": [f"{k}-{k + 5}" for k in SHUFFLED + 100]}, ["b"]),
        ({"a": A, "b": B, "price": [5] * 60}, ["b"]),
        ({"y": A, "x": B, "price": Y}, ["y", "price"]),
    ],
)
def test_no_other_column_becomes_the_target_on_a_guess(columns, targets):
    assert answers(text(**columns), order="none") == [f"target {name}" for name in targets]


@pytest.mark.parametrize(
    ("columns", "leak"),
    [
        ({"log_y": np.log(Y).round(6), "y": Y}, "log_y"),
        ({"net": GOOD, "tax": (Y - GOOD).round(2), "y": Y}, "net tax"),
        ({"count": WIDE, "each": GOOD, "y": (WIDE * GOOD).round(2)}, "count each"),
        (
            {
                "count": with_first(WIDE, 0),
                "each": GOOD,
                "y": with_first((WIDE * GOOD).round(-1), 0),
            },
            "count each",
        ),
        ({"change": D, "class": np.where(D > 0, "up", "down")}, "change"),
        ({"net": with_first(GOOD, "", ""), "tax": (Y - GOOD).round(2), "y": Y}, "net tax"),
    ],
)
def test_a_formula_of_the_inputs_is_asked_about(columns, leak):
    content = text(a=A, **columns)
    assert answers(content) == [f"ignore {leak}", f"keep {leak}"]
    assert load(content, ignore=leak.split()).inputs == ["a"]
    assert load(content, keep=leak.split()).inputs == ["a", *leak.split()]


def test_a_good_input_is_no_leak_and_row_weights_are_no_input():
    assert load(text(a=A, guess=GOOD, y=Y)).inputs == ["a", "guess"]
    weighted = text(a=A, price=Y, sample_weight=cycle(1, 2, 5))
    assert answers(weighted) == ["ignore sample_weight", "keep sample_weight"]


def together(data):
    return np.bincount(data.groups).tolist()


@pytest.mark.parametrize("name", ["patient_id", "PatientID", "subject"])
@pytest.mark.parametrize("label", [int, "P{}".format])
def test_a_repeated_identifier_groups_its_rows(name, label):
    content = text(**{name: cycle(*map(label, range(12)))}, a=A, y=Y)
    assert load(content).groups.tolist() == cycle(*range(12))
    assert together(load(content, ignore=[name])) == [5] * 12
    assert together(load(content, group="none")) == [1] * 60


def test_a_row_without_its_identifier_stands_alone_and_copies_join_groups():
    assert together(load(text(id=with_first(cycle(*range(10)), "", ""), a=A, y=Y)))[:3] == [1, 1, 6]
    copied = text(id=cycle(*range(30)), a=np.repeat(A[:30], 2), y=np.repeat(Y[:30], 2))
    assert together(load(copied)) == [4] * 15


def test_doubtful_groups_are_asked_about():
    two = text(user_id=cycle(*range(12)), item_id=cycle(*range(10)), a=A, y=Y)
    assert answers(two) == ["group user_id", "group item_id", "group none"]
    assert together(load(two, group="item_id")) == [6] * 10
    assert answers(text(store_id=cycle(1, 2, 3), a=A, y=Y)) == ["categories store_id", "group none"]
    names, x = [f"name {k % 60}" for k in range(180)], RANDOM.normal(size=180).round(3)
    assert answers(text(who=names, x=x, y=np.tile(Y, 3) + x)) == ["group who", "group none"]
    assert together(load(text(city=names, x=x, y=RANDOM.normal(size=180)))) == [1] * 180


def test_rows_that_agree_by_chance_stay_ordinary():
    a, b, y = RANDOM.integers(0, 3, (3, 200))
    assert together(load(text(a=a, b=b, y=y), task="numbers")) == [1] * 200


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%Y%m%d", "%Y-%m-%dT09:30Z"],
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_table_sorted_by_its_dates_is_put_in_time_order(form, step):
    data = load(text(date=[f"{day:{form}}" for day in DAYS[::step]], a=A[::step], y=Y[::step]))
    assert data.ordered and data.y.tolist() == Y.tolist()


@pytest.mark.parametrize("series", ["store", "store_id"])
def test_series_that_are_each_sorted_are_cut_at_one_date(series):
    data = load(text(**{series: np.repeat([*"abc"], 20)}, day=DAYS[:20] * 3, a=A, y=Y))
    assert data.ordered and data.y.tolist() == Y.reshape(3, 20).T.ravel().tolist()
    assert together(data) == [3] * 20


def test_dates_in_no_order_make_no_time_series_unless_the_user_says_so():
    content = text(sold=np.array(DAYS)[SHUFFLED], a=A[SHUFFLED], y=Y[SHUFFLED])
    assert not load(content).ordered and load(content, order="sold").y.tolist() == Y.tolist()
    assert not load(text(sold=DAYS, a=A, y=Y), order="none").ordered


@pytest.mark.parametrize(
    "column",
    [
        {"week": range(60)},
        {"sold": range(45_300, 45_360)},
        {"date": [f"giorno {k}" for k in range(60)]},
    ],
)
def test_sorted_values_that_may_be_times_are_asked_about(column):
    (name,) = column
    assert answers(text(**column, a=A, y=Y)) == [f"order {name}", "order none"]
    assert load(text(**column, a=A, y=Y), order=name).y.tolist() == Y.tolist()


def test_the_answer_for_a_time_series_is_measured_on_its_latest_rows(run, tmp_path):
    drifting = Y + np.arange(60)
    (tmp_path / "t.csv").write_bytes(text(date=DAYS, a=A, y=drifting))
    report = run("forecast", tmp_path / "t.csv", "--weight-decay", "1e-9", "--test-fraction", "0")
    fit = Ridge(0).fit(A[:45, None], drifting[:45])
    expected = np.mean((fit.predict(A[45:, None]) - drifting[45:]) ** 2)
    assert f"error on the latest rows is {expected:.3g} ±" in report.replace(",", "")
    assert "forecast mean squared error" not in report
    assert "latest rows is" in run("forecast", tmp_path / "t.csv", "--model", "trees")
    assert error_in(run("forecast", tmp_path / "t.csv", "--order", "none")) < expected / 2


@pytest.mark.parametrize("truth", ["y_test", "Y true", "actual_price", "target", "obs"])
def test_the_truth_is_found_by_its_name(truth):
    data = load(text(**{truth: Y}, forest=GOOD, net=FAIR), blend=True)
    assert (data.target, data.inputs) == (truth, ["forest", "net"])


def test_inputs_beside_predictions_are_set_aside_unless_they_are_kept():
    content = text(price=Y, area=3 * Y, age=50 + 7 * E[::-1], pred_a=GOOD, pred_b=FAIR)
    data = load(content, blend=True)
    assert (data.target, data.inputs) == ("price", ["pred_a", "pred_b"])
    assert "predictions: “area” and “age”" in notes(content, blend=True)[-1]
    for option in ("keep", "numbers"):
        assert load(content, blend=True, **{option: ["age"]}).inputs == ["age", "pred_a", "pred_b"]


@pytest.mark.parametrize(
    ("columns", "doubt"),
    [
        ({"forest": GOOD, "net": FAIR, "x": Y}, "suggests a leak"),
        ({"forest": GOOD, "net": FAIR, "x": GOOD}, "mixed or copied"),
        ({"forest": GOOD, "net": FAIR, "x": (0.3 * GOOD + 0.7 * FAIR).round(2)}, "mixed or copied"),
        ({"forest": GOOD, "net": FAIR, "x": Y[::-1]}, "may hold inputs"),
        ({"pred_a": GOOD, "pred_b": FAIR, "x": Y + 2 * D[::-1]}, "may hold inputs"),
    ],
)
def test_a_column_that_may_be_no_model_is_asked_about(columns, doubt):
    content = text(y=Y, **columns)
    ((asked, options),) = questions(content, blend=True).items()
    assert doubt in asked and options == ["ignore x", "keep x"]
    assert load(content, blend=True, keep=["x"]).inputs == list(columns)


def test_inputs_are_not_blended():
    with pytest.raises(TableError, match=r"not 0.*“d” and “e”"):
        load(text(d=D, e=E, y=Y), blend=True)


def test_predicted_classes_are_not_averaged():
    truth, tree, net = RANDOM.choice([1, 3, 7], (3, 60))
    data = load(text(y_true=truth, pred_a=tree, pred_b=net), blend=True)
    assert (data.models.kind, data.classes) == ("labels", ["1", "3", "7"])


def test_zeros_that_are_good_predictions_are_not_questioned():
    sales = np.maximum(Y - 50, 0)
    assert len(load(text(y=sales, a=np.maximum(GOOD - 50, 0), b=sales + E), blend=True).y) == 60


def test_repeats_of_cross_validation_are_found_without_an_identifier():
    truth = np.tile(Y[:20], 3)
    assert together(load(text(y=truth, a=truth + D, b=truth + E), blend=True)) == [3] * 20


@pytest.mark.parametrize("result", [b"<v/>", b"", b"<v>0</v>"])
def test_formulas_that_no_program_computed_stop(xlsx, result):
    book = xlsx([["a", "b", "price"], *([a, b, "=A2+1"] for a, b in zip(A, B, strict=True))])
    content = repacked(book, lambda xml: xml.replace(b"<v />", result).replace(b"<v></v>", result))
    with pytest.raises(TableError, match="formulas in “price” have no saved results"):
        load(content)
    assert load(content, ignore=["price"]).target == "b"


def test_a_workbook_may_have_an_uncomputed_total_and_merged_titles(xlsx):
    rows = [["Sales"], ["a", "b", "price"], *zip(A, B, Y, strict=True), ["Total", "=SUM(B3:B62)"]]
    data = load(xlsx(rows, lambda book: book.active.merge_cells("A1:C1")))
    assert data.y.tolist() == Y.tolist()


def test_a_hidden_column_is_used_once_its_type_is_given(xlsx):
    def hide(book):
        book.active.column_dimensions["C"].hidden = True

    book = xlsx([[None, "a", "b", "y"], *([None, *row] for row in zip(A, B, Y, strict=True))], hide)
    assert (load(book).inputs, load(book, numbers=["b"]).inputs) == (["a"], ["a", "b"])


MONTHS = [datetime.date(2010 + k // 12, 1 + k % 12, 1) for k in range(60)]


@pytest.mark.parametrize(
    ("days", "form"), [(MONTHS, "%b-%y"), (MONTHS, "%d-%b"), (DAYS, "%a, %d/%m/%Y")]
)
def test_dates_that_are_easy_to_misread_never_reorder_a_sorted_table(days, form):
    content = text(date=[f'"{day:{form}}"' for day in days], a=A, y=Y)
    data = load(content, order="date")
    assert data.y.tolist() == Y.tolist() or "y" not in form.lower()
    if "Y" not in form:
        assert answers(content) == ["order date", "order none"]


@pytest.mark.parametrize("label", [int, "M{}".format])
def test_a_name_for_rows_that_nearly_repeat_is_asked_about_whatever_its_own_name(label):
    mouse = SHUFFLED % 12
    close = {"a": A[mouse] + D / 100, "b": B[mouse] + E / 100, "y": Y[mouse] + C / 5}
    assert answers(text(mouse=map(label, mouse), **close)) == ["group mouse", "group none"]
    assert together(load(text(town=map(label, mouse), a=A, b=B, y=Y[mouse] + C))) == [1] * 60


def test_copies_that_are_numbered_are_still_copies():
    content = text(replicate=np.repeat([1, 2, 3], 60), a=[*A] * 3, b=[*B] * 3, y=[*Y] * 3)
    assert together(load(content)) == [3] * 60


def test_one_gap_does_not_part_repeats():
    truth = np.tile(Y[:20], 3)
    content = text(y=truth, a=with_first(truth + D, ""), b=truth + E)
    assert sorted(together(load(content, blend=True))) == [2] + [3] * 19


def test_a_name_alone_neither_removes_a_model_nor_makes_the_truth():
    models = {"lasso_cv": GOOD, "ridge_std": FAIR, "xgb": Y + 5 * D[::-1]}
    content = text(y=Y, model=cycle("Golf", "Polo"), fold_id=cycle(1, 2, 3), **models)
    assert load(content, blend=True).inputs == list(models)
    assert "xgb" in load(text(y=Y, pred_a=GOOD, pred_b=FAIR, xgb=models["xgb"]), blend=True).inputs
    counted = text(obs=SHUFFLED, price=Y, pred_a=GOOD, pred_b=FAIR)
    assert answers(counted, blend=True) == ["target price", "target obs"]


def test_small_predictions_of_counts_are_no_probabilities():
    rate = RANDOM.uniform(0.1, 0.8, 60)
    content = text(y=RANDOM.poisson(rate), pred_a=rate, pred_b=rate + np.abs(D) / 20)
    assert load(content, blend=True).inputs == ["pred_a", "pred_b"]


def test_one_column_that_adds_up_makes_no_total():
    assert len(load(text(dose=2 ** np.arange(12), y=Y[:12])).y) == 12


def test_none_may_be_a_class():
    content = text(a=A, b=B, pain=cycle("None", "Mild", "Severe"))
    assert answers(content, target="pain") == ["missing pain=None", "not_missing pain=None"]
    assert len(load(content, target="pain", missing=["pain=None"]).y) == 40
