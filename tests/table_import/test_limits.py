"""Tables at the limits are read, larger ones refused, and no bytes cause any other error."""

import io
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
import python_calamine
from hypothesis import given, settings
from hypothesis import strategies as st

from components.table_import.limits import MAX_BYTES, SERVER, TableError
from tests.support.tables import load, notes, read, repacked

SMALL = [["a", "b"], *([i * i, i % 3 + 0.5] for i in range(10))]


def numbers(rows, columns):
    digits = np.random.default_rng(0).integers(0, 7, (23, columns))
    lines = [",".join(map(str, row)) for row in digits]
    header = ",".join(f"x{c}" for c in range(columns))
    return "\n".join([header, *(lines[r % 23] for r in range(rows))]).encode()


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), [(50_000, 3), (10, 1_000)])
def test_the_largest_tables_are_accepted(rows, columns):
    content = b"A title\n" + numbers(rows, columns) + b"\nA footnote"
    assert load(content, task="numbers").X.shape == (rows, columns - 1)


def test_ten_megabytes_are_accepted_and_one_byte_more_is_not():
    content = (numbers(10, 2) + b"\n" + (b" " * 999 + b"\n") * 11_000)[:MAX_BYTES]
    assert len(read(content).row_numbers) == 10
    with pytest.raises(TableError, match="larger than 10 MB"):
        read(content + b" ")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        (50_001, 2, "more than 50,000 rows"),
        (900_000, 2, "more than 50,000 rows"),
        (3, 1_001, "Row 1 has more than 1,000 columns"),
        (1, 100_000, "Row 1 has more than 1,000 columns"),
    ],
)
def test_larger_tables_are_refused(rows, columns, message):
    with pytest.raises(TableError, match=message):
        read(numbers(rows, columns))


def test_the_cells_are_bounded():
    limits = replace(SERVER, cells=100)
    read(numbers(10, 10), limits=limits)
    with pytest.raises(TableError, match="cells"):
        read(numbers(11, 10), limits=limits)


def test_categories_cannot_widen_a_table_beyond_the_limit():
    header = ",".join([*(f"c{c}" for c in range(30)), "y"])
    lines = [",".join([*[f"kind {r % 40}"] * 30, str(r * r)]) for r in range(80)]
    content = "\n".join([header, *lines])
    assert load(content).X.shape == (80, 1_000)
    assert notes(content)[0].startswith("Set aside 5 columns of categories")


def test_sparse_rows_cannot_unpack_beyond_the_limit():
    limits = replace(SERVER, cells=1_000)
    head = "".join(f"@attribute x{c} real\n" for c in range(100))
    with pytest.raises(TableError, match="cells"):
        read(f"@relation r\n{head}@data\n" + "{1 1}\n" * 21 + "not a row", limits=limits)


def test_a_column_that_starts_late_keeps_its_rows(xlsx):
    rows = [["a", "b"], *([i * i, i % 3] + [i + 0.5] * (i >= 120) for i in range(130))]
    late = read(xlsx(rows)).columns[-1].values
    np.testing.assert_array_equal(late, [np.nan] * 120 + [i + 0.5 for i in range(120, 130)])


@pytest.mark.parametrize(
    ("filler", "count", "message"),
    [
        (b" ", 9 * MAX_BYTES, "unpacks to far more"),
        (b"<c/>", 500_000, "unpacks to far more"),
        (b"<row><c><v>1</v></c></row>", 60_000, "more than 50,000 rows"),
    ],
    ids=["bytes", "one endless row", "rows"],
)
def test_a_workbook_that_unpacks_to_too_much_is_never_parsed(
    xlsx, monkeypatch, filler, count, message
):
    end = b"</sheetData>"
    content = repacked(xlsx(SMALL), lambda xml: xml.replace(end, filler * count + end))
    assert len(content) < MAX_BYTES / 10
    monkeypatch.delattr(python_calamine, "load_workbook")
    with pytest.raises(TableError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("cell", "message"),
    [("XFD1048576", "row 1,048,576"), ("A900000", "row 900,000"), ("XFD3", "1,000 columns")],
)
def test_a_huge_sparse_sheet_is_refused(xlsx, cell, message):
    with pytest.raises(TableError, match=message):
        read(xlsx(SMALL, lambda book: book.active.__setitem__(cell, 1)))


