"""Compressed files, Parquet, .npy and long texts give what the same table gives cell by cell."""

import bz2
import gzip
import io
import lzma
import pickle
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile
from dataclasses import replace
from decimal import Decimal
from importlib import import_module

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from components.cli.progress import progress_line
from components.table_import import columns, compressed, delimited
from components.table_import.limits import BLEND_COMMAND, MAX_BYTES, SERVER, TableError
from components.table_import.questions import Report, TableOptions
from components.table_import.reading import read_table
from tests.support.archives import zipped
from tests.support.commands import weights_in
from tests.support.tables import load, read

ROWS = 40
RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame({"a": RANDOM.normal(size=ROWS), "y": RANDOM.normal(size=ROWS)}).round(4)
CSV = FRAME.to_csv(index=False).encode()
COUNT = np.arange(ROWS)
DAYS = pd.date_range("2024-01-30", periods=ROWS)
GAPS = COUNT % 7 == 3


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def as_parquet(table, **options):
    parquet.write_table(pa.table(table), stream := io.BytesIO(), **options)
    return stream.getvalue()


def seen(table):
    return [
        (c.name, c.kind, list(c.levels), [*map(repr, c.values.tolist())], list(c.suspects), c.unit)
        for c in table.columns
    ]


PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zstd": import_module([*compressed.LIBRARIES.values()][-1]).compress,
    "zip": lambda content: zipped({"d/": "", "d/t.csv": content, "__MACOSX/d/._t.csv": "x"}),
}


@pytest.mark.parametrize("name", ["predictions.parquet", "predictions.npy", "predictions.csv.gz"])
def test_the_command_blends_each_form(run, name):
    report = run("blend", name)
    assert "60 rows" in report
    weights = [*weights_in(report).values()]
    assert len(weights) == 2
    assert weights == [*weights_in(run("blend", "predictions.csv.gz")).values()]


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_a_compressed_file_is_read_as_what_it_holds(pack):
    assert seen(read(pack(CSV))) == seen(read(CSV)) == seen(read(pack(FRAME.to_parquet())))
    with pytest.raises(TableError, match="damaged"):
        read(pack(CSV)[:-30])
    with pytest.raises(TableError, match="Unpacked, the file is larger than 1 MB"):
        read(pack(b"1,2\n" * 2**18 + b"1"), limits=replace(SERVER, bytes=2**20))


@pytest.mark.parametrize(
    "values",
    [
        np.where(GAPS, np.nan, COUNT / 7),
        np.where(GAPS, -999.9, COUNT / 7).astype(np.float32),
        np.where(COUNT == 5, np.inf, COUNT / 8),
        (COUNT / 10).astype(np.float16),
        pd.array(np.where(GAPS, None, COUNT**2), "Int64"),
        pd.array(np.where(GAPS, None, COUNT % 3 == 0), "boolean"),
        COUNT % 3 == 0,
        pd.Categorical(np.where(GAPS, None, np.array(["low", "high", "NA"])[COUNT % 3])),
        pd.Categorical(COUNT % 4),
        [f" {k}.125" for k in COUNT],
        [f"{k} kg" for k in COUNT],
        [Decimal(int(k)) / 4 for k in COUNT],
        [None] * ROWS,
        DAYS.where(~GAPS),
        DAYS.date,
        DAYS + pd.to_timedelta(COUNT, "min"),
        DAYS.tz_localize("Europe/Berlin"),
        pd.period_range("2020-01", periods=ROWS, freq="M"),
    ],
)
def test_a_parquet_column_is_read_as_in_a_csv(values):
    frame = FRAME.assign(x=values)
    ours, theirs = read(frame.to_parquet(row_group_size=16)), read(frame.to_csv(index=False))
    assert seen(ours) == seen(theirs)
    assert ours.report.notes == theirs.report.notes


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(RANDOM.permutation(ROWS)),
        pd.RangeIndex(ROWS, name="id"),
        pd.RangeIndex(100, 100 + ROWS),
        DAYS.rename("date"),
        pd.MultiIndex.from_arrays([COUNT // 4, COUNT % 4], names=["patient_id", "visit"]),
    ],
)
def test_an_index_comes_first_as_in_a_csv(index):
    frame = FRAME.set_axis(index)
    assert seen(read(frame.to_parquet())) == seen(read(frame.to_csv()))


def test_long_identifiers_stay_apart():
    frame = FRAME.assign(id=2**60 + COUNT)
    for content in (frame.to_parquet(), frame.to_csv(index=False)):
        assert read(content).columns[-1].levels == [str(2**60 + k) for k in range(ROWS)]


