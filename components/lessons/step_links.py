"""Where a step's links lead, and whether that view has what the step names."""

from typing import Any

from components.framework.links import from_link
from components.framework.settings import BaseSettings, Changes
from components.framework.view import View, refusals
from components.lessons.lesson import LessonStep, in_step
from components.text import listed, quoted
from components.views.catalog import VIEWS, keys_of_other_views, view_at

# A lesson is given in its reader's mode, and a step cannot lead into another lesson.
_IGNORED_IN_A_STEP: Changes = {
    parameter: parameter.default
    for parameter in (BaseSettings.lesson, BaseSettings.step, BaseSettings.mode, BaseSettings.hide)
}


def read_step_link(link: str) -> tuple[View[Any], BaseSettings]:
    """Only the view and the settings are ever used, so a link cannot lead out of the site."""
    path, _, query = link.strip().partition("#")[0].partition("?")
    view = None if path.startswith("//") else view_at(path)
    if view is None:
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
    view = read_step_link(step.link)[0]
    wanted = [("panel", step.panel, [*view.panels])]
    wanted += [("controls", key, [*view.own]) for key in step.controls or ()]
    for key, name, known in wanted:
        if name and name not in known:
            offered = listed(known, 30) or "none"
            raise in_step(number, key, f"/{view.name} has no {quoted(name)}; it has {offered}.")
    if step.action and not view.timeline:
        raise in_step(number, "action", f"/{view.name} has nothing to play.")
    for key in ("answer", "check"):
        if getattr(step, key) and not step.asks:
            raise in_step(number, key, "this needs a question, under the key asks.")
    for key, other, _ in step.quotes():
        if other and other not in step.compare:
            raise in_step(number, key, f"{quoted(other)} is not named under compare.")