def test_a_long_string_cannot_be_shared_by_countless_cells(xlsx, monkeypatch):
    content = xlsx([["a", "b" * 30_000], *SMALL[1:]])
    assert len(read(content).row_numbers) == 10
    end, row = b"</sheetData>", b'<row><c t="s"><v>0</v></c></row>'
    stream = io.BytesIO(repacked(content, lambda xml: xml.replace(end, row * 9_000 + end)))
    with zipfile.ZipFile(stream, "a") as book:
        book.writestr("xl/sharedStrings2.xml", b"<si><t>" + b"b" * 30_000 + b"</t></si>")
    monkeypatch.delattr(python_calamine, "load_workbook")
    with pytest.raises(TableError, match="unpacks to far more"):
        read(stream.getvalue())


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), [(50_000, 100), (19_000, 260), (5_000, 1_000)])
def test_a_sheet_may_reach_as_far_as_the_largest_tables(xlsx, rows, columns):
    content = xlsx(SMALL, lambda book: book.active.cell(rows, columns, "The end"))
    assert read(content).row_numbers.tolist() == list(range(2, 12))


def test_a_sheet_with_too_many_values_is_refused_before_it_is_parsed(xlsx, monkeypatch):
    content = xlsx([["a", "b"], *([row, row % 7] for row in range(49))])
    assert len(read(content, limits=replace(SERVER, sheet_cells=100)).row_numbers) == 49
    monkeypatch.delattr(python_calamine, "load_workbook")
    with pytest.raises(TableError, match=r"more than 99 values.*Save it as CSV"):
        read(content, limits=replace(SERVER, sheet_cells=99))


def test_a_workbook_may_not_define_entities(xlsx):
    entity = b'<!DOCTYPE worksheet [<!ENTITY one "1">]><worksheet'
    content = repacked(xlsx(SMALL), lambda xml: xml.replace(b"<worksheet", entity))
    with pytest.raises(TableError, match="damaged"):
        read(content)


def read_or_refuse(content, decimal="auto"):
    for blend in (False, True):
        with suppress(TableError):
            data = load(content, blend=blend, decimal=decimal)
            assert np.isfinite(data.X).all()
            assert np.isfinite(data.y).all()
            assert len(data.X) == len(data.y)


STARTS = st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"PK\x03\x04", b"sep=", b"a,b\n1,"])
CELLS = st.text("0123456789.,-+e()$% \"k'\x01−٣²", max_size=6) | st.sampled_from(
    ["", "1", "2.5", "1,234", "1e999", "inf", "NA", "Total", "id", "2024-01-02", "a", "\n"]
)


@given(STARTS, st.binary(max_size=200))
def test_any_bytes_give_a_table_or_a_table_error(start, rest):
    read_or_refuse(start + rest)


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 3), CELLS), max_size=25),
    st.sampled_from(",;\t"),
    st.sampled_from(["auto", "point", "comma"]),
)
def test_any_cells_give_a_table_or_a_table_error(changes, separator, decimal):
    rows = [["a", "b", "c"], *([str(i * i), str(i % 3), str(20 - i)] for i in range(11))]
    for row, column, cell in changes:
        rows[row][column : column + 1] = [cell]
    read_or_refuse("\n".join(map(separator.join, rows)).encode(), decimal)


@settings(max_examples=60)
@given(position=st.integers(0, 1500), patch=st.binary(min_size=1, max_size=3), inside=st.booleans())
def test_any_damage_to_a_workbook_gives_a_table_or_a_table_error(xlsx, position, patch, inside):
    def damage(data):
        return data[:position] + patch + data[position + len(patch) :]

    read_or_refuse(repacked(xlsx(SMALL), damage) if inside else damage(xlsx(SMALL)))