def test_lists_are_set_aside_and_bytes_are_labels():
    table = read(FRAME.assign(shares=[[0.5, 0.5]] * ROWS, key=[b"\xff", b"\xfe"] * 20).to_parquet())
    assert table.report.notes == ["Set aside 1 column holding lists or records: “shares”."]
    assert table.columns[-1].levels == ["fe", "ff"]


@pytest.mark.parametrize("dtype", ["f8", ">f8", "f4", "i2", "U8"])
@pytest.mark.parametrize("order", "CF")
def test_the_first_column_of_an_array_is_the_target(dtype, order):
    array = np.round(100 * RANDOM.normal(size=(ROWS, 3)))
    data = load(npy(array.astype(dtype, order=order)))
    np.testing.assert_array_equal(np.column_stack([data.y, data.X]), array)


def test_an_array_of_records_has_names():
    assert seen(read(npy(FRAME.to_records(index=False)))) == seen(read(CSV))


def tarred():
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("t.csv"))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(FRAME.to_numpy(object)), "could run code"),
        (pickle.dumps(FRAME), "could run code"),
        (npy(np.ones((9, 2, 2, 2))), r"shape \(9, 2, 2, 2\)"),
        (npy(np.ones((9, 2), complex)), "neither real numbers"),
        (npy(np.ones((0, 2))), "empty"),
        (npy(np.ones((2, 1001))), "1,001 columns"),
        (npy(np.ones((9, 2)))[:-8], "cut short"),
        (npy(np.ones((9, 2))).replace(b"(9, 2), }     ", b"(900000, 2), }"), "50,000 rows"),
        (FRAME.to_parquet()[:-9], "cut short"),
        (FRAME[:0].to_parquet(), "empty"),
        (as_parquet({"a": np.zeros(50_001), "b": np.zeros(50_001)}), "50,000 rows"),
        (zipped({"a.csv": CSV, "b.csv": CSV}), "holds “a.csv” and “b.csv”"),
        (zipped({"a.csv": CSV}, zipfile.ZIP_BZIP2), "unusual way"),
        (gzip.compress(gzip.compress(CSV)), "twice"),
        (tarred(), "tar archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(TableError, match=cause):
        read(content)


def test_what_unpacks_to_a_gigabyte_is_refused_with_little_memory():
    content = gzip.compress(b"1,2\n" * 2**18) * 1024
    tracemalloc.start()
    with pytest.raises(TableError, match="larger than 10 MB"):
        read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * MAX_BYTES


@pytest.mark.parametrize("store_schema", [True, False])
def test_a_long_text_cannot_be_repeated_by_countless_rows(store_schema):
    texts = pa.DictionaryArray.from_arrays(np.zeros(40_000, np.int32), ["x" * 10**6])
    content = as_parquet({"a": texts, "b": np.zeros(40_000)}, store_schema=store_schema)
    with pytest.raises(TableError, match="unpacks to more than 80 MB"):
        read(content)


def test_a_parquet_footer_cannot_understate_what_the_pages_unpack_to():
    columns = {"a": ["x" * 2**20] * 8, "b": np.arange(8)}
    content = as_parquet(columns, use_dictionary=False, write_statistics=False)
    size = parquet.read_metadata(io.BytesIO(content)).row_group(0).column(0).total_uncompressed_size
    saved = bytes((2 * size >> shift) & 127 | 128 * (shift < 21) for shift in (0, 7, 14, 21))
    assert content.count(saved) == 1
    forged = content.replace(saved, b"\x82\x80\x80\x00")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(TableError, match="more than 1 MB"):
        patch.delattr(parquet.ParquetFile, "iter_batches")
        read(forged, limits=replace(SERVER, unpacked=2**20))


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("compression", ["none", "snappy", "zstd", "gzip"])
def test_parquet_is_read_however_its_pages_are_written(version, compression):
    options = {"data_page_size": 64, "write_batch_size": 4, "write_page_checksum": True}
    content = as_parquet(FRAME, data_page_version=version, compression=compression, **options)
    assert seen(read(content)) == seen(read(CSV))


def test_a_code_is_found_among_many_float32s():
    array = RANDOM.normal(size=(60_000, 2)).astype(np.float32)
    array[7] = 0.1, -999.9
    table = read(npy(array), limits=BLEND_COMMAND, missing=["0.1"])
    assert all(np.isnan(column.values[7]) for column in table.columns)


@settings(max_examples=60, deadline=None)
@given(st.integers(0, 3000), st.binary(min_size=1, max_size=3), st.booleans())
def test_any_damage_gives_a_table_or_a_table_error(position, patch, is_array):
    content = npy(FRAME) if is_array else FRAME.assign(k=["u", "v"] * 20).to_parquet()
    at = position % len(content)
    try:
        assert len(read(content[:at] + patch + content[at + len(patch) :]).columns) > 1
    except TableError as problem:
        assert str(problem).endswith(".")


def outcome(content, **options):
    try:
        table = read(content, report := Report(), **options)
    except TableError as problem:
        return str(problem)
    faults = [(c.first_unreadable, list(c.gaps)) for c in table.columns]
    return seen(table), faults, table.row_numbers.tolist(), report.notes, report.questions


ODD_CELLS = ["", "NA", "nan", "inf", "1e99", "-999", "1,5", "1.234", "007", " 2 ", "5 kg", "Total"]
ODD_CELLS += [
    '"3"',
    '"a,b"',
    ' "a"',
    '"x\ny"',
    '"',
    'a"b',
    '"a"b',
    "\n",
    "\n\n",
    ";",
    ",",
    "é",
    "+1",
]
ODD_CELLS += [".5", "5.", "0x1", "1_0", "1e", "\t", "\xa01", "\nid,a,kind,y\n", "\n,,,\n"]


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(1, 260), st.integers(0, 4), st.sampled_from(ODD_CELLS)), max_size=4
    ),
    st.sampled_from([",", ";", "\t", " "]),
    st.sampled_from(["{}.25", "{},25", "{}.125", "{},125", "{}"]),
    st.sampled_from([{}, {"decimal": "comma"}, {"missing": ["3"]}, {"categories": ["y"]}]),
)
def test_blocks_give_what_single_rows_give(changes, separator, form, options):
    rows = [[str(k), form.format(1 + k * k % 97), "uv"[k % 2], str(k % 11)] for k in range(260)]
    rows.insert(0, ["id", "a", "kind", "y"])
    for row, column, cell in changes:
        rows[row][column : column + 1] = [cell]
    content = "A title\n" + "\n".join(map(separator.join, rows)) + "\nA footnote"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"BLOCK_BYTES": 300, "HEAD_ROWS": 90, "TAIL_LINES": 50}.items():
            patch.setattr(delimited, name, value)
        in_blocks = outcome(content, **options)
    assert in_blocks == outcome(content, **options)


