"""The next step of a job, for one person or for a class that has the same link.

One person's browser holds the progress, so any worker can go on from it. A crowd follows each
worker's own run instead, and gets only the position.
"""

import hashlib
import itertools
import time
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Generic

from components.charts.scenes import Scene
from components.framework.links import to_link
from components.framework.view import Job, Progress, S, Step, View
from components.jobs.orders import job_order, share_done
from components.server.protocol import PackedProgress, WorkReply
from components.server.runs import Reached, Run, position_of
from components.server.services import Services, already_json, to_json
from components.server.workers import QUICK_SECONDS, SMALL_REQUESTS, STEPS, Busy, Make
from components.ui.snapshot import job_scene
from components.views.validation import check_result

CATCH_UP_SECONDS = 2  # then a request is answered "busy", and its repeat goes on from there
TURN_SECONDS = 0.15
CROWD_TURN_SECONDS = 0.4  # sending a scene to a class takes about a third of that
BYTES_A_STEP = 100_000  # a larger scene or progress travels only every few steps
_MOST_STEPS_A_SCENE = 4
_ESSENTIAL_WEIGHT = 16  # a view's own picture counts as so many sets of markers


class JobSteps(Generic[S]):
    def __init__(
        self, services: Services, view: View[S], job: Job[S], settings: S, pinned: int
    ) -> None:
        self._services, self._view, self._job, self._settings = services, view, job, settings
        self._order = order = job_order(view, job, settings, pinned)
        self._key = view.name, job.name, pinned, to_link(view, settings)
        self._timeline = view.name, job.name, order.progress_link
        self._asked_at = time.monotonic()

    def after(self, held: PackedProgress | None) -> WorkReply:
        """The furthest step that the worker has beyond the browser's, or else the next."""
        given = held.unpacked() if held else None
        run = self._services.runs.of(self._key)
        in_crowd = run.has_crowd or (held is not None and not held.data)
        while not run.latest.done and position_of(run.latest.progress) <= position_of(given):
            start = self._furthest(run)
            if not in_crowd and position_of(given) > position_of(start):
                # The progress is part of the key, so a forged one cannot reach anyone else.
                key = self._key, hashlib.sha256(ascii(held).encode()).digest()
                reply = self._queued(key, given, lambda: self._step_from(given))
                return already_json(WorkReply, reply)
            if time.monotonic() > self._asked_at + CATCH_UP_SECONDS:
                raise Busy
            self._queued(self._key, start, lambda: self._advance(run, in_crowd))
        run.replies += 1
        return _reply(run.latest, with_values=not (in_crowd or run.has_crowd))

    def _furthest(self, run: Run) -> Progress | None:
        """A timeline can also go on from a run that was for another position."""
        if (until := self._order.until) is None:
            return run.latest.progress
        checkpoint = self._services.runs.checkpoint(self._timeline, until)
        return max(run.latest.progress, checkpoint, key=position_of)

    def _step_from(self, progress: Progress | None) -> bytes:
        *_, step = self._turn(progress)
        return to_json(_reply(self._drawn(step), with_values=True))

    def _advance(self, run: Run, in_crowd: bool) -> bytes:
        if run.latest.done:  # since this was queued
            return b""
        runs, progress = self._services.runs, self._furthest(run)
        link = to_link(self._view, self._settings, self._view.own)
        is_passed = progress is None and runs.was_left(self._view.name, link, self._asked_at)
        if is_passed and self._services.traffic.is_crowded():
            raise Busy  # it was for a stop of a drag, which has gone on while this was queued
        for step in self._turn(progress, run if in_crowd else None):
            if step.progress and self._job.until:
                runs.keep_checkpoint(self._timeline, step.progress)
        runs.record(self._key, run, self._drawn(step))
        return b""

    def _turn(self, progress: Progress | None, crowd: Run | None = None) -> Iterator[Step]:
        """The steps up to the next scene. Their number changes what is seen on the way, no result.

        Where others queue, short steps are taken together, since each would wait for a long one.
        """
        sent, seconds = 0, 0.0
        if progress and crowd:
            sent, seconds = len(crowd.latest.scene), CROWD_TURN_SECONDS
        elif progress:
            sent = 2 * progress.values.nbytes * 4 // 3  # there and back, in base64
            seconds = TURN_SECONDS if self._services.traffic.is_crowded() else 0
        least = min(1 + sent // BYTES_A_STEP, _MOST_STEPS_A_SCENE)
        end = time.thread_time() + seconds
        for count in itertools.count(1):
            yield (step := self._job.advance(self._settings, progress))
            if step.done or (count >= least and time.thread_time() >= end):
                return
            progress = step.progress

    def _drawn(self, step: Step) -> Reached:
        check_result(self._view, step.result)
        scene = to_json(job_scene(step.result, self._settings, self._order.pinned))
        # A serializer's buffer can be far larger than its content.
        return Reached(bytes(memoryview(scene)), step.progress, step.done)

    def _queued(self, key: Hashable, start: Progress | None, make: Make) -> bytes:
        services, job, settings = self._services, self._job, self._settings

        def first_step() -> bytes:
            with services.traffic.interactive_request():
                return make()

        # When there is not room for all, first markers come before tighter error bars.
        if start is None and job.first_seconds(settings) <= QUICK_SECONDS:
            return services.interactive.run(key, first_step, SMALL_REQUESTS, cache=False)
        if not services.background.has_room(replace(STEPS, tasks=2)):
            services.traffic.note_crowd()
        left = job.seconds(settings) * (1 - share_done(job, settings, max(position_of(start), 0)))
        left /= _ESSENTIAL_WEIGHT if job.essential else 1
        return services.background.run(key, make, STEPS, cache=False, seconds_left=left)


def _reply(reached: Reached, *, with_values: bool) -> WorkReply:
    packed = None
    if progress := reached.progress:
        position_only = PackedProgress(progress.position, False, "")
        packed = PackedProgress.of(progress) if with_values else position_only
    return WorkReply(already_json(Scene, reached.scene), packed, reached.done)
