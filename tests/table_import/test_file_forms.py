"""One table, saved in the ways that people save tables, always gives the same numbers."""

import csv
import datetime
import io

import numpy as np
import pytest

from components.table_import.limits import TableError
from components.table_import.samples import sample_file, sample_note
from tests.support.tables import answers, load, notes

HEADER = ["city", "area", "balance", "price"]
ROWS = [
    [["Malmö", "Lund"][i % 2], 987.5 + 41.25 * i * i, (-1) ** i * (i + 0.5), 1_200_000.75 - 999 * i]
    for i in range(12)
]
X = np.array([[city == "Malmö", area, balance] for city, area, balance, _ in ROWS])
Y = np.array([row[-1] for row in ROWS])


def text(rows=(HEADER, *ROWS), number=str, **dialect):
    stream = io.StringIO()
    written = ([number(c) if isinstance(c, float) else c for c in row] for row in rows)
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(written)
    return stream.getvalue()


def grouped(thousands, mark):
    return lambda value: f"{value:,}".translate(str.maketrans({",": thousands, ".": mark}))


def total(label, rows):
    return [label, *(sum(row[at] for row in rows) for at in (1, 2, 3))]


INDEXED = [[(7 * i) % 13, *row] for i, row in enumerate(ROWS)]
FORMS = {
    "clean": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "declared separator": "sep=;\n" + text(delimiter=";"),
    "spaces after commas": text().replace(",", ", "),
    "separator at the end": text(lineterminator=",\n"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "CRLF": text(lineterminator="\r\n"),
    "CR": text(lineterminator="\r"),
    "CR CR LF": text(lineterminator="\r\r\n"),
    "no last line end": text().rstrip(),
    "decimal commas": text(number=grouped("", ","), delimiter=";"),
    "quoted decimal commas": text(number=grouped("", ",")),
    "thousands commas": text(number=grouped(",", ".")),
    "thousands points": text(number=grouped(".", ","), delimiter=";"),
    "thousands spaces": text(number=grouped("\u202f", ","), delimiter="\t"),
    "thousands apostrophes": text(number=grouped("'", "."), delimiter=";"),
    "exponents": text(number="{:.12E}".format),
    "minus signs": text().replace("-", "−"),
    "accounting": text(number=lambda v: f"(${-v:,})" if v < 0 else f"${v:,}"),
    "units": text(number="{} m²".format),
    **{name: text().encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "utf-16-be": ("\ufeff" + text()).encode("utf-16-be"),
    "padded with the other separator": text(delimiter=";", lineterminator=";,,\n"),
    "total of a year": text([HEADER, *ROWS, ["Total 2023", 1.0, 2.0, 3.0]]),
    "unlabelled total": text([HEADER, *ROWS, total("", ROWS)]),
    "total on top": text([HEADER, total("Sweden", ROWS), *ROWS]),
    "subtotals": text(
        [
            HEADER,
            *ROWS[:5],
            total("North total", ROWS[:5]),
            *ROWS[5:],
            total("South total", ROWS[5:]),
            total("All cities", ROWS),
        ]
    ),
    "title": "Sales, by city\n\n" + text(),
    "padded title": "Sales;;;\nYear;2024;;\n" + text(delimiter=";"),
    "settings above": "Version,2,3\n" + text(),
    "two header rows": text([["Place", "Size", "", "Money"], HEADER, *ROWS]),
    "units row": text([HEADER, ["", "m2", "kr", "kr"], *ROWS]),
    "empty rows": text([[], HEADER, [], *ROWS[:5], [""] * 4, ["  "], *ROWS[5:], []]),
    "repeated header": text([HEADER, *ROWS[:5], HEADER, *ROWS[5:]]),
    "total and source": text([HEADER, *ROWS, ["Total", 1.0, 2.0, 3.0], ["Source: us"]]),
    "no header": text(ROWS),
    "no header, decimal commas": text(ROWS, grouped("", ","), delimiter=";"),
    "title and no header": "Sales\n" + text(ROWS),
    "years as names": text([["city", 2019, 2020, 2021], *ROWS]),
    "numbers among names": text([["city", 850, 852.5, "fat"], *ROWS]),
    "unnamed index": text([["", *HEADER], *INDEXED]),
    "index left out of the header": text([HEADER, *INDEXED]),
    "categories typed loosely": text().replace("Lund", " LUND ", 2),
}


@pytest.mark.parametrize("form", FORMS)
def test_text_forms(form):
    data = load(FORMS[form])
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, Y)


def add_other_sheets(book):
    book.create_sheet("Cover", 0).append(["Read me", 1])
    hidden = book.create_sheet("Old")
    hidden.sheet_state = "hidden"
    for index in range(50):
        hidden.append([index, 1, 2])


def format_a_far_cell(book):
    book.active["Z200000"].number_format = "0.00"


@pytest.mark.parametrize(
    ("rows", "change"),
    [
        ([HEADER, *ROWS], None),
        (ROWS, None),
        ([["Sales"], [], *([None, None, *row] for row in (HEADER, *ROWS))], None),
        ([HEADER, *ROWS[:6], *([str(c).replace(".", ",") for c in row] for row in ROWS[6:])], None),
        ([[*HEADER, "sold"], *([*row, datetime.date(2024, 1, 2)] for row in ROWS)], None),
        ([HEADER, *ROWS], add_other_sheets),
        ([HEADER, *ROWS], format_a_far_cell),
    ],
    ids=["clean", "no header", "offset", "text numbers", "dates", "sheets", "far format"],
)
def test_workbook_forms(xlsx, rows, change):
    data = load(xlsx(rows, change))
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, Y)


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("title", "Skipped 1 row above the table: row 1."),
        ("units row", "Skipped 1 row of units or other text below the names: row 2."),
        ("repeated header", "Skipped 1 row repeating the names: row 7."),
        ("total and source", "Skipped 2 rows of totals or notes below the table: rows 14 and 15."),
        ("subtotals", "Skipped 3 rows holding the totals of others: rows 7, 15 and 16."),
        ("no header", "No row of names was found, so the columns are numbered."),
        ("years as names", "Row 1 was read as the names, though it holds numbers."),
        ("unnamed index", "Set aside 1 column holding identifiers: “column 1”."),
        ("cp1252", "The file was read as Windows-1252, since it is not UTF-8."),
    ],
)
def test_nothing_is_skipped_silently(form, note):
    assert note in notes(FORMS[form])
    assert note not in notes(FORMS["clean"])


