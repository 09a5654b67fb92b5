"""What is encoded, set aside, dropped and filled, and that the notes count it all."""

import numpy as np
import pytest

from components.table_import.limits import TableError
from tests.support.tables import load, notes, read, text

SQUARES = [i * i for i in range(10)]
ANSWERED = {"target": "price", "numbers": ["size"], "order": "none"}
MESSY = text(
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
    assert [column.kind for column in read(MESSY).columns] == [
        *["identifier", "identifier", "date", "date", "category"],
        *["number", "constant", "number", "text", "empty"],
    ]


def test_the_arrays():
    data = load(MESSY, **ANSWERED)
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
        "repeated categories: “remark”.",
        "“big” in row 6, column “size” was not read as a number, so it and any like it are missing",
        "Encoded 1 column of categories as 4 inputs of 0 or 1: “colour”.",
        "Filled 2 missing values with the column's median: 2 in “size”.",
        "Filled 1 missing value with a category of their own: 1 in “colour”.",
    ],
)
def test_the_notes(note):
    assert note in " ".join(notes(MESSY, **ANSWERED))


def test_a_numeric_identifier_can_be_chosen_and_the_target_never_is_an_input():
    options = ANSWERED | {"inputs": ["price", "customer_id", "site"], "keep": ["customer_id"]}
    assert load(MESSY, **options).inputs == ["customer_id"]
    assert "Left out 1 column of numbers, as chosen: “size”." in notes(MESSY, **options)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"target": "cost"}, "no column “cost”. The columns are “customer_id”"),
        ({"target": "colour", "task": "numbers"}, "“colour” holds 3 classes"),
        ({"target": "site"}, "it holds a constant"),
        ({"inputs": ["day"]}, "“day” cannot be an input: it holds dates"),
        ({"inputs": []}, "No column is left"),
    ],
)
def test_bad_choices_name_the_cause(choices, message):
    with pytest.raises(TableError, match=message):
        load(MESSY, **ANSWERED | choices)


def test_a_multiplier_is_not_taken_for_a_unit():
    with pytest.raises(TableError, match="“5k” in row 11"):
        load(text(a=[*SQUARES[:9], "5k"], b=SQUARES))


def test_names_that_differ_only_in_case_are_told_apart():
    data = load(text(a=SQUARES, A=SQUARES[::-1]))
    assert (data.inputs, data.target) == (["a"], "A (2)")


def test_predictions_are_never_filled():
    net = [square + k % 3 for k, square in enumerate(SQUARES)]
    models = text(id=range(10), Actual=SQUARES, forest=["", *SQUARES[:9]], net=net)
    data = load(models, blend=True)
    assert (data.target, data.inputs) == ("Actual", ["forest", "net"])
    np.testing.assert_array_equal(data.X, np.column_stack([SQUARES[:9], net[1:]]))
    assert data.y.tolist() == SQUARES[1:]
    assert "Dropped 1 row without a true value or a prediction: row 2." in notes(models, blend=True)


@pytest.mark.parametrize("models", [1, 101])
def test_the_number_of_models_is_limited(models):
    with pytest.raises(TableError, match=f"2 to 100 columns .* not {models}"):
        load(text(y=SQUARES, **{f"m{k}": SQUARES for k in range(models)}), blend=True)
