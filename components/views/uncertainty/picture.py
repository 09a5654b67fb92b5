"""The main plot: curves through editable dots, their band, and the Bayesian band."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from components.charts import styles
from components.framework import blocks
from components.framework.intents import Run
from components.framework.point_edits import Edit, Edits, Points
from components.framework.results import Result, Series, Spotlight
from components.framework.settings import Changes
from components.framework.traces import Marker
from components.framework.view import STATUS
from components.views.shared import dots, subsets
from components.views.uncertainty.calculation import LEVEL
from components.views.uncertainty.settings import Settings
from theory.simulation.curve_fits import GRID, POINTS, TRUTH
from theory.types import Array

MOST_TRAINED, MOST_DRAWN = 50, 20  # students
STEP = 2  # through GRID, for the faint curves
GAP = (0.1, 0.4)  # what the button clears
# The data have one dot in each of POINTS equal stretches, so these are in the gap at every seed.
DRAWN_IN_GAP = range(round(GAP[0] * POINTS) + 1, round(GAP[1] * POINTS) + 1)
MARGIN = 0.05  # nearer than this, a dot still guides the curves
Z = ndtri((1 + LEVEL) / 2)


def _area(label: str, hue: str, dash: str, fill: str) -> styles.Style:
    return styles.line(label, hue, dash, 1.5, fill="toself", fillcolor=styles.colour(fill))


styles.add("students-band", _area("Students’ band", "ambiguity", "solid", "gap"))
styles.add("bayesian-band", _area("Bayesian band", "uniform", "dash", "posterior"))
styles.add("faint-fits", styles.line("Students", "members", width=1, opacity=0.22))
_UNRINGED: Marker = {"color": styles.colour("training"), "size": 6}
styles.add("missed", styles.points("Missed", "training", marker=_UNRINGED, hoverinfo="skip"))


@dataclass(frozen=True)
class Band:
    middle: Array
    reach: Array  # to each side

    @cached_property
    def holds(self) -> NDArray[np.bool_]:
        return np.abs(self.middle - TRUTH) <= self.reach

    def series(self, name: str) -> Series:
        edges = self.middle + self.reach, self.middle - self.reach
        return replace(dots.band(dots.PANEL, name, GRID, *edges), decoration=False)


@dataclass(frozen=True)
class Stretch:
    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @cached_property
    def inside(self) -> NDArray[np.bool_]:
        return np.abs(GRID - self.middle) <= (self.high - self.low) / 2 + 1e-9


def draw(s: Settings) -> Result:
    size = int(min(s.size, MOST_TRAINED))
    if s.temperature and not s.weight_decay:
        return _without_students(s)
    training = dots.count_seen(s.test_fraction), subsets.is_bagging(s), s.weight_decay
    shown = _drawn(s.noise, s.seed, s.edits, size, *training, s.temperature)
    if size <= MOST_DRAWN:
        return shown
    title = f"Band of {'the first ' if size < s.size else ''}{size} curves; {MOST_DRAWN} drawn"
    return replace(shown, frames={dots.PANEL: replace(shown.frames[dots.PANEL], title=title)})


def _without_students(s: Settings) -> Result:
    bayesian, examples = _of_the_dots(s.noise, s.seed, s.edits, 1)
    sentence = (
        "Without a ridge penalty, learning noise drives the curves to infinity, so they are not "
        f"drawn. The Bayesian band holds the teacher at {_share(bayesian.holds)} of the inputs."
    )
    series = [bayesian.series("bayesian-band"), dots.TEACHER, *examples]
    points = dots.dealt(s.noise, s.seed, s.edits, 1).points
    shares = _coverages({"bayesian": bayesian}, _widest_gap(points.at[:, 0]))
    return replace(_framed(series, sentence, points), tabulated=shares)


@lru_cache(maxsize=64)  # several settings change only the exact plot
def _drawn(
    noise: float,
    seed: int,
    edits: Edits,
    size: int,
    n_seen: int,
    bagging: bool,
    weight_decay: float,
    temperature: float,
) -> Result:
    dealt = dots.dealt(noise, seed, edits, size)
    data = dealt.data
    counts = data.bagged(n_seen, seed) if bagging else data.seen(n_seen)
    fits = data.noisy_fits(counts, weight_decay, temperature, seed)
    own = Band(fits.mean(axis=0), Z * fits.std(axis=0, ddof=1))
    bayesian, examples = _of_the_dots(noise, seed, edits, size)
    series = [
        bayesian.series("bayesian-band"),
        own.series("students-band"),
        dots.TEACHER,
        *dots.thin_curves(fits[:MOST_DRAWN], style="faint-fits", step=STEP),
        dots.lit_curve(step=STEP),
        dots.average(fits),
        Series(dots.PANEL, "missed", GRID[~own.holds], TRUTH[~own.holds], decoration=True),
        *examples,
    ]
    samples = dots.spotlight(counts[:MOST_DRAWN], bagging)
    gap = _widest_gap(data.x)
    shown = _framed(series, _sentence(own, bayesian, data.x, gap), dealt.points, samples)
    return replace(shown, tabulated=_coverages({"students": own, "bayesian": bayesian}, gap))


def _framed(
    series: list[Series], sentence: str, points: Points, samples: Spotlight | None = None
) -> Result:
    if _in_gap(points.at[:, 0]).any():
        button = blocks.Button("Clear a gap", Run("gap"))
    else:
        button = blocks.Button("Put the dots back", Run("fill"))
    frame = dots.frame(points, samples)
    frames = {dots.PANEL: replace(frame, y=replace(frame.y, low=-2.7))}
    return Result(series, frames, sentence, blocks={STATUS: [button]})


@lru_cache(maxsize=16)
def _of_the_dots(noise: float, seed: int, edits: Edits, size: int) -> tuple[Band, list[Series]]:
    """The Bayesian band and the dots' own series, which stay while the students change."""
    dealt = dots.dealt(noise, seed, edits, size)
    mean, deviation = dealt.data.posterior(noise)
    return Band(mean, Z * deviation), dots.examples(dealt.points)


