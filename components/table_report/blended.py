"""Blended predictions for new rows, as CSV."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from components.table_import.new_rows import new_rows
from components.table_import.preparation import PreparedBlend
from components.table_import.reading import NamedTable
from components.table_report.blend_words import applied
from components.table_report.download import FORMULA_STARTS, without_formulas
from components.text import counted
from theory.tabular import Blend


def blended_csv(data: PreparedBlend, blend: Blend, tables: Sequence[NamedTable]) -> str:
    """The new rows' identifiers and blended predictions, in their order and at full precision.

    Raises TableError. Any questions are then in the report that `tables` were read with.
    """
    new = new_rows(data, tables)
    blended = blend.predict(new.X, applied(blend, data.inputs)[1])
    if blend.kind == "numbers":
        names, values = [data.target], [blended.tolist()]
    elif blend.kind == "labels":
        labels = np.array(_as_texts(list(new.classes)), object)
        names, values = [data.target], [labels[blended.astype(int)].tolist()]
        if labels.tolist() != list(new.classes):
            tables[0][1].report.notes.append(
                "Put an apostrophe in the labels that a spreadsheet would run as formulas."
            )
    else:
        shares = np.clip(np.asarray(blended, float), 0, 1).reshape(len(blended), -1)
        names = [f"prob_{label}" for label in new.classes[-shares.shape[1] :]]
        values = shares.T.tolist()
    keys = list(map(_as_texts, new.identifiers.values()))
    pairs = zip(keys, new.identifiers.values(), strict=True)
    if changed := sum(sum(map(str.__ne__, *pair)) for pair in pairs):
        tables[0][1].report.notes.append(
            f"Put an apostrophe in {counted(changed, 'identifier')} that a spreadsheet would "
            "run as a formula."
        )
    writer = csv.writer(stream := io.StringIO(), lineterminator="\n")
    writer.writerow(_as_texts([*new.identifiers, *names]))
    writer.writerows(zip(*keys, *values, strict=True))
    text = stream.getvalue()
    return text if text.isascii() else "\ufeff" + text  # Excel needs the mark, and scripts do not


def _as_texts(cells: list[str]) -> list[str]:
    """Identifiers must still match their rows, so their spaces stay."""
    joined = "".join(cells)
    if not any(start in joined for start in FORMULA_STARTS):
        return cells
    return list(map(without_formulas, cells))