def test_names_match_whatever_their_spaces_or_case():
    content = text([[" City ", "Living  Area", "balance", "PRICE"], *ROWS])
    data = load(content, target="living_area", inputs=["price ", "CITY"])
    assert (data.target, data.inputs) == ("Living Area", ["City", "PRICE"])


def test_a_last_category_called_average_is_not_a_total():
    assert len(load(text().replace("Lund", "Average")).y) == len(ROWS)


def doubtful(mark, separator):
    rows = ([i * i, f"{i + 1}{mark}250"] for i in range(10))
    return text([["a", "b"], *rows], delimiter=separator)


@pytest.mark.parametrize(("mark", "point", "comma"), [(".", 1.25, 1250), (",", 1250, 1.25)])
def test_an_ambiguous_number_stops_until_the_mark_is_given(mark, point, comma):
    with pytest.raises(TableError, match=f"“1{mark}250” in row 2, column “b”.*decimal mark"):
        load(doubtful(mark, ";"))
    assert load(doubtful(mark, ";"), decimal="point").y[0] == point
    assert load(doubtful(mark, ";"), decimal="comma").y[0] == comma


def test_another_column_or_the_separator_settles_the_mark():
    assert load(doubtful(".", ";").replace("\n4;", "\n4,5;")).y[0] == 1250
    assert load(doubtful(".", ",")).y[0] == 1.25
    thousands = load(doubtful(",", ","))
    assert thousands.y[0] == 1250
    assert "thousands separators" in notes(doubtful(",", ","))[0]


def test_the_wrong_mark_never_turns_numbers_into_categories():
    with pytest.raises(TableError, match=r"“1200000\.75” in row 2"):
        load(text(), decimal="comma", target="price")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows of data"),
        ("a\n1\n2\n", "only one column"),
        (text([HEADER, *ROWS[:3]]), "3 usable rows, and needs 8"),
        (text().replace("1152.5", "1152,5"), "Row 4 has 5 cells, but row 1 has 4"),
        (text().replace("1152.5", '"1152,5"'), "row 2, column “area”.* row 4, column “area”"),
        (text().replace("1152.5", '"1152.5'), "Row 4 has a quotation mark"),
        (text().replace("1152.5", "\0"), "Row 4 holds binary data"),
        ("a,b\n" + "x,u\n" * 18, "no column of numbers"),
        (text().encode("utf-16-le"), "binary data.*in UTF-8"),
        (b"\xd0\xcf\x11\xe0 and so on", "old Excel workbook"),
        (b"PK\x03\x04 and so on", "damaged"),
    ],
)
def test_unusable_files_name_the_cause(content, message):
    with pytest.raises(TableError, match=message):
        load(content)


@pytest.mark.parametrize(
    "first", [["Area", 850, 900, 950], ["Lund", "pending", 0.5, 1_200_000.0]], ids=str
)
def test_a_first_row_that_may_be_names_or_data_is_asked_about(first):
    content = text([first, *ROWS])
    assert answers(content) == ["header_row 1", "header_row 0"]
    assert load(content, header_row=1).y.tolist() == Y.tolist()


def test_short_and_joined_rows_are_reported():
    assert "fewer cells than the others" in notes(text().replace("1152.5,", ""))[0]
    stray = text().replace("Malmö,1152.5", '"Malmö,1152.5').replace("Lund,1358", 'Lund",1358')
    assert "more than one line: row 4." in notes(stray)[0]


def test_the_sample_comes_with_its_permission_note():
    data = load(sample_file())
    assert (data.X.shape, data.target, notes(sample_file())) == ((215, 100), "fat", [])
    assert "redistributed as long as this permission note is attached" in sample_note()
