"""How columns are typed, and how a user says otherwise."""

import numpy as np
import pytest

from components.table_import.limits import TableError
from tests.support.tables import answers, load, notes, read, text

NOISE = np.random.default_rng(0).normal(size=(6, 40)).round(2)
TRUTH = (50 + 10 * NOISE[0]).round(1)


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
    assert read(text(**{name: cells}, x=NOISE[1], y=TRUTH)).columns[0].kind == kind


def test_a_column_that_counts_up_is_an_input():
    assert load(text(dose=range(40), x=NOISE[1], y=TRUTH)).X[:, 0].tolist() == list(range(40))


def test_types_can_be_given():
    types = {"categories": ["ZIP", "day"], "numbers": ["id", "mixed"]}
    columns = {"zip": cycle(101, 205, 150), "id": range(40), "mixed": cycle("a", 2, "b", 4)}
    content = text(**columns, day=cycle("2024-01-01", "2024-01-02"), y=TRUTH)
    expected = [cycle(1, 0, 0), cycle(0, 0, 1), cycle(0, 1, 0), range(40), cycle(3, 2, 3, 4)]
    np.testing.assert_array_equal(load(content, **types).X.T, [*expected, cycle(0, 1)])
    assert "“a” in row 2, column “mixed” was not read" in notes(content, **types)[0]


def test_ignoring_the_last_column_moves_the_default_target():
    data = load(text(a=NOISE[1], b=NOISE[2], c=TRUTH), ignore=["C"])
    assert (data.target, data.inputs) == ("b", ["a"])


def test_the_header_row_can_be_given():
    numbered = text(**{"0.5": NOISE[1], "1.5": NOISE[2]})
    assert [c.name for c in read(numbered).columns] == ["column 1", "column 2"]
    named = read(b"Spectra\n\n" + numbered, header_row=3)
    assert ([c.name for c in named.columns], named.row_numbers[0]) == (["0.5", "1.5"], 4)
    years = b"2019,2020,2021\n" + text(a=NOISE[1], b=NOISE[2], c=TRUTH).partition(b"\n")[2]
    assert read(years).header_row == 1
    assert read(years, header_row=0).columns[2].values.tolist() == [2021, *TRUTH]


def test_a_wrong_header_row_is_named_as_the_cause():
    titled = b"Spectra\n\n" + text(a=NOISE[1], b=NOISE[2], y=TRUTH)
    for row, cause in ((1, "choose another row of names"), (2, "Row 2 is empty")):
        with pytest.raises(TableError, match=cause):
            read(titled, header_row=row)


def test_missing_codes_can_be_added_and_taken_away():
    content = text(a=cycle(1, "-99.0", 3, "Refused"), b=cycle("None", "Brick", "-99"), y=TRUTH)
    assert read(content).columns[1].gaps == ["None"]
    a, b, _ = read(content, missing=["−99", " refused"], not_missing=["NONE"]).columns
    np.testing.assert_array_equal(a.values, cycle(1, np.nan, 3, np.nan))
    np.testing.assert_array_equal(b.values, cycle(1, 0, np.nan))
    assert (a.unreadable, b.levels) == ([], ["brick", "none"])


def test_a_code_can_hold_for_one_column():
    content = text(dose_given=cycle(0, 1, 2), b=cycle(0, 1, 2), y=TRUTH)
    dose, b, _ = read(content, missing=["Dose given=0"]).columns
    np.testing.assert_array_equal([dose.values, b.values], [cycle(np.nan, 1, 2), cycle(0, 1, 2)])


def test_a_sheet_can_be_given_and_its_own_numbers_can_be_missing(xlsx):
    def add(book):
        sheet = book.create_sheet("Raw")
        sheet.sheet_state = "hidden"
        for row in [["p", "q"], *zip(cycle(1, -999), TRUTH.tolist(), strict=True)]:
            sheet.append(row)

    book = xlsx([["a", "b"], [1, 2]], add)
    raw = read(book, sheet="raw", missing=["-999"])
    assert (raw.report.sheets, raw.report.sheet, raw.report.notes) == (["Sheet", "Raw"], "Raw", [])
    np.testing.assert_array_equal(raw.columns[0].values, cycle(1, np.nan))
    with pytest.raises(TableError, match=r"no sheet “Old”\. The sheets are “Sheet” and “Raw”"):
        read(book, sheet="Old")


