"""A question's entry and the Finish page. `assets/scripts/answers/` brings them to life."""

from collections.abc import Sequence
from string import ascii_uppercase

from dash.development.base_component import Component

from components.lessons.formatting import Node
from components.lessons.shown_step import ListedQuestion, ShownStep
from components.ui.elements import button, site_link, tag
from components.views.catalog import LESSON_EDITOR


def _lettered(index: int, choice: Sequence[Node]) -> list[Component | str]:
    """A class votes by these letters."""
    return [tag("b.letter", ascii_uppercase[index]), " ", tag("div.formatted", *choice)]


def question_entry(step: ShownStep) -> Component:
    labels = [
        tag("label", *_lettered(index, choice), tag("span.sign", role="img", hidden=True))
        for index, choice in enumerate(step.formatted.choices)
    ]
    group = {"role": "radiogroup", "aria_label": step.asks, "tabIndex": -1}
    return tag(
        "div.exercise",
        tag("div.entry.choices", *labels, **group) if labels else tag("div.entry"),
        tag(
            "div.feedback",
            tag("p.verdict", aria_live="polite"),
            tag("p.recorded", aria_live="polite"),
            site_link("All my answers", step.addresses[-1], "a.to-step"),
        ),
        tag("p.storage", role="alert"),
    )


def finish(step: ShownStep, projected: bool) -> list[Component]:
    """The projector lists no answers, since they may be those of a rehearsal."""
    again = site_link("Back to step 1", step.addresses[0], "a.to-step")
    ways = tag("p.ways", again, tag("span.way-out", site_link("All lessons", LESSON_EDITOR.name)))
    ended = tag("p", f"That was the last step of “{step.lesson}”.")
    if not step.listed:
        return [ended, ways]
    if projected:
        return [ended, tag("p", button("Show my answers", "mode", data_mode="")), ways]
    handing_in = tag(
        "div.handing-in",
        tag("p.count", aria_live="polite"),
        tag("p.storage", role="alert"),
        tag(
            "div.hand-in",
            tag("label", "Your name "),
            tag("p.outcome", aria_live="polite"),
            tag("pre", hidden=True, tabIndex=0, role="group", aria_label="The answer sheet"),
        ),
        tag("ol.answers", *(_listed(one, step.addresses[one.step - 1]) for one in step.listed)),
        tag(
            "p.clearing",
            tag("span", "They stay in this browser, so clear them on a shared computer."),
        ),
    )
    return [handing_in, ways]


def _listed(question: ListedQuestion, address: str) -> Component:
    choices = enumerate(question.formatted_choices)
    return tag(
        "li",
        tag("div.formatted.question", *question.formatted_asks),
        tag(
            "div.given",
            *(tag("div.chosen", *_lettered(*choice), hidden=True) for choice in choices),
            tag("p.typed"),
            tag("p.unreadable.warning", "This cannot be read as a number.", hidden=True),
        ),
        tag(
            "p.ways",
            site_link(f"Step {question.step}: {question.title}", address, "a.to-step"),
            tag("a.picture", "The picture you had", hidden=True),
        ),
    )
