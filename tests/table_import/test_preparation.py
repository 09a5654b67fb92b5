"""What is encoded, set aside, dropped and filled, and that the notes count it all."""

import numpy as np
import pytest

from components.table_import import TableError, prepare, prepare_predictions, read_table

SQUARES = [i * i for i in range(10)]


def table(**columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    return read_table("\n".join(",".join(map(str, line)) for line in lines).encode())


MESSY = table(
    customer_id=range(500, 530, 3),
    code=[f"A{i}" for i in range(10)],
    day=[f"{i + 1}/02/2024" for i in range(10)],
    order_date=range(45_000, 45_010),
    colour=["red", "green", "blue", "red", "", "green", "blue", "red", "red", "blue"],
    size=[1, 2, "NA", 4, "big", 6, 7, 8, 100, 3],
    site=["x"] * 10,
    price=[*SQUARES[:9], ""],
    remark=["", "", "late", *[""] * 7],
    spare=[""] * 10,
)


def test_every_column_has_its_kind():
    assert [column.kind for column in MESSY.columns] == [
        *["identifier", "identifier", "date", "date", "category"],
        *["number", "constant", "number", "text", "empty"],
    ]


def test_the_arrays():
    data = prepare(MESSY)
    assert (data.target, data.inputs) == ("price", ["colour", "size"])
    assert data.y.tolist() == SQUARES[:9]
    assert data.X[:, -1].tolist() == [1, 2, 6, 4, 6, 6, 7, 8, 100]
    assert data.X[:, :4].argmax(axis=1).tolist() == [3, 2, 1, 3, 0, 2, 1, 3, 3]
    assert (data.X[:, :4].sum(axis=1) == 1).all()


@pytest.mark.parametrize(
    "note",
    [
        "Dropped 1 row with no number for the target: row 11.",
        "Set aside 2 columns holding identifiers: “customer_id” and “code”.",
        "Set aside 2 columns holding dates or times: “day” and “order_date”.",
        "Set aside 1 column holding a constant: “site”.",
        "Set aside 1 column holding no values: “spare”.",
        "See “late” in row 4, column “remark”.",
        "Could not read 1 cell as numbers, and took them as missing: see “big” in row 6",
        "Encoded 1 column of categories as 4 inputs of 0 or 1: “colour”.",
        "Filled 2 missing values with the column's median: 2 in “size”.",
        "Filled 1 missing value with a category of their own: 1 in “colour”.",
    ],
)
def test_the_notes(note):
    assert note in " ".join(prepare(MESSY).notes)


def test_a_numeric_identifier_can_be_chosen_and_the_target_never_is_an_input():
    data = prepare(MESSY, "price", ["price", "customer_id", "site"])
    assert data.inputs == ["customer_id"]
    assert "Left out 1 column of numbers, as chosen: “size”." in data.notes


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"target": "cost"}, "no column “cost”. The columns are “customer_id”"),
        ({"target": "colour"}, "“colour” cannot be the target.*“red” in row 2"),
        ({"target": "site"}, "it holds a constant"),
        ({"inputs": ["day"]}, "“day” cannot be an input: it holds dates"),
        ({"inputs": []}, "No column is left"),
    ],
)
def test_bad_choices_name_the_cause(choices, message):
    with pytest.raises(TableError, match=message):
        prepare(MESSY, **choices)


def test_a_multiplier_is_not_taken_for_a_unit():
    assert "“5k” in row 11" in " ".join(prepare(table(a=[*SQUARES[:9], "5k"], b=SQUARES)).notes)


def test_names_that_differ_only_in_case_are_told_apart():
    data = prepare(table(a=SQUARES, A=SQUARES[::-1]))
    assert (data.inputs, data.target) == (["a"], "A (2)")


def test_predictions_are_never_filled():
    models = table(id=range(10), Actual=SQUARES, forest=["", *SQUARES[:9]], net=SQUARES[::-1])
    data = prepare_predictions(models)
    assert (data.target, data.inputs) == ("Actual", ["forest", "net"])
    np.testing.assert_array_equal(data.X, np.column_stack([SQUARES[:9], SQUARES[-2::-1]]))
    assert data.y.tolist() == SQUARES[1:]
    assert "Dropped 1 row without a true value or a prediction: row 2." in data.notes


@pytest.mark.parametrize("models", [1, 101])
def test_the_number_of_models_is_limited(models):
    with pytest.raises(TableError, match=f"2 to 100 columns .* not {models}"):
        prepare_predictions(table(y=SQUARES, **{f"m{k}": SQUARES for k in range(models)}))
