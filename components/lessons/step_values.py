"""The values that a step quotes, for the page and for the editor alike."""

import math
import re
from contextlib import suppress
from functools import cache
from itertools import islice

from components.lessons.formatting import formatted, plain
from components.lessons.lesson import MAX_OTHER_LINKS, QUOTE, LessonStep, in_step
from components.lessons.readouts import ComputeValues, ViewValues
from components.lessons.step_links import read_step_link
from components.text import given, listed, number_or_count, percent, quoted


class StepValues:
    """A link is computed only when one of its readouts is wanted. The step's own is named ""."""

    def __init__(self, step: LessonStep, compute: ComputeValues) -> None:
        self._step, self.links = step, {}
        for other, link in [*islice(step.compare.items(), MAX_OTHER_LINKS), ("", step.link)]:
            with suppress(ValueError):  # a draft's link may be unfinished
                self.links[other] = read_step_link(link)
        self._values = cache(
            lambda other: compute(*self.links[other]) if other in self.links else ViewValues({}, {})
        )
        self.formatted = cache(lambda words: formatted(words, step.markdown, self.filled))

    def at(self, other: str) -> dict[str, float]:
        return self._values(other).readouts

    def printed(self) -> dict[str, float]:
        return self._values("").printed

    def problems(self) -> dict[str, str]:
        """The first for each of the step's keys."""
        found: dict[str, str] = {}
        for key, other, name in self._step.quotes():
            if key in found or other not in self.links:
                continue
            if name not in self.at(other):
                view, known = self.links[other][0].name, listed([*self.at(other)], 60) or "none"
                found[key] = (
                    f"/{view} has no readout {quoted(name)} at these settings; it has {known}."
                )
            elif key == "check" and not math.isfinite(self.at(other)[name]):
                found[key] = f"{name} is not finite at these settings."
        return found

    def check(self, step_number: int) -> None:
        """Raises the first of its problems."""
        for key, problem in self.problems().items():
            raise in_step(step_number, key, problem)

    def shown(self, other: str, name: str) -> str:
        is_setting = name in self.links[other][0].own
        return (given if is_setting else number_or_count)(self.at(other)[name])

    def filled(self, words: str) -> str:
        """With each known value in place of its name."""

        def written(quote: re.Match[str]) -> str:
            other, name, as_percent = quote.groups("")
            if name not in self.at(other):
                return quote[0]
            return percent(self.at(other)[name]) if as_percent else self.shown(other, name)

        return QUOTE.sub(written, words)

    def plain(self, words: str) -> str:
        return plain(self.formatted(words)) if self._step.markdown else self.filled(words)
