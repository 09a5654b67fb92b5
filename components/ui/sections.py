"""The parts of a page: paragraphs, and empty panels and slots that the browser fills."""

from collections.abc import Sequence
from itertools import groupby

from dash.development.base_component import Component

from components.model.intents import AddPin, Advance, TogglePin
from components.model.view import STATUS, Panel, S, Section, Slot, View
from components.ui.elements import button, intent_button, tag


def panel_figure(panel: Panel, main_of: View[S] | None = None) -> Component:
    switches = [
        intent_button(
            label, Advance(key), "button.quiet", data_key=key, aria_pressed="false", hidden=True
        )
        for key, label in (("logy", "Log y"), ("fit", "Fit axes"))
    ]
    pin = intent_button(
        "Pin",
        TogglePin(),
        "button.quiet",
        data_key="pin",
        aria_pressed="false",
        title="Keep these curves in view",
    )
    another = intent_button("Pin another", AddPin(), "button.quiet.another-pin")
    return tag(
        "figure.panel.main" if main_of else "figure.panel",
        tag("figcaption", tag("span.title", panel.title), tag("span.badges") if main_of else None),
        tag("div.key"),
        tag("div.plot", role="img", aria_label=panel.title),
        tag("div.status", data_slot=STATUS) if main_of else tag("p.reading"),
        tag(
            "div.plot-tools",
            *switches,
            *((pin, another) if main_of and main_of.pins else ()),
            tag("span.advice", "Fit axes shows what the arrows mark.") if main_of else None,
            button("Reset zoom", "unzoom", "button.quiet", hidden=True),
            button(
                "Table",
                "table",
                "button.quiet",
                aria_expanded="false",
                aria_label=f"Table of numbers: {panel.title}",
            ),
            *(
                button(
                    kind.upper(),
                    "image",
                    "button.quiet",
                    data_format=kind,
                    aria_label=f"Save as {kind.upper()}: {panel.title}",
                )
                for kind in ("svg", "png")
            ),
        ),
        tag("div.numbers"),
        data_panel=panel.id,
    )


def item_element(item: str | Panel | Slot) -> Component:
    if isinstance(item, Panel):
        return panel_figure(item)
    if isinstance(item, Slot):
        return tag("div.slot", data_slot=item.id, data_scripted="" if item.scripted else None)
    return tag("p", item)


def section_element(section: Section) -> Component:
    content: list[Component] = []
    for are_panels, run in groupby(section.items, lambda item: isinstance(item, Panel)):
        made: Sequence[Component] = [item_element(item) for item in run]
        content += [tag("div.row", *made)] if are_panels else made
    heading = tag("h2", section.heading)
    if section.folded:
        return tag("section", tag("details.folded", tag("summary", heading), *content))
    return tag("section", heading, *content)