def _coverages(bands: dict[str, Band], gap: Stretch | None) -> list[Series]:
    """For lessons and the CSV: over all inputs and in the gap, each at the middle of those."""
    stretches = {"coverage": Stretch(0, 1)} | ({"gap-coverage": gap} if gap else {})
    return [
        Series(dots.PANEL, f"{who}-{name}", [one.middle], [band.holds[one.inside].mean()])
        for name, one in stretches.items()
        for who, band in bands.items()
    ]


def _sentence(own: Band, bayesian: Band, x: Array, gap: Stretch | None) -> str:
    if gap is None:
        ours, theirs = _share(own.holds), _share(bayesian.holds)
        if own.reach.max() < 1e-6:
            return (
                "The students all draw the same curve, so their band is only a line, however wrong "
                f"they are. The Bayesian band holds the teacher at {theirs} of the inputs."
            )
        return (
            f"On these dots, the students’ 95% band holds the teacher at {ours} of the inputs, and "
            f"the Bayesian band at {theirs}. Now clear a gap in the dots."
        )
    inside = gap.inside

    def widening(band: Band) -> float:
        """Its width in the gap, over its width at the dots."""
        return float(band.reach[inside].mean() / (np.interp(x, GRID, band.reach).mean() + 1e-6))

    fooled = widening(own) < 1 and own.holds[inside].mean() < 0.5
    whose = "the students agree and are wrong: their" if fooled else "the students’"
    widens = "widens, and " if widening(bayesian) > 1.2 else ""
    return (
        f"In the gap, from {gap.low:g} to {gap.high:g}, {whose} 95% band holds the teacher at "
        f"{_share(own.holds[inside])} of the inputs. The Bayesian band {widens}holds it at "
        f"{_share(bayesian.holds[inside])}."
    )


def _share(holds: NDArray[np.bool_]) -> str:
    return f"{holds.mean():.0%}"


def _widest_gap(x: Array) -> Stretch | None:
    """The longest stretch of inputs that are further than MARGIN from every dot, in hundredths."""
    ends = np.concatenate([[-MARGIN], np.sort(x), [1 + MARGIN]])
    k = np.diff(ends).argmax()
    low, high = (round(100 * end, 6) for end in (ends[k] + MARGIN, ends[k + 1] - MARGIN))
    gap = Stretch(math.ceil(low) / 100, math.floor(high) / 100)
    return gap if gap.high - gap.low >= MARGIN else None


def _in_gap(x: Array) -> NDArray[np.bool_]:
    return (x >= GAP[0]) & (x < GAP[1])


def clear_gap(s: Settings) -> Changes:
    points = dots.dealt(s.noise, s.seed, s.edits).points
    gone = points.ids[_in_gap(points.at[:, 0])].tolist()
    kept = (edit for edit in s.edits if edit.point not in gone)
    return {Settings.edits: (*kept, *(Edit("remove", point) for point in gone if point > 0))}


def fill_gap(s: Settings) -> Changes:
    return {Settings.edits: tuple(edit for edit in s.edits if edit.point not in DRAWN_IN_GAP)}
