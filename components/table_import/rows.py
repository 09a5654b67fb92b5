"""What the readers of each file form hand on."""

from typing import NamedTuple

from components.table_import.limits import MARGIN, MAX_COLUMNS, too_many_columns


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]  # stripped, without empty ones at the end
    fields: int  # how many the line had, empty ones included; 0 in a workbook


def trimmed_row(number: int, cells: list[str], fields: int) -> Row | None:
    """None for an empty row."""
    if not any(cells):
        return None
    while not cells[-1]:
        cells.pop()
    if len(cells) > MAX_COLUMNS + MARGIN:
        raise too_many_columns(number)
    return Row(number, cells, fields)
