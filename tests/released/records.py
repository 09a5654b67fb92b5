"""Read the records in data/, and compare today's output with them."""

import csv
import io
import json
from pathlib import Path

import numpy as np


def recorded(name):
    return json.loads((Path(__file__).parent / "data" / f"{name}.json").read_text("utf-8"))


def meaning(text):
    """A setting's value, so that 1e-3 equals 0.001."""
    try:
        return [float(item) for item in str(text).split(",")]
    except ValueError:
        return text


def assert_settings(found, expected):
    assert {key: meaning(found.get(key)) for key in expected} == {
        key: meaning(text) for key, text in expected.items()
    }


def rows_of(text, columns):
    """The released columns come first and in order; others may follow."""
    reader = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert reader.fieldnames[: len(columns)] == columns
    return list(reader)


def assert_table(text, record):
    """Every recorded series is there, with every recorded row. There may be more of both."""
    found = {}
    for row in rows_of(text, record["columns"]):
        numbers = [row.get(column) or "nan" for column in ("x", "y", "stderr", "z")]
        found.setdefault(f"{row['panel']}/{row['series']}", []).append(numbers)
    assert not record["series"].keys() - found.keys()
    tolerance = record["tolerance"]
    for name, samples in record["series"].items():
        rows = np.array(found[name], float)
        for sample in samples:
            expected = np.array(sample, float)  # null becomes NaN, like an empty cell
            close = np.isclose(
                rows[:, : expected.size], expected, tolerance, tolerance / 100, equal_nan=True
            )
            assert close.all(axis=1).any(), f"{name} has lost the row {sample}"
