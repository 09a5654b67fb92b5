"""What is guessed, what only draws a warning, and how a user says otherwise."""

import numpy as np
import pytest

from components.table_import import Options, TableError, prepare, prepare_predictions, read_table

RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(6, 40)).round(2)
TRUTH = (50 + 10 * NOISE[0]).round(1)
GOOD, FAIR = (TRUTH + 2 * NOISE[1]).round(1), (TRUTH + 3 * NOISE[2]).round(1)


def text(**columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines).encode()


def table(options=None, **columns):
    return read_table(text(**columns), options or Options())


def cycle(*cells):
    return [cells[i % len(cells)] for i in range(40)]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("dose", range(40), "number"),
        ("key", cycle(*range(12)), "number"),
        ("key", cycle("C", "C#", "D"), "category"),
        ("NO", cycle(3, 8, 5), "number"),
        ("row", cycle(1, 2, 3, 4), "number"),
        ("row", range(40), "identifier"),
        ("patient_id", cycle(7, 8, 9), "identifier"),
        ("class", cycle("1. Class", "2. Class", "3. Class"), "category"),
        ("rank", cycle("1st", "2nd", "3rd"), "category"),
        ("stone", cycle("2. Marble", "3 Decks", "1-Octane"), "category"),
        ("drink", cycle("Margarita 12", "Martini 10"), "category"),
        ("children", cycle(*range(9), "9+", "1", "2 or 3"), "category"),
        ("mass", ["heavy", *cycle("1 kg", "2 kg")[1:]], "number"),
        ("size", cycle("1 room", "2 room", "3 room"), "number"),
        ("day", cycle("2. March", "3 Dec", "4 marzo 2024", "January 5 2024"), "date"),
    ],
)
def test_the_kind_that_is_guessed(name, cells, kind):
    assert table(**{name: cells}, x=NOISE[1], y=TRUTH).columns[0].kind == kind


def test_a_column_that_counts_up_is_used_with_a_note():
    data = prepare(table(dose=range(40), x=NOISE[1], y=TRUTH))
    assert data.X[:, 0].tolist() == list(range(40))
    assert data.notes[0].startswith("“dose” counts up from row to row.")


def test_numbers_that_may_be_dates_are_used_with_a_warning():
    data = prepare(table(sold=cycle(45_300, 45_290, 45_420), y=TRUTH))
    assert data.inputs == ["sold"] and "a spreadsheet's dates" in data.warnings[0]


def test_types_can_be_given():
    options = Options(
        types={"ZIP": "category", "id": "number", "mixed": "number", "day": "category"}
    )
    columns = {"zip": cycle(101, 205, 150), "id": range(40), "mixed": cycle("a", 2, "b", 4)}
    data = prepare(table(options, **columns, day=cycle("2024-01-01", "2024-01-02"), y=TRUTH))
    expected = [cycle(1, 0, 0), cycle(0, 0, 1), cycle(0, 1, 0), range(40), cycle(3, 2, 3, 4)]
    np.testing.assert_array_equal(data.X.T, [*expected, cycle(0, 1)])
    assert "Could not read 20 cells as numbers" in " ".join(data.notes)


def test_ignoring_the_last_column_moves_the_default_target():
    data = prepare(table(a=NOISE[1], b=NOISE[2], c=TRUTH), ignore=["C"])
    assert (data.target, data.inputs) == ("b", ["a"])


def test_the_header_row_can_be_given():
    numbered = text(**{"850": NOISE[1], "900": NOISE[2]})
    assert [c.name for c in read_table(numbered).columns] == ["column 1", "column 2"]
    named = read_table(b"Spectra\n\n" + numbered, Options(header_row=3))
    assert ([c.name for c in named.columns], named.row_numbers[0]) == (["850", "900"], 4)
    years = b"2019,2020,2021\n" + text(a=NOISE[1], b=NOISE[2], c=TRUTH).partition(b"\n")[2]
    assert read_table(years).header_row == 1
    assert prepare(read_table(years, Options(header_row=0))).y.tolist() == [2021, *TRUTH]


def test_a_wrong_header_row_is_named_as_the_cause():
    titled = b"Spectra\n\n" + text(a=NOISE[1], b=NOISE[2], y=TRUTH)
    for row, cause in ((1, "choose another row of names"), (2, "Row 2 is empty")):
        with pytest.raises(TableError, match=cause):
            read_table(titled, Options(header_row=row))


def test_inputs_read_as_predictions_draw_a_warning():
    inputs = prepare_predictions(table(a=NOISE[1], b=NOISE[2], y=TRUTH))
    assert "may be inputs and not predictions" in inputs.warnings[-1]
    assert not prepare_predictions(table(a=GOOD, b=NOISE[2], y=TRUTH)).warnings


def test_missing_codes_can_be_added_and_taken_away():
    columns = {"a": cycle(1, "-99.0", 3, "Refused"), "b": cycle("None", "Brick", "-99"), "y": TRUTH}
    assert table(**columns).gaps == ["None"]
    a, b, _ = table(Options(missing=["−99", " refused"], not_missing=["NONE"]), **columns).columns
    np.testing.assert_array_equal(a.values, cycle(1, np.nan, 3, np.nan))
    assert (a.unreadable, b.levels) == (0, ["brick", "none"])
    assert b.first_cells[:3] == ["None", "Brick", ""]