@pytest.mark.slow
def test_long_clean_tables_never_go_cell_by_cell(monkeypatch):
    frame = pd.DataFrame(RANDOM.normal(size=(60_000, 3)), columns=["y", "a", "b"])
    frame.loc[30_000, "a"], frame.loc[30_001, "b"] = np.nan, -999
    forms = frame.to_csv(index=False), frame.to_csv(index=False, sep=";", decimal=",", na_rep="NA")
    monkeypatch.delattr(columns.Cells, "__init__")
    for content in (*forms, frame.to_parquet(), npy(frame)):
        table = read(content, limits=BLEND_COMMAND)
        found = np.column_stack([column.values for column in table.columns])
        np.testing.assert_array_equal(found, frame.replace(-999, np.nan))
        with pytest.raises(TableError, match="50,000 rows"):
            read(content)


@pytest.mark.slow
def test_a_long_text_keeps_leading_zeros():
    lines = (f"{k:07},{k % 7}.5,{k % 5}" for k in range(90_000))
    table = read("\n".join(["id,a,y", *lines]), limits=BLEND_COMMAND)
    assert table.columns[0].written[50_000] == "0050000"


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(BLEND_COMMAND.bytes + 1)
    with pytest.raises(TableError, match="larger than 2 GB"):
        read_table(path, TableOptions(), Report(), BLEND_COMMAND)


@pytest.mark.slow
def test_a_short_text_loads_no_library_of_another_form():
    code = (
        "import sys; from components.table_import.reading import *; "
        f"read_table({CSV!r}, TableOptions(), Report()); "
        "print({'pyarrow', 'python_calamine', 'arff'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_sees_progress_and_none_is_left_on_it(monkeypatch, capsys, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with progress_line() as progress:
        read(FRAME.to_parquet(), Report(progress=progress))
    shown = capsys.readouterr().err
    assert ("Reading: 67%" in shown and shown.endswith(" \r")) if is_terminal else not shown


def test_a_stream_far_past_the_limit_is_refused_from_its_start():
    content = gzip.compress(b"1,2\n" * 2**18, 1) * 400
    with pytest.raises(TableError, match="by its start, the unpacked file is larger than 200 MB"):
        read(content, limits=replace(BLEND_COMMAND, bytes=200 * 2**20))


def test_many_text_identifiers_keep_their_rows():
    ids = [f"{'éZa'[k % 3]}{k:x}" for k in np.random.default_rng(0).integers(10**6, size=60_000)]
    content = pd.DataFrame({"id": ids, "y": 1.5}).to_parquet()
    column = read(content, limits=BLEND_COMMAND).columns[0]
    levels, positions = np.unique(np.char.lower(ids), return_inverse=True)
    assert column.levels == levels.tolist() and (column.values == positions).all()
    assert column.written.tolist() == ids
