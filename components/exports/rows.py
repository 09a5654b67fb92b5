"""Everything that a view shows, as a tidy table at full precision."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from components.charts.pins import pinnable, pinned_series
from components.charts.traces import pinned_name
from components.framework.results import Series
from components.framework.view import S, View
from components.jobs.finishing import JobRunner
from components.jobs.orders import job_orders
from components.jobs.scheduler import in_background, with_progress


def finished_series(view: View[S], settings: S) -> list[Series]:
    result = in_background(view.compute, settings)
    series = result.series + result.tabulated
    pinned = [
        (one.series, n)
        for n, pin in enumerate(settings.pins, 1)
        for one in in_background(pinned_series, view, pin, result)
    ]
    for order in with_progress(job_orders(view, settings)):
        found = JobRunner(view).finish(order)
        if order.pinned:
            pinned += [(one, order.pinned) for one in pinnable(found)]
        else:
            series += found.series + found.tabulated
    series += [replace(one, name=pinned_name(one, number)) for one, number in pinned]
    return [one for one in series if not one.decoration]


def as_csv(series: list[Series]) -> str:
    columns = ["panel", "series", "x", "y", "stderr"]
    if any(one.z is not None for one in series):
        columns.append("z")
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(columns)
    for one in series:
        name = f"{one.name} {one.member}".strip()
        writer.writerows([one.panel, name, *row][: len(columns)] for row in _rows(one))
    return table.getvalue()


def _rows(series: Series) -> Iterator[tuple[float | None, ...]]:
    x, y = np.ravel(series.x), np.ravel(series.y)
    if series.z is not None:
        x, y = (grid.ravel() for grid in np.meshgrid(x, y))
    blank = np.full(x.size, None)
    columns = (blank if one is None else np.ravel(one) for one in (x, y, series.stderr, series.z))
    return zip(*(column.tolist() for column in columns), strict=True)
