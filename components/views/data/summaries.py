"""The short summary of a table that the browser holds in its place, and the samples' own."""

from base64 import b64decode, b64encode
from dataclasses import asdict
from functools import cache
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, TypeAdapter

from components.framework.parameters import BadValue
from components.table_import.limits import MAX_LEVELS
from components.table_import.preparation import Prepared
from components.table_import.samples import sample_file
from components.table_report.analysis import Summary, summarize
from components.table_report.measure import Measure
from components.text import printable
from components.views.data.settings import Settings
from theory import tabular


def attached(table: Summary) -> dict[str, Any]:
    return {
        "rows": table.ridge.rows,
        "curves": b64encode(tabular.curves_of(table.ridge).astype("<f8").tobytes()).decode(),
        "target": table.target,
        "outlier": table.outlier and asdict(table.outlier),
        "trees": table.trees and asdict(table.trees),
        "ordered": table.ordered,
        "classes": table.measure.classes,
    }


class _Outlier(BaseModel):
    row: Annotated[int, Field(ge=0, le=10**7)]
    share: Annotated[float, Field(ge=0, le=1)]


_Errors = Annotated[tuple[Annotated[float, Field(ge=0, le=1e150)], ...], Field(max_length=20)]
_CLASSES = TypeAdapter[int](Annotated[int, Field(ge=0, le=MAX_LEVELS)])


class _Trees(BaseModel):
    rows: Annotated[int, Field(ge=1, le=10**7)]
    fractions: Annotated[tuple[Annotated[float, Field(gt=0, le=0.95)], ...], Field(min_length=1)]
    members: _Errors
    limits: _Errors

    def forecast(self) -> tabular.TreeForecast:
        pairs = zip(self.limits, self.members, self.fractions, strict=True)
        if any(a > b for a, b, _ in pairs) or any(a >= b for a, b in pairwise(self.fractions)):
            raise ValueError
        return tabular.TreeForecast(self.rows, self.fractions, self.members, self.limits)


def summary_in(s: Settings) -> Summary:
    """That of the user's table, or else of the sample."""
    match s.attachment:
        case None:
            return _sample(s.sample, s.model)
        case {"rows": rows, "curves": str(encoded), "target": str(target), **more}:
            try:
                curves = np.frombuffer(b64decode(encoded, validate=True), "<f8").reshape(4, -1)
                outlier, trees = more.get("outlier"), more.get("trees")
                return Summary(
                    printable(target[:200]),
                    tabular.from_curves(rows, curves),
                    tabular.Outlier(**dict(_Outlier.model_validate(outlier))) if outlier else None,
                    _Trees.model_validate(trees).forecast() if trees else None,
                    bool(more.get("ordered")),
                    Measure(_CLASSES.validate_python(more.get("classes", 0))),
                )
            except ValueError:
                pass
    raise BadValue("The table’s summary is damaged. Please load the table again.")


@cache
def _sample(name: str, model: str) -> Summary:
    # The samples are tidy, so a server can start without the reader's libraries.
    header, *lines = sample_file(name).decode().splitlines()
    cells, (*inputs, target) = np.loadtxt(lines, str, delimiter=","), header.split(",")
    y, classes = cells[:, -1], []
    if y[0].isalpha():
        labels, y = np.unique(y, return_inverse=True)
        classes = labels.tolist()
    X, rows = cells[:, :-1].astype(float), list(range(2, len(lines) + 2))
    data = Prepared(X, y.astype(float), target, inputs, rows, classes=classes)
    return summarize(data, with_trees=model == "trees")
