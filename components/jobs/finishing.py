"""Run a job to its end on the server, for exports, lessons and saved pages."""

from collections import defaultdict
from typing import Generic

from components.framework.links import from_link
from components.framework.results import Result
from components.framework.view import Progress, S, Step, View
from components.jobs.orders import JobOrder, share_done
from components.jobs.scheduler import in_background, report_progress


class JobRunner(Generic[S]):
    """It takes the orders that the page gets. Training goes on from an earlier order's epoch."""

    def __init__(self, view: View[S]) -> None:
        self._view = view
        self._checkpoints: dict[tuple[str, int, str], list[Progress]] = defaultdict(list)

    def finish(self, order: JobOrder) -> Result:
        job = next(job for job in self._view.jobs if job.name == order.job)
        settings = from_link(self._view, order.link)[0]
        checkpoints = self._checkpoints[order.job, order.pinned, order.progress_link]
        earlier = (one for one in checkpoints if one.position <= (order.until or 0))
        step = Step(Result(), max(earlier, key=lambda one: one.position, default=None), done=False)
        while not step.done:
            step = in_background(job.advance, settings, step.progress)
            if step.progress:
                report_progress(share_done(job, settings, step.progress.position))
        if order.until is not None and step.progress:
            checkpoints.append(step.progress)
        return in_background(lambda: step.result)
