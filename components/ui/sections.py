"""The parts of a page: paragraphs, and empty panels and slots that the browser fills."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from dash.development.base_component import Component

from components.charts.styles import colour, text_hue
from components.framework.intents import AddPin, Advance, TogglePin
from components.framework.view import (
    CHAPTER_MAP,
    STATUS,
    Panel,
    S,
    Section,
    Slot,
    View,
    explanation_parts,
)
from components.ui.elements import button, intent_button, menu, tag
from components.ui.navigation import chapter_map


def panel_figure(panel: Panel, view: View[S] | None = None, *, large: bool = False) -> Component:
    """The sentence reads the `large` one. The status stays with the `view`'s own main plot."""
    is_own_main = view is not None and panel == view.main
    return tag(
        "figure.panel.main" if large else "figure.panel",
        tag(
            "figcaption",
            tag("span.title", panel.title),
            tag("span.badges") if large else None,
            _plot_tools(panel.title, pins=bool(large and view and view.exports)),
        ),
        tag("div.plot", role="img", aria_label=panel.title),
        tag(
            "div.under-plot",
            tag("div.key"),
            None if large else tag("p.reading"),
            tag("div.status", data_slot=STATUS) if is_own_main else None,
        ),
        tag("div.numbers"),
        data_panel=panel.id,
        data_displaced="" if is_own_main and not large else None,
    )


def _plot_tools(title: str, pins: bool) -> Component:
    """Beside the menu stands only what the plot calls for at the moment."""
    switch = partial(intent_button, aria_pressed="false")
    pin = switch("Pin", TogglePin(), data_key="pin", title="Keep these curves in view")
    return tag(
        "div.plot-tools",
        intent_button("Fit axes", Advance("fit"), "button.link.fit-hint"),
        button("Reset zoom", "unzoom", "button.link", hidden=True),
        menu(
            "⋯",
            switch("Log y", Advance("logy"), data_key="logy", hidden=True),
            switch("Fit axes", Advance("fit"), data_key="fit", hidden=True),
            pin if pins else None,
            intent_button("Pin another", AddPin(), "button.another-pin") if pins else None,
            button("Table of numbers", "table", aria_expanded="false"),
            button("Save figure…", "figure"),
            aria_label=f"Tools for this plot: {title}",
        ),
    )


def explanation(text: str) -> Component | None:
    """Words that name a series take its colour, and light it when they are pointed at."""
    parts: list[Component | str] = []
    for plain, words, series in explanation_parts(text):
        parts.append(plain)
        if series:
            hue = f"--hue: {colour(text_hue(series))}"
            parts.append(tag("b", words, data_curve=series, style=hue))
    return tag("p.explanation", *parts) if text else None


def item_element(item: str | Panel | Slot) -> Component:
    if isinstance(item, Panel):
        return panel_figure(item)
    if item == CHAPTER_MAP:
        return chapter_map()
    if isinstance(item, Slot):
        return tag("div.slot", data_slot=item.id, data_scripted="" if item.scripted else None)
    return tag("p", item)


def section_elements(sections: Sequence[Section], first_topic: str) -> list[Component]:
    """A row of buttons stands before the topics, and `assets/scripts/sections.js` works it."""
    made = [_section_element(one, one.topic not in ("", first_topic)) for one in sections]
    if topics := [one for one in sections if one.topic]:
        buttons = (
            button(one.topic, "topic", aria_expanded=str(one.topic == first_topic).lower())
            for one in topics
        )
        row = tag("div.topics", *buttons, role="group", aria_label="Topics")
        made.insert(sections.index(topics[0]), row)
    return made


def _section_element(section: Section, hidden: bool) -> Component:
    content: list[Component] = []
    for are_panels, run in groupby(section.items, lambda item: isinstance(item, Panel)):
        made: Sequence[Component] = [item_element(item) for item in run]
        content += [tag("div.row", *made)] if are_panels else made
    heading = tag("h2", section.heading)
    if section.folded:
        return tag("section", tag("details.folded", tag("summary", heading), *content))
    return tag("section.topic" if section.topic else "section", heading, *content, hidden=hidden)
