"""At seeded random settings, a view's sentence, readouts and exported rows tell one story."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.interpolate import PPoly, make_interp_spline

import theory
from components.calculations.kinds import best_possible, best_single_decay, best_single_error
from components.exports.rows import as_csv, finished_series
from components.framework import blocks
from components.views.catalog import VIEWS
from components.views.explore.calculation import prepared, quantity
from components.views.landscape import equivalent_decay
from tests.support.settings import random_settings

QUICK = {"trials": "3", "N": "12", "epochs": "12", "points": "40"}
DRAWS = {"forests": 3, "networks": 8, "xor": 8, "simulator": 8, "width": 8}  # these train a lot
MEASURED = re.compile(r"(?<![\d.,])(?<!± )(?:\d[\d,]*\.\d+(?:e−?\d+)?)(?![\d%]|e)")
CLUMSY = re.compile(
    r"(?<![\d.,])1(\.0+)? (student|network|member|epoch|point|trial|example|unit)s\b"
    r"|\bfrom ([\d.]+) to \3(?![\d.]*\d)|(?<![\d.])([\d.]+) against \4(?![\d.]*\d)"
)


def decomposed(s):
    matrix = theory.error_matrix(s.ensemble)
    weights = theory.optimal_weights(matrix) if s.weights == "optimal" else None
    return vars(theory.decompose(matrix, weights)).values()


def simulated_beside_theory(s, rows):
    from components.views.simulator.convergence import as_drawn

    exact = theory.generalization_error(as_drawn(s, s.n_inputs))
    gaps = [y for x, y in rows.get(("convergence", "simulation"), []) if x == s.n_inputs]
    return [exact, *(exact + gap for gap in gaps)]


def scatter_and_error(s, _):
    one, endless, error = (
        float(theory.generalization_error(s.ensemble.replace(size=k))) for k in (1, np.inf, s.size)
    )
    return [one - endless, error]


def explored(s, _):
    point = prepared(s.ensemble, s.sharing, s.total, s.tuned, s.spread_in_effect)
    shows = (s.show, "error", "members", "ambiguity")
    yield from (quantity(point, show, spread=s.spread_in_effect) for show in shows)
    yield best_single_error(point)
    drawn = VIEWS["explore"].compute(s).named("plot", s.show)
    values = np.ravel(drawn.y if drawn.z is None else drawn.z)
    yield from (values.min(), values.max(), *drawn.x, *([] if drawn.z is None else drawn.y))
    if s.show == "coverage" and drawn.z is None:
        yield from PPoly.from_spline(make_interp_spline(drawn.x, drawn.y, k=1)).solve(0.95)


def undetermined_and_coupling(s, _):
    rho = s.weight_decay * theory.response(s.alpha, s.weight_decay)
    return [rho, s.overlap * (1 - rho) ** 2 / s.alpha]


# Numbers that a view quotes but does not draw, worked out from the engine or the rows.
DERIVED = {
    "builder": lambda s, _: decomposed(s),
    "landscape": lambda s, _: [
        theory.generalization_error(s.ensemble),
        equivalent_decay(s),
        best_possible(s.ensemble),
    ],
    "learning-noise": lambda s, _: [
        best_single_decay(s.ensemble),
        theory.error_sources(s.ensemble).learning_variance,
    ],
    "blend": lambda _, rows: [-rows["gain", "gain"][0, 1]],  # as a loss
    "derivation": undetermined_and_coupling,
    "explore": explored,
    "uncertainty": scatter_and_error,
    "width": lambda s, rows: [
        *rows["error", "members"][:, 0].round(1),  # where it peaks, roughly
        *(theory.generalization_error(s.ensemble.replace(size=k)) for k in (1, s.size)),
    ],
    "simulator": simulated_beside_theory,
    "vote": lambda _, rows: [np.cos(np.pi * rows["mistakes", "floor"][0, 1])],
}


def exported(view, settings):
    """The export's rows, and the last result of `compute` and of each job that made them."""
    results = {"": view.compute(settings)}

    def watched(job):
        def advance(s, progress):
            step = job.advance(s, progress)
            results[job.name] = step.result
            return step

        return replace(job, advance=advance)

    view = replace(view, jobs=[watched(job) for job in view.jobs])
    rows = {}
    for row in csv.DictReader(io.StringIO(as_csv(finished_series(view, settings)))):
        if not row.get("z"):
            rows.setdefault((row["panel"], row["series"]), []).append(
                (float(row["x"]), float(row["y"]))
            )
    return {key: np.array(points) for key, points in rows.items()}, [*results.values()]


def readable(rows, frames, settings):
    """What a reader can take from the rows: values at the cursor, at the ends and at extremes."""
    for (panel, _), points in rows.items():
        x, y = points.T
        cursor = frames[panel].cursor if panel in frames else None
        if cursor:
            distance = np.abs(x - min(settings[cursor], 1e9))
            yield from y[distance <= distance.min() + 1e-12]
        climb = np.nan_to_num(y, posinf=1e300) - np.minimum.accumulate(y.clip(max=1e300))
        peak = climb.argmax()
        yield from (y[0], y[-1], y.min(), x[y.argmin()], x[peak], y[peak], y[: peak + 1].min())
        yield from x[np.isinf(y)][-1:]


def agrees(text, value):
    mantissa, _, power = text.replace(",", "").replace("−", "-").partition("e")
    unit = 10.0 ** (int(power or 0) - len(mantissa.partition(".")[2]))
    return abs(float(f"{mantissa}e{power or 0}") - value) <= 0.51 * unit + 1e-5 * abs(value)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, view in VIEWS.items() if view.main])
def test_the_words_quote_the_rows(name):
    view, rng, checked = VIEWS[name], np.random.default_rng(1), 0
    for _ in range(DRAWS.get(name, 20)):
        s = random_settings(view, rng, ends=0.2, **QUICK)
        rows, results = exported(view, s)
        frames = {panel: frame for result in results for panel, frame in result.frames.items()}
        shown = [block for result in results for slot in result.blocks.values() for block in slot]
        sentence = [result.sentence for result in results if result.sentence][-1]
        readouts = [v for b in shown if isinstance(b, blocks.Readouts) for _, v in b.rows]
        beside = [item.id for item in view.side]
        key = [b for result in results for slot in beside for b in result.blocks.get(slot, ())]
        readouts += [v for b in key if isinstance(b, blocks.Equation) for v in b.values.values()]

        known = [*readable(rows, frames, s), *DERIVED.get(name, lambda *_: [])(s, rows)]
        known += [value**2 for value in known] if name == "data" else []  # it plots roots
        known += [value for value in s.by_key.values() if isinstance(value, int | float)]
        for text in MEASURED.findall(" ".join([sentence, *readouts])):
            assert any(agrees(text, value) for value in known if value < np.inf), (
                text,
                sentence,
                s,
            )
            checked += 1

        words = [sentence, *(frame.reading for frame in frames.values())]
        words += [block.text for block in shown if isinstance(block, blocks.Text)]
        assert not (clumsy := CLUMSY.search(" ".join(words))), (clumsy[0], words)
    assert checked >= 8
