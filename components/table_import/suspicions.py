"""What makes a table's result look better or worse than it is. None of it changes the table."""

import re

import numpy as np

from components.table_import.columns import Column
from components.text import counted, listed, quoted, rows_at
from theory.checks import Array


def _numbers(columns: list[Column]) -> dict[str, Array]:
    return {c.name: np.asarray(c.values) for c in columns if c.is_numeric}


def counters(columns: list[Column]) -> list[str]:
    return [
        f"{quoted(name)} counts up from row to row. If it numbers the rows, leave it out."
        for name, values in _numbers([column for column in columns if not column.declared]).items()
        if (np.diff(values) == 1).all()
    ][:3]


def days(columns: list[Column]) -> list[str]:
    """Whole numbers that a spreadsheet would show as dates from 2000 to 2034."""
    return [
        f"{quoted(name)} is used as numbers. If it is a spreadsheet's dates, leave it out."
        for name, values in _numbers([column for column in columns if not column.declared]).items()
        if not ((values < 36_526) | (values > 49_309) | (values % 1 > 0)).any()
    ][:3]


def codes(columns: list[Column]) -> list[str]:
    """A column's end that lies far from the rest, and is all nines or comes again and again."""
    found: dict[str, list[str]] = {}
    for name, values in _numbers(columns).items():
        distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        for end, near in ((0, 1), (-1, -2)) if len(distinct) > 4 else ():
            code, rest = f"{distinct[end]:.10g}".replace("-", "−"), distinct[1:-1]
            far = abs(distinct[end] - distinct[near]) > rest[-1] - rest[0]
            nines = re.fullmatch(r"(−9|−?99+)(\.9+)?", code)
            if (nines and (far or distinct[end] < 0 <= rest[0])) or (far and counts[end] > 2):
                found.setdefault(code, []).append(f"{counts[end]:,} in {quoted(name)}")
    return [
        f"{code} lies far from the other values ({listed(places)}), and was used as a number. "
        "If it stands for a missing value, add it to the missing-value codes."
        for code, places in found.items()
    ][:3]


def repeats(X: Array, y: Array, rows: list[int]) -> list[str]:
    import pandas as pd

    inputs = pd.util.hash_pandas_object(pd.DataFrame(X, copy=False), index=False)
    again, by_chance = (
        pd.DataFrame({"inputs": inputs, "target": target}).duplicated().to_numpy()
        for target in (y, np.random.default_rng(0).permutation(y))
    )
    if again.sum() <= max(2 * by_chance.sum(), len(y) / 100):
        return []
    return [
        f"{again.sum():,} of the rows repeat others: {rows_at(np.array(rows)[again].tolist())}. "
        "A model that is tested on a copy of a row that it learned looks better than it is."
    ]


def leaks(X: Array, y: Array, names: list[str], target: str) -> list[str]:
    """The inputs that fix the target: by a linear formula, or one alone by its order."""
    picked = np.random.default_rng(0).permutation(len(y))[:600]
    picked = picked[np.unique(X[picked], axis=0, return_index=True)[1]]
    x, goal = X[picked] - X[picked].mean(axis=0), y[picked] - y[picked].mean()
    steps = np.sign(np.diff(x[np.argsort(goal)], axis=0))
    rises = np.sign(np.diff(np.sort(goal)))[:, None]
    fixing = ((steps == rises).all(axis=0) | (steps == -rises).all(axis=0)) & (rises.sum() >= 19)
    if len(goal) > x.shape[1] + 5 and goal.any():
        x /= np.maximum(np.abs(x).max(axis=0), 1e-300)
        weights = np.linalg.lstsq(x, goal)[0]
        if np.var(goal - x @ weights) < 1e-7 * goal.var():
            fixing = np.abs(weights) * x.std(axis=0) > 1e-3 * goal.std()
    culprits = list(dict.fromkeys(quoted(names[at]) for at in np.flatnonzero(fixing)))
    return [
        f"{quoted(target)} follows exactly from {counted(len(culprits), 'column')}, "
        f"{listed(culprits)}, which suggests leakage. Leave out whatever was computed from the "
        "target, or is not known when you predict."
    ] * bool(culprits)
