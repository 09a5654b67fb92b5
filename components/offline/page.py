"""One page of a file, a view or a step of a lesson, with all that the browser needs to show it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.jobs.scheduler import in_background, with_progress
from components.lessons.shown_step import ShownStep
from components.offline import notes
from components.offline.packing import compressed_json, numbered, pieces_of
from components.offline.sliders import Slider, idle_keys
from components.offline.snapshots import Snapshots
from components.offline.sweep import Position, Sweep, Values
from components.ui.controls import Control, describe
from components.ui.page import as_staged, heading, view_page

_WORTH_A_SAMPLE = 20  # positions; with fewer, a sample would cost too much of their time


class Page:
    def __init__(
        self,
        snapshots: Snapshots[Any],
        settings: BaseSettings,
        result: Result,
        sliders: Sequence[Slider],
        step: ShownStep | None,
    ) -> None:
        view, self._step = snapshots.view, step
        self._idle = idle_keys(settings, result)
        self._modes = ["embed"] if settings.mode == "embed" else ["", "present"]
        # A file has no Fit axes button, and neither has the projector, so its sentences suit both.
        projected = settings.updated({BaseSettings.mode: "present"})
        self.sweep = Sweep(view, projected, sliders, as_staged(view, settings, step).panel)
        self._snapshots = snapshots.for_step(step)
        self._pieces: dict[str, str] = {}
        self._computed: dict[Values, list[str]] = {}

    def expected_bytes(self) -> float:
        """Infinite where a sample would take too long."""
        if len(self.sweep) <= _WORTH_A_SAMPLE:
            return math.inf
        first, second = [*(len(stops) - 1 for stops in self.sweep.stops), 0, 0][:2]
        one, along, across, within = self._sampled_bytes
        return one + first * along + second * across + first * second * within

    def shrink_to(self, most_bytes: float) -> None:
        """Before the work is done. The sample is rough, so a near miss is left to `packed`."""
        if self.expected_bytes() < 1.2 * most_bytes:
            return
        while len(self.sweep) > _WORTH_A_SAMPLE and self.expected_bytes() > 0.95 * most_bytes:
            self.sweep.resize(int(0.97 * len(self.sweep)))

    def packed(self, most_bytes: float) -> str:
        """It is larger than `most_bytes` only if a single position is."""
        self._computed.clear()  # the sample may lack jobs that are wanted by now
        while len(packed := self._pack()) > most_bytes and len(self.sweep) > 1:
            fewer = int(0.95 * len(self.sweep) * most_bytes / len(packed))
            self.sweep.resize(fewer, among=self.sweep.stops)
        self._computed, self._pieces = {}, {}
        return packed

    @cached_property
    def _sampled_bytes(self) -> tuple[int, int, int, int]:
        """Of one snapshot, and of another that differs in the first slider, the second or both."""
        pairs = [stops[len(stops) // 2 :][:2] for stops in self.sweep.stops]

        def size(*counts: int) -> int:
            sample = self.sweep.positions(pair[:n] for pair, n in zip(pairs, counts, strict=False))
            return len(compressed_json(self._numbered(sample, is_sample=True)))

        one, first, second, both = size(1, 1), size(2, 1), size(1, 2), size(2, 2)
        return one, first - one, second - one, both - first - second + one

    def _numbered(
        self, positions: Sequence[Position], *, is_sample: bool = False
    ) -> dict[str, object]:
        new = [one for one in positions if one.values not in self._computed]
        snapshots = self._snapshots.at([one.settings for one in new], self.sweep.wants)
        counted = new if is_sample else with_progress(new)
        for position, snapshot in zip(counted, snapshots, strict=True):
            self._computed[position.values] = pieces_of(snapshot, self._pieces)
        return numbered(self._computed[one.values] for one in positions)

    def _pack(self) -> str:
        """`StoredPage` in `assets/scripts/offline/unpacking.js` describes it."""
        sweep, view, positions = self.sweep, self.sweep.view, self.sweep.positions()
        controls = {p.key: _control(p, stops) for p, stops in sweep.reached() if len(stops) > 1}
        timeline = view.timeline.key if view.timeline and view.timeline.key in controls else ""
        step = self._step and replace(
            self._step, controls=[*controls], action=self._step.action if timeline else ""
        )
        staged = sweep.opening.settings.updated(
            {BaseSettings.controls: ",".join(controls) or "none"}
        )
        layouts = {
            mode: view_page(view, staged.updated({BaseSettings.mode: mode}), step)
            for mode in self._modes
        }
        content = self._numbered(positions) | {
            "view": {"name": view.name, "script": "", "controls": controls, "timeline": timeline},
            "title": heading(view, step),
            "lesson": step,
            "layouts": layouts,
            "notes": [*filter(None, (notes.fixed(sweep, self._idle), notes.coarsened(sweep)))],
            "left_out": notes.left_out(sweep),
            "positions": [
                {p.key: p.write(one.settings[p]) for p in sweep.sliders} for one in positions
            ],
            "opening": [one.values for one in positions].index(sweep.opening.values),
        }
        return in_background(lambda: compressed_json(content))


def _control(slider: Slider, stops: Sequence[float]) -> Control:
    return describe(replace(slider, stops=tuple(stops), button=""))
