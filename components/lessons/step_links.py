"""Where a step's links lead, and whether that view has what the step names."""

from typing import Any

from components.framework.links import from_link
from components.framework.settings import BaseSettings, Changes
from components.framework.view import View, refusals
from components.lessons.formatting import formatted
from components.lessons.formulas import BadText
from components.lessons.lesson import LessonStep, Problem, in_step
from components.lessons.questions import question_problems
from components.text import listed, quoted
from components.views.catalog import SLIDE, VIEWS, keys_of_other_views, view_at

# A lesson is given in its reader's mode, and a step cannot lead into another lesson.
_IGNORED_IN_A_STEP: Changes = {
    parameter: parameter.default
    for parameter in (BaseSettings.lesson, BaseSettings.step, BaseSettings.mode, BaseSettings.hide)
}


def read_step_link(link: str) -> tuple[View[Any], BaseSettings]:
    """Only the view and the settings are ever used, so a link cannot lead out of the site."""
    if not link:
        return SLIDE, SLIDE.defaults
    path, _, query = link.strip().partition("#")[0].partition("?")
    view = None if path.startswith("//") else view_at(path)
    if view is None or view is SLIDE:
        raise ValueError(
            f"{quoted(link)} is not a view of this site. Write only the view’s name and settings, "
            f"such as large-ensemble?c=0.3. The views are {listed(list(VIEWS), 30)}."
        )
    settings, messages = from_link(view, query)
    if problems := [*refusals(messages), *keys_of_other_views(view, query).values()]:
        raise ValueError(" ".join(problems))
    return view, settings.updated(_IGNORED_IN_A_STEP)


def check_step(number: int, step: LessonStep) -> None:
    """All that can be told without computing anything."""
    links = {"link": step.link} | {f"compare.{name}": link for name, link in step.compare.items()}
    for key, link in links.items():
        try:
            read_step_link(link)
        except ValueError as problem:
            raise in_step(number, key, str(problem)) from None
    if not step.link:
        _check_slide(number, step)
    for key, words in step.texts():
        try:
            formatted(words, step.markdown)
        except BadText as problem:
            raise in_step(number, key, str(problem), Problem(key, problem.in_editor)) from None
    view = read_step_link(step.link)[0]
    wanted = [("panel", step.panel, [*view.panels])]
    wanted += [("controls", key, [*view.own]) for key in step.controls or ()]
    for key, name, known in wanted:
        if name and name not in known:
            offered = listed(known, 30) or "none"
            lacking = f"/{view.name} has no {quoted(name)}"
            in_editor = Problem(key, f"{lacking}. Choose from the list.")
            raise in_step(number, key, f"{lacking}; it has {offered}.", in_editor)
    if step.action and not view.timeline:
        raise in_step(number, "action", f"/{view.name} has nothing to play.")
    for key, reason, for_editor in question_problems(step):
        raise in_step(number, key, reason, for_editor)
    for key, other, _ in step.quotes():
        if other and other not in step.compare:
            unnamed = Problem(key, f"the step has no link named {quoted(other)} to compare with.")
            raise in_step(number, key, f"{quoted(other)} is not named under compare.", unnamed)


def _check_slide(number: int, step: LessonStep) -> None:
    for key in ("panel", "controls", "action"):
        if getattr(step, key):
            raise in_step(number, key, "this needs a view, and a step without a link is a slide.")
    for key, other, name in step.quotes():
        if not other:
            lacking = f"a step without a link is a slide, and has no value {quoted(name)}."
            advice = f"and write other.{name[:40]} for its value."
            raise in_step(
                number,
                key,
                f'{lacking} Name a link under compare, such as other = "…", {advice}',
                Problem(key, f"{lacking} Add a link to compare, and quote its value."),
            )
