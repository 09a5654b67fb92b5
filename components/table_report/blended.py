"""From the models' predictions for new rows to a file of blended ones."""

from collections.abc import Sequence

import numpy as np

from components.table_import.preparation import PreparedBlend
from components.table_import.reading import NamedTable
from components.table_report.download import csv_text
from theory.tabular import Blend


def blended_csv(data: PreparedBlend, blend: Blend, tables: Sequence[NamedTable]) -> str:
    """Raises TableError. Any questions are then in the report that `tables` were read with."""
    table = tables[0][1]
    keys = [c for c in table.columns if c.kind == "identifier" and c.written is not None]
    blended = blend.predict(np.column_stack([c.values for c in table.select(data.inputs)]))
    cells = [np.asarray(c.written).tolist() for c in keys]
    names = [*(c.name for c in keys), data.target]
    return csv_text(names, zip(*cells, blended.tolist(), strict=True))
