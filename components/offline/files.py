"""The two kinds of file: a view, and a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cachetools import cached

from components.framework.parameters import BadValue
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.jobs.scheduler import in_background
from components.lessons.formatting import has_formula
from components.lessons.giveaways import reads_picture
from components.lessons.lesson import Lesson, LessonStep
from components.lessons.readouts import values_key, view_values
from components.lessons.shown_step import pages_of, show_step, step_settings
from components.lessons.step_links import read_step_link
from components.offline import notes
from components.offline.budget import Limits, packed_pages
from components.offline.document import document
from components.offline.page import Page
from components.offline.sliders import step_sliders, view_sliders
from components.offline.snapshots import Snapshots
from components.offline.sweep import Sweep
from components.text import listed

VIEW_LIMITS = Limits(bytes=5_000_000, seconds=12, longest=20)
LESSON_LIMITS = Limits(bytes=20_000_000, seconds=22, longest=24)
_MARKUP_BYTES = 10_000  # for the tags around the pages, and the note on what was coarsened


@dataclass(frozen=True)
class File:
    html: bytes
    coarsened: str  # empty if every slider has all its stops


def view_file(
    view: View[Any], settings: BaseSettings, controls: str, limits: Limits = VIEW_LIMITS
) -> File:
    """`controls` names the sliders, as in a link."""
    settings = settings.updated({BaseSettings.lesson: "", BaseSettings.step: 1})
    result = in_background(view.compute, settings)
    sliders = view_sliders(view, settings, result, controls)
    page = Page(Snapshots(view), settings, result, sliders, None)
    limits.check(page.sweep.seconds(), "Choose fewer or smaller students, or fewer epochs.")
    packed = _packed(view.question, [page], limits)
    return _file(view.question, settings.mode, notes.coarsened(page.sweep), packed, limits)


def lesson_file(name: str, lesson: Lesson, mode: str = "", limits: Limits = LESSON_LIMITS) -> File:
    steps = pages_of(lesson)
    opened = [step_settings(name, lesson, number + 1) for number in range(len(steps))]
    words = sum(_quoting_seconds(step) for step in lesson.step)
    words += sum(view.seconds(settings) for view, settings in opened)
    unmoved = (
        Sweep(view, settings, [], settings.panel or step.panel)
        for (view, settings), step in zip(opened, steps, strict=True)
    )
    limits.check(
        words + sum(sweep.seconds() for sweep in unmoved),
        "Split the lesson, or run “ensemble-lab export” on its file, which has no such limit.",
    )
    snapshots = {view: Snapshots(view) for view, _ in opened}  # steps may share a training
    compute = cached({}, key=values_key)(view_values)  # the Finish page quotes them again
    pages = []
    for number, (step, (view, settings)) in enumerate(zip(steps, opened, strict=True), 1):
        result = in_background(view.compute, settings)
        shown = show_step(name, lesson, number, compute)
        sliders = step_sliders(view, settings, result, step)
        pages.append(Page(snapshots[view], settings, result, sliders, shown))
    left = replace(limits, seconds=limits.seconds - words, longest=limits.longest - words)
    texts = (text for step in steps if step.markdown for _, text in step.texts())
    with_formulas = any(map(has_formula, texts))
    packed = _packed(lesson.title, pages, left, with_formulas)
    coarse = [str(number) for number, page in enumerate(pages, 1) if notes.coarsened(page.sweep)]
    where = f"{'steps' if len(coarse) > 1 else 'step'} {listed(coarse, len(pages))}"
    note = f"The sliders were coarsened to fit, in {where}." if coarse else ""
    return _file(lesson.title, mode, note, packed, limits, with_formulas)


def _quoting_seconds(step: LessonStep) -> float:
    """Each link whose readouts the step names is computed for its words."""
    links = {"": step.link} | step.compare
    quoted = {other for _, other, _ in step.quotes()}
    computed = sorted(quoted | {""} if reads_picture(step) else quoted)
    return sum(Sweep(*read_step_link(links[other]), []).seconds() for other in computed)


def _packed(
    title: str, pages: Sequence[Page], limits: Limits, with_formulas: bool = False
) -> list[str]:
    room = limits.bytes - len(document(title, "", "", [], with_formulas)) - _MARKUP_BYTES
    return packed_pages(pages, replace(limits, bytes=room))


def _file(
    title: str,
    mode: str,
    coarsened: str,
    packed: Sequence[str],
    limits: Limits,
    with_formulas: bool = False,
) -> File:
    html = document(title, mode, coarsened, packed, with_formulas)
    if len(html) > limits.bytes:
        raise BadValue(
            f"Even without sliders this would have {len(html) / 1e6:.1f} MB, and the limit is "
            f"{limits.bytes / 1e6:g} MB. Choose fewer students, or fewer steps."
        )
    return File(html, coarsened)
