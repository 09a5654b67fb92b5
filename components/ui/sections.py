"""The parts of a page: paragraphs, and empty panels and slots that the browser fills."""

from collections.abc import Sequence
from itertools import groupby

from dash.development.base_component import Component

from components.framework.intents import AddPin, Advance, TogglePin
from components.framework.view import STATUS, Panel, S, Section, Slot, View
from components.jobs import straying
from components.ui.elements import button, intent_button, tag


def panel_figure(panel: Panel, view: View[S] | None = None, *, large: bool = False) -> Component:
    """The sentence reads the `large` one. The status stays with the `view`'s own main plot."""
    is_own_main = view is not None and panel == view.main
    has_footnote = large and is_own_main and view is not None and straying.SLOT in view.side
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
        "figure.panel.main" if large else "figure.panel",
        tag("figcaption", tag("span.title", panel.title), tag("span.badges") if large else None),
        tag("div.key"),
        tag("div.plot", role="img", aria_label=panel.title),
        None if large else tag("p.reading"),
        tag("div.status", data_slot=STATUS) if is_own_main else None,
        tag(
            "div.plot-tools",
            *switches,
            *((pin, another) if large and view and view.exports else ()),
            tag("span.advice", "Fit axes shows what the arrows mark.") if large else None,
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
        tag("div.footnote", data_slot=straying.SLOT.id) if has_footnote else None,
        tag("div.numbers"),
        data_panel=panel.id,
        data_displaced="" if is_own_main and not large else None,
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
