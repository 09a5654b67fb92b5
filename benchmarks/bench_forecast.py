"""The forecast on a user's table: against cross-validation, and as the table grows."""

import io
import math
import zipfile
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import openpyxl
import python_calamine
from sklearn.ensemble import BaggingRegressor  # type: ignore[import-untyped]
from sklearn.linear_model import Ridge  # type: ignore[import-untyped]
from sklearn.model_selection import KFold, cross_val_score  # type: ignore[import-untyped]

from benchmarks.timing import Target, fastest, versus, working_memory
from components.table_import.samples import sample_file
from components.table_report import analysis
from tests.support.tables import load, read
from theory.tabular import forecast, forecast_trees
from theory.tabular.trees import FRACTIONS as TREE_FRACTIONS
from theory.types import Array

DECAYS = np.geomspace(1e-6, 1, 20)
FRACTIONS = np.linspace(0, 0.9, 20)
SIZE = 10
TREE_SIZES = (10, 30, 100, 300)
USUAL_ROWS, COLUMNS = 5_000, 20


def run() -> Iterator[Target]:
    yield from against_cross_validation()
    yield from trees_against_cross_validation()
    yield from workbooks()
    yield from growth()
    yield from at_the_limits()


def against_cross_validation() -> Iterator[Target]:
    data = load(sample_file())
    X, y = data.X, data.y
    scaled = (X - X.mean(axis=0)) / (X.std(axis=0) * math.sqrt(X.shape[1]))
    sample = list(zip(DECAYS[2::5], FRACTIONS[2::5], strict=True))

    def cross_validate(settings: list[tuple[float, float]]) -> None:
        for decay, fraction in settings:
            bagged = BaggingRegressor(Ridge(decay), SIZE, max_samples=1 - fraction, bootstrap=False)
            cross_val_score(bagged, scaled, y, cv=5, scoring="neg_mean_squared_error")

    ours, sampled = fastest(
        lambda: forecast(X, y).error(DECAYS[:, None], FRACTIONS, SIZE),
        lambda: cross_validate(sample),
        rounds=3,
    )
    theirs = sampled * DECAYS.size * FRACTIONS.size / len(sample)
    work = "20×20 grid on Tecator, times faster than 5-fold bagged ridge"
    yield Target(work, theirs / ours, versus(ours, theirs), at_least=100)

    made, fractions = forecast(X, y), np.linspace(0, 1, 200)
    curve, fit = fastest(
        lambda: made.error(1e-4, fractions, SIZE), lambda: Ridge(1e-4).fit(scaled, y), rounds=50
    )
    yield Target("200-point curve, in ridge fits", curve / fit, versus(curve, fit), at_most=0.5)


def trees_against_cross_validation() -> Iterator[Target]:
    data = load(sample_file("concrete"))

    def choose() -> None:
        made = forecast_trees(data.X, data.y)
        np.argmin([made.error(TREE_FRACTIONS, size) for size in TREE_SIZES])

    def cross_validate(size: int) -> None:
        for fraction in TREE_FRACTIONS:
            bagged = BaggingRegressor(None, size, max_samples=1 - fraction, bootstrap=False)
            cross_val_score(bagged, data.X, data.y, cv=KFold(5, shuffle=True, random_state=0))

    ours, sampled = fastest(choose, lambda: cross_validate(TREE_SIZES[1]), rounds=2)
    theirs = sampled * sum(TREE_SIZES) / TREE_SIZES[1]  # its time goes with the number of trees
    work = "10×4 grid of c and K for trees on concrete, times faster than 5-fold bagging"
    yield Target(work, theirs / ours, versus(ours, theirs), at_least=20)


def workbooks() -> Iterator[Target]:
    """Digits reach the limit on the unpacked size, and long numbers that on the file's."""
    random = np.random.default_rng(0)
    for table in (random.integers(0, 10, (50_000, 62)), random.normal(size=(50_000, 15))):
        content = as_workbook(table)
        ours, bare = fastest(partial(read, content), partial(bare_read, content), rounds=3)
        work = f"workbook of {table.size:,} cells and {len(content) / 2**20:.1f} MB, in bare reads"
        yield Target(work, ours / bare, versus(ours, bare), at_most=2)


def bare_read(content: bytes) -> None:
    python_calamine.load_workbook(io.BytesIO(content)).get_sheet_by_index(0).to_python()


def as_workbook(table: Array) -> bytes:
    """The sheet is written directly, since openpyxl would take a minute."""
    letters = [openpyxl.utils.get_column_letter(k + 1) for k in range(table.shape[1])]
    cells = "".join(
        f'<c r="{letter}{{0}}"><v>{{{k}}}</v></c>' for k, letter in enumerate(letters, 1)
    )
    rows = (
        f'<row r="{n}">{cells.format(n, *row)}</row>' for n, row in enumerate(table.tolist(), 1)
    )
    sheet = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
    empty, full = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(full, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, sheet if part.endswith("sheet1.xml") else old.read(part))
    return full.getvalue()


def growth() -> Iterator[Target]:
    tables = [synthetic(rows) for rows in (USUAL_ROWS, 10 * USUAL_ROWS)]
    jobs: dict[str, list[Callable[[], object]]] = {
        "forecast": [partial(forecast, table[:, :-1], table[:, -1]) for table in tables],
        "file to forecast": [partial(forecast_file, as_csv(table, "%.4f")) for table in tables],
    }
    for name, (usual, tenfold) in jobs.items():
        short, long = fastest(usual, tenfold, rounds=3)
        yield Target(f"{name}, time at 10× the rows", long / short, versus(long, short), at_most=13)
        less, more = working_memory(usual), working_memory(tenfold)
        detail = f"{more / 1e6:.3g} MB against {less / 1e6:.3g} MB"
        yield Target(f"{name}, memory at 10× the rows", more / less, detail, at_most=11)


def at_the_limits() -> Iterator[Target]:
    """One-digit cells make the most numbers that 10 MB can hold."""
    for shape in ((50_000, 100), (5_000, 1_000)):
        digits = np.random.default_rng(0).integers(0, 10, shape).astype(np.float64)
        peak = working_memory(partial(check_file, as_csv(digits, "%d")))
        work = f"file to check at {shape[0]:,}×{shape[1]:,}, memory in copies of its numbers"
        yield Target(work, peak / (8 * digits.size), f"{peak / 1e6:.0f} MB", at_most=3)


def synthetic(rows: int) -> Array:
    random = np.random.default_rng(0)
    return random.normal(size=(rows, COLUMNS)) @ random.normal(size=(COLUMNS, COLUMNS))


def as_csv(table: Array, form: str) -> bytes:
    line = ",".join([form] * table.shape[1])
    header = ",".join(f"x{index}" for index in range(table.shape[1]))
    return "\n".join([header, *(line % tuple(row) for row in table.tolist())]).encode()


def forecast_file(content: bytes) -> None:
    analysis.summarize(load(content))


def check_file(content: bytes) -> None:
    analysis.check(load(content), 0, 0.2, 2, seed=0)
