"""A table's bytes through the reader, with options as keywords."""

import io
import zipfile

import pytest

from components.table_import import inputs, predictions
from components.table_import.limits import SERVER, TableError
from components.table_import.questions import Report, TableOptions
from components.table_import.reading import read_table


def text(**columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines).encode()


def read(content, report=None, limits=SERVER, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return read_table(content, TableOptions(**options), report or Report(), limits)


def load(content, report=None, blend=False, **options):
    prepare = predictions.prepare_predictions if blend else inputs.prepare
    return prepare(read(content, report, **options))


def notes(content, **options):
    load(content, report := Report(), **options)
    return report.notes


def questions(content, **options):
    """Each question's text, with its answers as they would be typed."""
    with pytest.raises(TableError):
        load(content, report := Report(), **options)
    return {
        question.text: [" ".join([answer.option, *answer.values]) for answer in question.answers]
        for question in report.questions
    }


def answers(content, **options):
    """Those to the only question."""
    (only,) = questions(content, **options).values()
    return only


def repacked(content, change):
    """A workbook whose first sheet has had its XML changed."""
    name = "xl/worksheets/sheet1.xml"
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return stream.getvalue()
