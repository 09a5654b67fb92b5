import io

import openpyxl
import pytest

from components.cli import main
from tests.support.commands import DATA


@pytest.fixture(scope="session")
def xlsx():
    """Makes a workbook's bytes from rows, after `change` has had its way with the workbook."""

    def make(rows, change=None):
        book, stream = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        if change:
            change(book)
        book.save(stream)
        return stream.getvalue()

    return make


@pytest.fixture
def run(capsys):
    def run(command, file, *flags):
        status = main([command, str(DATA / file), *flags])
        out, err = capsys.readouterr()
        assert (status, bool(err)) in ((0, False), (1, True))
        return out or err

    return run