def test_sheets_of_about_one_size_are_asked_about(xlsx):
    rows = [["a", "b"], *NOISE[:2].T.tolist()]
    book = xlsx(rows, lambda book: [*map(book.create_sheet("2024").append, rows[:30])])
    assert answers(book) == ["sheet Sheet", "sheet 2024"]
    assert len(load(book, sheet="2024").y) == 29


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"header_row": 99}, "Row 99 is empty or past the end"),
        ({"sheet": "A"}, "not a workbook"),
        ({"numbers": ["nope"]}, "no column “nope”"),
        ({"categories": ["a"]}, "“a” has 80 values, and a category 50 at most"),
    ],
)
def test_options_that_cannot_be_followed(options, message):
    with pytest.raises(TableError, match=message):
        load(text(a=range(80), b=range(80)), **options)


ARFF = "@RELATION r\n@ATTRIBUTE 'a b' REAL\n@ATTRIBUTE k {u,v}\n@ATTRIBUTE y REAL\n@DATA\n% x\n"
ARFF += "".join(f"{i * i / 2},{'uv?'[i % 3]},{'?' if i == 2 else i % 4}\n" for i in range(12))


@pytest.mark.parametrize(
    "change",
    [
        ("", ""),
        ("{u,v}", "STRING"),
        ("REAL", "integer"),
        ("E ", "E\t"),
        (",", ", "),
        ("\n", "\r\n"),
    ],
    ids=str,
)
def test_an_arff_file_with_gaps_and_comments_keeps_its_row_numbers(change):
    content = ARFF.replace(*change)
    data = load(content)
    assert (data.inputs, data.X.shape, data.X[1, 0]) == (["a b", "k"], (11, 4), 0.5)
    assert notes(content)[0] == "Dropped 1 row with no number for the target: row 9."


def test_an_arff_file_with_dates_or_sparse_rows():
    head = "@relation r\n@attribute at date 'yyyy-MM-dd'\n@attribute x real\n@attribute y real\n"
    rows = "".join(f"{{0 2024-01-{9 + k},1 {k % 5},2 {k % 3}}}\n" for k in range(1, 13))
    data = load(f"{head}@data\n{rows}", task="numbers")
    assert data.ordered and data.X[:, 0].tolist() == [k % 5 for k in range(1, 13)]
    with pytest.raises(TableError, match=r"ARFF file cannot be read \(.*row 8\)"):
        read(ARFF.replace("0.5,v", "0.5,w"))


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_spaces_inside_labels_do_not_separate(separator):
    content = text(flat=[f"flat {1234567 + i % 2}" for i in range(40)], a=cycle(1, 2, 3))
    assert read(content.replace(b",", separator.encode())).columns[0].kind == "category"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", ["温度", "цена", "µg/m³", "σ²"])
def test_names_in_any_script(name, encoding):
    content = text(**{name: NOISE[1]}, y=TRUTH).decode().replace("-", "−").encode(encoding)
    first = read(content).columns[0]
    assert (first.name, first.values.tolist()) == (name, NOISE[1].tolist())


def test_the_encoding_can_be_given():
    content = "a;é\n−3;0.5\n4;1.5\n".encode()
    assert read(content, encoding="utf-8").columns[0].values.tolist() == [-3, 4]
    assert read(content, encoding="windows-1252").columns[1].name == "Ã©"
    with pytest.raises(TableError, match="not text in utf-8"):
        read("é,b\n1,2".encode("cp1252"), encoding="utf-8")
    unmarked = "a;é\n−3;0.5\n4;1.5\n".encode("utf-16-le")
    assert read(unmarked, encoding="utf-16").columns[1].name == "é"
