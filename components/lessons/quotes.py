"""How a step's words name a value: {{ensemble}}, {{other.ensemble}}, or {{c%}} as a percentage."""

import re

from components.lessons.lesson import LessonStep

QUOTING_KEYS = ("says", "asks", "answer", "check")
QUOTE = re.compile(r"\{\{\s*(?:([\w-]+)\.)?([A-Za-z][\w-]*)\s*(%?)\s*}}")


def names_in(step: LessonStep, key: str) -> list[tuple[str, str]]:
    """Each value that is named there: which of the other links, if any, and which readout."""
    if key == "check":
        other, _, name = step.check.strip("{ }").rpartition(".")
        return [(other, name)] if step.check else []
    return [(other, name) for other, name, _ in QUOTE.findall(getattr(step, key))]
