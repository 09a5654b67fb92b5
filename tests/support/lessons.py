"""What a lesson's links show, computed once for all tests."""

from functools import cache

from components.framework.links import to_link
from components.framework.results import Result
from components.jobs.finishing import JobRunner
from components.jobs.orders import job_orders
from components.lessons.readouts import view_values
from components.lessons.step_links import read_step_link


def readouts(view, settings):
    return view_values(view, settings).readouts


@cache
def _values(link):
    return view_values(*read_step_link(link))


def read_at(link):
    return _values(link).readouts


def values_at(view, settings):
    return _values(f"{view.name}?{to_link(view, settings)}")


@cache
def shown_at(link):
    """The view with its essential jobs, as one result."""
    view, settings = read_step_link(link)
    jobs = (JobRunner(view).finish(one) for one in job_orders(view, settings) if one.essential)
    whole = Result()
    for part in (view.compute(settings), *jobs):
        whole.series += part.series
        whole.tabulated += part.tabulated
        whole.frames |= part.frames
        whole.blocks |= part.blocks
        whole.sentence = part.sentence or whole.sentence
    return whole


def finished(view, settings):
    return shown_at(f"{view.name}?{to_link(view, settings)}")
