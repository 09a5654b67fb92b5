"""The values that a view shows, by names that last: its query keys and its exports' series."""

import numpy as np

from components.framework.parameters import Number
from components.framework.results import Series
from components.framework.view import S, View
from components.jobs.finishing import JobRunner
from components.jobs.orders import job_orders


def readouts(view: View[S], settings: S) -> dict[str, float]:
    """Simulated markers are left out: they are slow, and only check the curves."""
    results = [view.compute(settings)]
    results += [JobRunner(view).finish(one) for one in job_orders(view, settings) if one.essential]
    frames = {panel: frame for result in results for panel, frame in result.frames.items()}
    exported = [one for result in results for one in (*result.tabulated, *result.series)]
    found = {key: settings[p] for key, p in view.own.items() if isinstance(p, Number)}
    for panel in view.panels:  # the main one first
        if (frame := frames.get(panel)) and frame.cursor and not frame.cursor_y:
            series = [one for one in exported if one.panel == panel]
            found = _at_cursor(series, settings[frame.cursor]) | found
    # A plot without a cursor can give single values for the CSV. Earlier names win.
    tabulated = (one for result in results for one in result.tabulated if np.size(one.y) == 1)
    loose = [one for one in tabulated if one.panel in frames and not frames[one.panel].cursor]
    found = _at_cursor(loose, np.nan) | found
    return {name: float(value) for name, value in sorted(found.items())}


def _at_cursor(series: list[Series], cursor: float) -> dict[str, float]:
    # Where a view rounds the setting, as to whole dots, its cursor's dot says to what.
    cursor = next((np.ravel(one.x)[0] for one in series if one.name == "cursor"), cursor)
    found: dict[str, float] = {}
    for one in series:
        x, y = np.ravel(one.x), np.ravel(one.y)
        if one.decoration or one.member or one.z is not None or not y.size:
            continue
        if y.size == 1:
            found |= {one.name: y[0], f"{one.name}-at": x[0]}
        elif (here := np.isclose(x, cursor, 1e-9, 0)).any() or (y == y[0]).all():
            found[one.name] = y[here.argmax()]
    return found
