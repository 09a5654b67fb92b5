import io

import openpyxl
import pytest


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