def test_a_sheet_can_be_given_and_its_own_numbers_can_be_missing(xlsx):
    def add(book):
        sheet = book.create_sheet("Raw")
        sheet.sheet_state = "hidden"
        for row in [["p", "q"], *zip(cycle(1, -999), TRUTH.tolist(), strict=True)]:
            sheet.append(row)

    book = xlsx([["a", "b"], [1, 2]], add)
    raw = read_table(book, Options(sheet="raw", missing=["-999"]))
    assert (raw.sheets, raw.sheet, raw.notes) == (["Sheet", "Raw"], "Raw", [])
    np.testing.assert_array_equal(raw.columns[0].values, cycle(1, np.nan))
    with pytest.raises(TableError, match=r"no sheet “Old”\. The sheets are “Sheet” and “Raw”"):
        read_table(book, Options(sheet="Old"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (Options(header_row=99), "Row 99 lies past the last row, 81"),
        (Options(sheet="A"), "not a workbook"),
        (Options(types={"nope": "number"}), "no column “nope”"),
        (Options(types={"a": "category"}), "“a” has 80 values, and a category 50 at most"),
    ],
)
def test_options_that_cannot_be_followed(options, message):
    with pytest.raises(TableError, match=message):
        table(options, a=range(80), b=range(80))


def test_an_arff_file_with_gaps_and_comments_keeps_its_row_numbers():
    head = "@RELATION r\n@ATTRIBUTE 'a b' REAL\n@ATTRIBUTE k {u,v}\n@ATTRIBUTE y REAL\n@DATA\n% x\n"
    rows = "".join(f"{i * i},{'uv?'[i % 3]},{'?' if i == 2 else i % 4}\n" for i in range(12))
    data = prepare(read_table((head + rows).encode()))
    assert (data.inputs, data.X.shape) == (["a b", "k"], (11, 4))
    assert data.notes[0] == "Dropped 1 row with no number for the target: row 9."
    with pytest.raises(TableError, match="ARFF file cannot be read"):
        read_table((head.replace("{u,v}", "STRING") + rows).encode())


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_spaces_inside_labels_do_not_separate(separator):
    content = text(flat=[f"flat {1234567 + i % 2}" for i in range(40)], a=cycle(1, 2, 3))
    assert read_table(content.replace(b",", separator.encode())).columns[0].kind == "category"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["温度", "цена", "µg/m³", "σ²"])
def test_names_in_any_script(name, encoding):
    content = text(**{name: NOISE[1]}, y=TRUTH).decode().replace("-", "−").encode(encoding)
    first = read_table(content).columns[0]
    assert (first.name, first.values.tolist()) == (name, NOISE[1].tolist())


def test_the_encoding_can_be_given():
    content = "a;é\n−3;0.5\n4;1.5\n".encode()
    assert read_table(content, Options(encoding="utf-8")).columns[0].values.tolist() == [-3, 4]
    assert read_table(content, Options(encoding="windows-1252")).columns[1].name == "Ã©"
    with pytest.raises(TableError, match="not text in utf-8"):
        read_table("é,b\n1,2".encode("cp1252"), Options(encoding="utf-8"))


@pytest.mark.parametrize(
    ("columns", "warning"),
    [
        ({"a": [9999, *NOISE[1, 1:]]}, "9999 lies far"),
        ({"a": [-9, *np.abs(100 * NOISE[1, 1:]).round()]}, "−9 lies far"),
        ({"a": [-200] * 3 + [*NOISE[1, 3:]]}, "−200 lies far"),
        ({"log_y": np.log(TRUTH).round(6)}, "from 1 column, “log_y”, which suggests leakage"),
        ({"a": [99, *range(60, 99)]}, None),
        ({"a": [500, *NOISE[1, 1:]]}, None),
        ({"a": GOOD}, None),
    ],
)
def test_warnings(columns, warning):
    found = prepare(table(**columns, b=NOISE[3], y=TRUTH)).warnings
    assert [warning in text for text in found] == ([True] if warning else [])


def test_rows_that_repeat_by_chance_draw_no_warning():
    a, b, y = RANDOM.integers(0, 3, (3, 200))
    assert prepare(table(a=a, b=b, y=y)).warnings == []


@pytest.mark.parametrize("truth", ["y_test", "Y true", "actual_price", "target"])
def test_the_truth_is_found_by_its_name(truth):
    data = prepare_predictions(table(**{truth: TRUTH}, forest=GOOD, net=FAIR))
    assert (data.target, data.inputs, data.warnings) == (truth, ["forest", "net"], [])


def test_inputs_beside_predictions_are_set_aside_unless_they_are_declared():
    columns = {"price": TRUTH, "area": 3 * TRUTH, "age": 50 + 9 * NOISE[4], "pred_a": GOOD}
    data = prepare_predictions(table(**columns, pred_b=FAIR))
    assert (data.target, data.inputs) == ("price", ["pred_a", "pred_b"])
    assert "of the true values: “area” and “age”" in data.warnings[-1]
    declared = table(Options(types={"age": "number"}), **columns, pred_b=FAIR)
    assert prepare_predictions(declared).inputs == ["age", "pred_a", "pred_b"]


def test_a_truth_that_is_only_a_guess_is_called_one():
    models = table(price=TRUTH, forest=GOOD, net=FAIR)
    assert "so “net” was taken for them" in prepare_predictions(models).warnings[0]
    assert prepare_predictions(models, "price").warnings == []


def test_a_model_that_equals_the_truth_draws_a_warning():
    (warning,) = prepare_predictions(table(y=TRUTH, copy=TRUTH, net=FAIR)).warnings
    assert "leakage: “copy”" in warning
