"""Shares out a file's time and bytes among its pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from components.framework.parameters import BadValue
from components.jobs.orders import JobOrder
from components.jobs.scheduler import with_progress
from components.offline.page import Page
from components.offline.sweep import Sweep

FEWEST_STOPS = 3  # a slider's ends and its opening value
MARKERS_SHARE = 0.3  # of the unused time, for the simulations at the opening settings


@dataclass(frozen=True)
class Limits:
    bytes: int
    seconds: float  # the work that is aimed at
    longest: float  # what it may take for sliders to have their fewest stops

    def check(self, seconds: float, advice: str) -> None:
        if seconds > self.longest:
            raise BadValue(
                f"Even without sliders this would take about {seconds:.0f} s to compute, and the "
                f"limit is {self.longest:.0f} s. {advice}"
            )


def packed_pages(pages: Sequence[Page], limits: Limits) -> list[str]:
    """Each page gets an equal share, and those that need less go first and pass the rest on."""
    seconds_left = _share_time([page.sweep for page in pages], limits)
    room, packed = limits.bytes, {}
    for done, page in enumerate(with_progress(sorted(pages, key=Page.expected_bytes))):
        share, sweep = room / (len(pages) - done), page.sweep
        seconds_left += sweep.seconds()
        page.shrink_to(share)
        seconds_left -= sweep.seconds()
        everywhere = sweep.missing_jobs(sweep.positions()).values()
        seconds_left -= _add_jobs(
            [(sweep, orders) for orders in everywhere], seconds_left / (len(pages) - done)
        )
        packed[page] = page.packed(share)
        room -= len(packed[page])
        sweep.free_memory()
    return [packed[page] for page in pages]


def _share_time(sweeps: Sequence[Sweep], limits: Limits) -> float:
    """Sizes the sweeps, and returns the seconds that are left."""
    for sweep in sweeps:
        sweep.resize(FEWEST_STOPS ** len(sweep.sliders))
    seconds = {sweep: sweep.seconds() for sweep in sweeps}
    while sum(seconds.values()) > limits.longest and (able := [s for s in sweeps if len(s) > 1]):
        slowest = max(able, key=seconds.__getitem__)
        slowest.resize(len(slowest) - 1)
        seconds[slowest] = slowest.seconds()

    seconds_left = max(limits.seconds - sum(seconds.values()), 0)
    opening = ((s, orders) for s in sweeps for orders in s.missing_jobs([s.opening]).values())
    seconds_left -= _add_jobs(opening, MARKERS_SHARE * seconds_left)
    for done, sweep in enumerate(sorted(sweeps, key=lambda s: (len(s.sliders), seconds[s]))):
        before = sweep.seconds()
        sweep.grow(seconds_left / (len(sweeps) - done))
        seconds_left -= sweep.seconds() - before
    return seconds_left


def _add_jobs(offers: Iterable[tuple[Sweep, list[JobOrder]]], seconds: float) -> float:
    """Takes the offers that fit, those in sight and then the cheapest first. Returns their cost."""
    priced = [(sweep.seconds_of(orders), sweep, orders) for sweep, orders in offers]
    spent = 0.0
    for price, sweep, orders in sorted(priced, key=lambda one: (bool(one[2][0].shown_in), one[0])):
        if spent + price <= seconds:
            sweep.extra_jobs.update(orders)
            spent += price
    return spent
