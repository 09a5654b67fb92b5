"""The parts of a page: paragraphs, and empty panels and slots that the browser fills."""

from collections.abc import Sequence
from functools import partial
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
    return tag(
        "figure.panel.main" if large else "figure.panel",
        tag("figcaption", tag("span.title", panel.title), tag("span.badges") if large else None),
        tag("div.key"),
        tag("div.plot", role="img", aria_label=panel.title),
        None if large else tag("p.reading"),
        tag("div.status", data_slot=STATUS) if is_own_main else None,
        _plot_tools(panel.title, large, pins=bool(large and view and view.exports)),
        tag("div.footnote", data_slot=straying.SLOT.id) if has_footnote else None,
        tag("div.numbers"),
        data_panel=panel.id,
        data_displaced="" if is_own_main and not large else None,
    )


def _plot_tools(title: str, large: bool, pins: bool) -> Component:
    tool = partial(button, kind="button.quiet")
    switch = partial(intent_button, kind="button.quiet", aria_pressed="false")
    pin = switch("Pin", TogglePin(), data_key="pin", title="Keep these curves in view")
    return tag(
        "div.plot-tools",
        switch("Log y", Advance("logy"), data_key="logy", hidden=True),
        switch("Fit axes", Advance("fit"), data_key="fit", hidden=True),
        pin if pins else None,
        intent_button("Pin another", AddPin(), "button.quiet.another-pin") if pins else None,
        tag("span.advice", "Fit axes shows what the arrows mark.") if large else None,
        tool("Reset zoom", "unzoom", hidden=True),
        tool("Table", "table", aria_expanded="false", aria_label=f"Table of numbers: {title}"),
        tool("SVG", "image", data_format="svg", aria_label=f"Save as SVG: {title}"),
        tool("PNG", "image", data_format="png", aria_label=f"Save as PNG: {title}"),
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
