"""A view's page: empty panels and slots, which the browser fills from scenes."""

from collections.abc import Sequence
from itertools import groupby

from dash.development.base_component import Component

from components.model.intents import AddPin, Advance, TogglePin
from components.model.view import STATUS, Panel, S, Section, Slot, View
from components.ui.controls import rail
from components.ui.elements import button, intent_button, site_link, tag
from components.ui.lesson_bar import lesson_bar
from components.views.catalog import VIEWS


def view_page(view: View[S], settings: S, token: str) -> Component:
    controls = rail(view, settings)
    shape = ".with-rail" * (controls is not None) + ".with-side" * bool(view.side)
    return tag(
        f"div.view{shape}",
        tag(
            "div.intro",
            tag("div.headline", tag("h1", view.question, tabIndex=-1), _page_tools(view, settings)),
            lesson_bar(view, settings),
            tag("div.page-messages"),
            tag("p.sentence", aria_live="polite"),
        ),
        tag("div.bench", view.main and _panel(view.main, view), controls),
        tag("div.side", *map(_item, view.side)) if view.side else None,
        tag("div.below", *map(_section, view.sections)),
        id=token,
        data_view=view.name,
    )


def _page_tools(view: View[S], settings: S) -> Component:
    if settings.mode == "present":
        leave = button("Leave projector mode", "mode", data_mode="")
        return tag("div.page-tools", button("Share", "share"), leave)
    if settings.mode == "embed":
        whole = site_link("Open in Ensemble Lab", view.name, target="_blank", data_whole_page="")
        return tag("div.page-tools", whole)
    formats = {"csv": "Numbers (CSV)", "py": "Python script", "zip": "Everything, to cite (zip)"}
    links = [
        site_link(label, f"export/{view.name}.{suffix}", download="", data_export=suffix)
        for suffix, label in formats.items()
        if suffix != "py" or view.calculation
    ]
    figure = button("Save figure…", "figure") if view.main else None
    python = button("Copy as Python…", "python") if view.snippet else None
    choices = tag("div", figure, python, *links if view.exports else ())
    return tag(
        "div.page-tools",
        button("Share", "share"),
        tag("details.menu", tag("summary", "Export"), choices)
        if view.exports or view.main
        else None,
        button("Projector", "mode", data_mode="present"),
    )


def _panel(panel: Panel, main_of: View[S] | None = None) -> Component:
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


def _item(item: str | Panel | Slot) -> Component:
    if isinstance(item, Panel):
        return _panel(item)
    if isinstance(item, Slot):
        return tag("div.slot", data_slot=item.id, data_scripted="" if item.scripted else None)
    return tag("p", item)


def _section(section: Section) -> Component:
    content: list[Component] = []
    for are_panels, run in groupby(section.items, lambda item: isinstance(item, Panel)):
        made: Sequence[Component] = [_item(item) for item in run]
        content += [tag("div.row", *made)] if are_panels else made
    return tag("section", tag("h2", section.heading), *content)


def not_found(token: str) -> Component:
    views = [
        tag("li", site_link(view.question, view.name), f" /{view.name}") for view in VIEWS.values()
    ]
    return tag(
        "div.view",
        tag("div.intro", tag("h1", "There is no page at this address", tabIndex=-1)),
        tag("div.below", tag("section", tag("h2", "The views"), tag("ul", *views))),
        id=token,
    )
