"""What the view does with the short summary that the browser holds in place of the table."""

import csv
import io
from collections.abc import Collection

import numpy as np

from components.framework.results import Result
from components.framework.settings import Changes
from components.framework.view import Messages
from components.table_report.download import as_text
from components.views.data import curves, latest
from components.views.data.settings import Settings
from components.views.data.summaries import summary_in
from theory import tabular


def go_to_start(s: Settings) -> Changes:
    """Where a newly loaded table opens."""
    table = summary_in(s)
    start = tabular.starting_setting(table.ridge, s.size)
    share = float(f"{start.test_fraction:.2g}")
    changes: Changes = {Settings.weight_decay: start.weight_decay, Settings.test_fraction: share}
    if table.ridge.rows < tabular.MIN_TREE_ROWS and not table.trees:
        return {**changes, Settings.model: "ridge"}
    return {**changes, **go_to_best_share(s)} if s.model == "trees" else changes


def go_to_best_share(s: Settings) -> Changes:
    table = summary_in(s)
    if s.model == "trees":
        return {Settings.test_fraction: table.trees.best_fraction(s.size)} if table.trees else {}
    best = tabular.best_test_fraction(table.ridge, s.weight_decay, s.size)
    return {Settings.test_fraction: float(f"{best.test_fraction:.2g}")}


def go_to_best(s: Settings) -> Changes:
    best = tabular.best_single_ridge(summary_in(s).ridge)
    return {Settings.weight_decay: float(f"{best.weight_decay:.3g}"), Settings.test_fraction: 0}


def reset(s: Settings) -> Changes:
    """The table and the kind of student are what is studied, so they stay."""
    kept: Changes = {Settings.model: s.model, Settings.sample: s.sample}
    return {**kept, **go_to_start(s.updated({Settings.size: Settings.size.default}))}


COMMANDS = {"reset": reset, "start": go_to_start, "best-c": go_to_best_share, "best": go_to_best}


def complete(s: Settings, before: Settings, given: Collection[str]) -> tuple[Settings, Messages]:
    """Ridge students often sit at c = 0, where trees have no forecast."""
    if (before.model, s.model) == ("ridge", "trees") and s.test_fraction < 0.1 and "c" not in given:
        return s.updated({Settings.test_fraction: 0.3}), {}
    return s, {}


def compute(s: Settings) -> Result:
    table = summary_in(s)
    if table.ordered:
        return latest.awaited()
    return curves.of_trees(s, table) if s.model == "trees" else curves.of_ridge(s, table)


def forecast_csv(s: Settings) -> str:
    """The plotted curves, with what each number means."""
    result, target, measure = compute(s), as_text(summary_in(s).target), summary_in(s).measure
    names = "panel series x y stderr x_is y_is mean_squared_error target lambda c K model"
    rows: list[list[object]] = [[*names.split()]]
    settings = [s.weight_decay if s.model == "ridge" else "", s.test_fraction, s.size, s.model]
    drawn = (one for one in result.series if not one.decoration)
    for one in sorted(drawn, key=lambda one: list(latest.TITLES).index(one.panel)):
        swept = getattr(result.frames[one.panel].cursor, "key", "")
        for x, y in zip(np.ravel(one.x).tolist(), np.ravel(one.y).tolist(), strict=True):
            meaning = [swept, measure.plotted_name, y if measure.classes else y**2, target]
            rows.append([one.panel, one.name, x, y, "", *meaning, *settings])
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(rows)
    return table.getvalue()
