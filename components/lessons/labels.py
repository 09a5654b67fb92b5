"""What the editor calls each key of a lesson file, for the messages that it shows."""

from components.lessons.lesson import LessonError
from components.text import quoted

LESSON_LABELS = {"title": "Lesson title", "about": "What it is about", "step": "Steps"}
STEP_LABELS = {
    "title": "Step title",
    "link": "Link",
    "markdown": "Formatted text",
    "says": "Words",
    "asks": "Question",
    "takes": "Kind of question",
    "choices": "Choices",
    "correct": "Choices",
    "answer": "Answer",
    "check": "Check a typed answer against",
    "expected": "Right number",
    "within": "Allowed difference",
    "within_percent": "Allowed difference",
    "show_plot": "Leave the plot in sight",
    "hide_readouts": "Readouts until the answer",
    "panel": "Plot to show large",
    "controls": "Controls to show",
    "action": "Play the training before the next step",
    "minutes": "Minutes",
    "compare": "Links to compare",
}


def step_label(key: str) -> str:
    if key.startswith("compare."):
        return f"Link {quoted(key.removeprefix('compare.'))}"
    return STEP_LABELS[key]


def with_labels(problem: LessonError) -> str:
    """Its message, for a draft."""
    key, text = problem.in_editor
    if problem.step:
        return f"Step {problem.step}, {step_label(key)}: {text}"
    return f"{LESSON_LABELS[key]}: {text}" if key else text
