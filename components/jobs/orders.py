"""Which slow work some settings call for."""

from collections.abc import Sequence
from dataclasses import dataclass

from components.framework.linear import LinearSettings
from components.framework.links import from_pin, to_link
from components.framework.view import Job, S, View


@dataclass(frozen=True)
class JobOrder:
    """What the browser should ask for."""

    job: str
    pinned: int  # the pin that it runs for, counted from 1; 0 for the live settings
    link: str  # the job runs again when this changes
    progress_link: str  # its progress stays valid while this holds
    until: int | None
    essential: bool
    shown_in: Sequence[str]


def job_orders(view: View[S], settings: S) -> list[JobOrder]:
    jobs = [(job, settings, 0) for job in view.jobs if not job.switch or settings[job.switch]]
    for number, pin in enumerate(settings.pins, 1):
        then = from_pin(view, pin)[0]
        jobs += [(job, then, number) for job in view.jobs if job.essential or job.pinnable]
    return [job_order(view, *one) for one in jobs]


def job_order(view: View[S], job: Job[S], settings: S, pinned: int) -> JobOrder:
    keys = [key for key, parameter in view.own.items() if parameter not in job.ignores]
    keys = [key for key in keys if key != job.cursor(settings)]
    lasting = [key for key in keys if view.own[key] not in job.redraws_for]
    axes = [view.settings.log_y.key, view.settings.fit_axes.key] if job.essential else []
    link = to_link(view, settings, keys + axes)
    links = link, link if lasting == keys + axes else to_link(view, settings, lasting)
    until = settings[job.until] if job.until else None
    essential = job.essential and not pinned
    return JobOrder(job.name, pinned, *links, until, essential, tuple(job.shown_in))


def share_done(job: Job[S], settings: S, position: int) -> float:
    """Of the epochs or trials; 0 for a job that counts neither."""
    goal = settings[job.until] if job.until else settings.by_key.get(LinearSettings.trials.key)
    return min(position / goal, 1) if goal else 0
