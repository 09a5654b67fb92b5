"""What the editor shows beside a step: its problems, and what its view offers to choose from."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from components.charts.styles import STYLES
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.lessons.draft import DraftStep
from components.lessons.exercise import exercise_of
from components.lessons.formatting import Node
from components.lessons.formulas import BadText
from components.lessons.giveaways import hides_readouts
from components.lessons.labels import step_label
from components.lessons.lesson import MAX_CHOICES, MAX_WORDS, QUOTE, LessonStep
from components.lessons.readouts import ComputeValues
from components.lessons.step_values import StepValues
from components.views.catalog import SLIDE

Readout = tuple[str, str, bool]  # as a step names it, its label and value, and if that is finite


@dataclass(frozen=True)
class Review:
    problems: Mapping[str, str]  # by key
    labels: Mapping[str, str]  # what the editor calls those keys
    view: str  # its label
    panels: Sequence[tuple[str, str]]  # the name, and the title
    controls: Sequence[tuple[str, str]]
    plays: bool
    readouts: Sequence[Readout] | None  # None if they were not asked for
    # As the class will read them, the texts that differ from what was typed: "says", "choices.0"…
    readings: Mapping[str, Sequence[Node]]
    unknown: Sequence[str]  # each {{name}} that has no value
    accepted: str  # which typed numbers count as right
    gives_away: bool | None  # if the view prints the answer; None until readouts are asked for


def _listed(values: StepValues) -> Iterator[Readout]:
    """For each link the results first, and then the settings."""
    for other, (view, settings) in sorted(values.links.items()):
        for name in sorted(values.at(other), key=lambda name: name in view.own):
            label = f"{_label(view, settings, name)} = {values.shown(other, name)}"
            finite = math.isfinite(values.at(other)[name])
            yield (
                (f"{other}.{name}", f"{other}: {label}", finite) if other else (name, label, finite)
            )


def _label(view: View[Any], settings: BaseSettings, name: str) -> str:
    if name in view.own:
        return view.own[name].named_at(settings).name
    series = name.removesuffix("-at")
    label = STYLES[series].trace.get("name") if series in STYLES else ""
    label = label or series.replace("-", " ").capitalize()
    return label if series == name else f"{label}, its position"


def _texts(step: LessonStep) -> dict[str, str]:
    """Those that are short enough to be given."""
    texts = {"says": step.says, "asks": step.asks, "answer": step.answer}
    texts |= {f"choices.{k}": choice for k, choice in enumerate(step.choices[:MAX_CHOICES])}
    return {place: words for place, words in texts.items() if len(words) <= MAX_WORDS}


def _readings(step: LessonStep, values: StepValues) -> tuple[dict[str, list[Node]], dict[str, str]]:
    """Also each text's mistake, since the step's own check stops at the first."""
    readings: dict[str, list[Node]] = {}
    mistakes: dict[str, str] = {}
    for place, words in _texts(step).items():
        try:
            nodes = values.formatted(words)
        except BadText as problem:
            mistakes.setdefault(place.partition(".")[0], problem.in_editor)
        else:
            paragraphs = [node["props"]["children"] for node in nodes if isinstance(node, dict)]
            if nodes and paragraphs != [[words.strip() if step.markdown else words]]:
                readings[place] = nodes
    return readings, mistakes


def _unknown(step: LessonStep, values: StepValues) -> list[str]:
    quotes = (quote for words in _texts(step).values() for quote in QUOTE.finditer(words))
    return sorted({quote[0] for quote in quotes if quote[2] not in values.at(quote[1] or "")})


def _accepted(step: LessonStep, values: StepValues) -> str:
    if not (exercise := exercise_of(step, values)):
        return ""
    low, high = exercise.value - exercise.within, exercise.value + exercise.within
    if not 2.1e-9 < high - low < math.inf:  # a share of 0 leaves only the room for rounding
        return f"Only {exercise.shown} itself counts as right."
    # With enough digits to show the difference to about a percent.
    digits = max(4, 3 + round(math.log10(max(abs(low), abs(high)) / (high - low))))
    ends = (f"{end:.{min(digits, 15)}g}".replace("-", "−") for end in (low, high))
    return "Answers from {} to {} count as right.".format(*ends)


def review(step: DraftStep, compute: ComputeValues, list_readouts: bool) -> Review:
    unchecked = step.unchecked()
    values = StepValues(unchecked, compute)
    view, settings = values.links.get("", (SLIDE, SLIDE.defaults))
    readings, mistakes = _readings(unchecked, values)
    problems = values.problems() | mistakes | step.problem()
    gives_away = None
    if list_readouts and not problems:
        gives_away = hides_readouts(replace(unchecked, hide_readouts=None), values)
    return Review(
        problems,
        {key: step_label(key) for key in problems},
        "" if view is SLIDE else view.label,
        [(panel.id, panel.title) for panel in view.panels.values()],
        [(key, p.named_at(settings).name) for key, p in view.own.items() if p.in_rail],
        bool(view.timeline),
        [*_listed(values)] if list_readouts else None,
        readings,
        _unknown(unchecked, values),
        "" if problems else _accepted(unchecked, values),
        gives_away,
    )
