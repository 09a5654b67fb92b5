"""The blend command on a million rows of 20 models, and its weights against the usual recipe."""

import io
import multiprocessing
import re
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet
from scipy.optimize import minimize

import theory
from benchmarks.timing import Target, fastest, versus
from components.cli import main
from theory.tabular.predictions import checked_predictions
from theory.tabular.scores import error_products
from theory.types import Array

ROWS, MODELS = 1_000_000, 20


def run() -> Iterator[Target]:
    pa.set_cpu_count(1)  # like BLAS
    X, y = predictions(ROWS)
    with TemporaryDirectory() as folder:
        yield from from_files(X, y, Path(folder))
    yield from against_slsqp(X, y)


def predictions(rows: int) -> tuple[Array, Array]:
    """Models of unequal skill whose errors are partly shared."""
    random = np.random.default_rng(0)
    y, shared = 3 * random.normal(size=rows), random.normal(size=(rows, 3))
    own = random.normal(size=(rows, MODELS)) * np.linspace(0.5, 1.5, MODELS)
    return y[:, None] + own + shared @ random.uniform(0, 0.6, (3, MODELS)), y


def advise(path: Path) -> None:
    with redirect_stdout(io.StringIO()):
        assert main(["blend", str(path)]) == 0


def read_bare(path: Path) -> None:
    """Into fresh memory, as in a command: Arrow would else reuse that of the round before."""
    parquet.read_table(path)
    pa.default_memory_pool().release_unused()


def from_files(X: Array, y: Array, folder: Path) -> Iterator[Target]:
    models = {f"pred_{k}": column for k, column in enumerate(X.T)}
    table = pa.table({"id": np.arange(ROWS), "y": y, **models})
    large, small, tiny = (folder / f"{rows}.parquet" for rows in (ROWS, ROWS // 10, 1_000))
    for path in (large, small, tiny):
        parquet.write_table(table[: int(path.stem)], path)

    ours, bare, tenth = fastest(
        partial(advise, large), partial(read_bare, large), partial(advise, small), rounds=5
    )
    work = "Parquet to advice, times a bare read"
    yield Target(work, ours / bare, versus(ours, bare), at_most=10)
    yield Target("time at 10× the rows", ours / tenth, versus(ours, tenth), at_most=12)

    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        peak, numbers = fresh.apply(added_memory, (tiny, large)), X.nbytes + y.nbytes
    sizes = f"{peak / 1e6:.0f} MB against {numbers / 1e6:.0f} MB"
    yield Target("Parquet to advice, times the numbers' memory", peak / numbers, sizes, at_most=3)

    csv.write_csv(table, text := folder / "table.csv")
    ours, bare = fastest(partial(advise, text), partial(csv.read_csv, text), rounds=2)
    yield Target("CSV to advice, times a bare read", ours / bare, versus(ours, bare), at_most=10)


def added_memory(tiny: Path, large: Path) -> int:
    """Peak resident bytes beyond the libraries', on Linux: tracemalloc does not see Arrow's."""

    def resident(field: str) -> int:
        return 1024 * int(
            re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]
        )

    advise(tiny)
    before = resident("VmRSS")
    advise(large)
    return resident("VmHWM") - before


def against_slsqp(X: Array, y: Array) -> Iterator[Target]:
    found = {}

    def error(weights: Array) -> float:
        return float(np.mean((X @ weights - y) ** 2))

    def usual() -> None:
        found["theirs"] = minimize(
            error,
            np.full(MODELS, 1 / MODELS),
            method="SLSQP",
            bounds=[(0, 1)] * MODELS,
            constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
        ).x

    def weights_alone() -> Array:
        """The steps of `theory.blend` that do SLSQP's job. The others judge the weights."""
        products = error_products(checked_predictions(X, y, "auto"), np.arange(len(y)), None)
        return theory.optimal_weights(products / len(y))

    ours, judged = fastest(weights_alone, partial(theory.blend, X, y), rounds=3)
    found["ours"] = theory.blend(X, y).weights
    np.testing.assert_allclose(weights_alone(), found["ours"], atol=1e-8)
    (theirs,) = fastest(usual, rounds=1)
    work = "the weights, times faster than SLSQP on the rows"
    detail = f"{versus(ours, theirs)}; {judged * 1e3:.0f} ms with their judging"
    yield Target(work, theirs / ours, detail, at_least=20)
    ours, theirs = error(found["ours"]), error(found["theirs"] / found["theirs"].sum())
    yield Target(
        "their error, times SLSQP's", ours / theirs, f"{ours:.9f}, {theirs:.9f}", at_most=1
    )
