"""Whether a file writes one and a half as 1.5 or as 1,5."""

from collections.abc import Iterable
from dataclasses import dataclass

from components.table_import.cells import NATIVE, all_bare, number
from components.table_import.errors import DecimalMarkError
from components.text import quoted

OTHER_MARK = {".": ",", ",": "."}


@dataclass(frozen=True)
class Place:
    text: str
    row: int
    column: str

    def __str__(self) -> str:
        return f"{quoted(self.text)} in row {self.row}, column {quoted(self.column)}"


def decimal_mark(
    columns: Iterable[tuple[str, list[str]]], row_numbers: list[int], separator: str | None
) -> tuple[str, list[str]]:
    """The one mark that the cells of these numeric columns allow, and notes on the choice."""
    proofs: dict[str, Place] = {}
    doubts: dict[str, Place] = {}
    for name, cells in columns:
        marks = _marks_in_question(cells, proofs)
        for row, cell in zip(row_numbers, cells if marks else [], strict=False):
            if cell.startswith(NATIVE) or not any(mark in cell for mark in marks):
                continue
            point, comma = number(cell, "."), number(cell, ",")
            if point and comma:
                if point != comma:
                    doubts.setdefault("." if "." in cell else ",", Place(cell, row, name))
            elif (point or comma) and (mark := "." if point else ",") not in proofs:
                proofs[mark] = Place(cell, row, name)
                if len(proofs) == 2:
                    raise DecimalMarkError(
                        f"{proofs['.']} has a decimal point, but {proofs[',']} has a decimal "
                        "comma. Correct one of them, or set the decimal mark to point or comma."
                    )
                if not (marks := _marks_in_question(cells, proofs)):
                    break
    if "," in proofs:
        return ",", [f"Commas in numbers were read as decimal commas, as in {proofs[',']}."]
    if proofs or not doubts:
        return ".", []
    if separator != ",":
        doubt = next(iter(doubts.values()))
        raise DecimalMarkError(
            f"{doubt} can be read with a decimal mark or with a thousands separator, and no other "
            "number settles it. Set the decimal mark to point or comma."
        )
    # Programs that write decimal commas separate cells with something else.
    if "," not in doubts:
        return ".", []
    return ".", [
        f"Commas in numbers were read as thousands separators, as in {doubts[',']}. "
        "If they are decimal commas, set the decimal mark to comma."
    ]


def _marks_in_question(cells: list[str], proofs: dict[str, Place]) -> str:
    """Once one mark is proved, only cells with the other can still say something new."""
    text = "".join(cells)
    marks = "".join(mark for mark in ".," if mark not in proofs and mark in text)
    return "" if marks and any(all_bare(cells, mark) for mark in proofs) else marks
