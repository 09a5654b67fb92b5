"""A view's page, from its heading to its last section."""

from dash.development.base_component import Component

from components.framework.links import edits_of, to_link
from components.framework.view import PRESETS, THUMBNAILS, Panel, S, Slot, View
from components.lessons.shown_step import ShownStep
from components.ui.arrangement import arrange
from components.ui.controls import presets, rail
from components.ui.elements import button, menu, site_link, tag
from components.ui.lesson_bar import lesson_bar
from components.ui.navigation import next_question, row_of_views
from components.ui.sections import explanation, item_element, panel_figure, section_elements
from components.views.catalog import LESSON_EDITOR, SLIDE, VIEWS


def view_page(view: View[S], settings: S, step: ShownStep | None = None) -> Component:
    leave = f"{view.name}?{to_link(view, settings, view.own)}"
    settings = as_staged(view, settings, step)
    parts, controls = arrange(view, settings), rail(view, settings)
    classes = {
        "with-plot": parts.main,
        "with-rail": controls is not None,
        "with-side": parts.side,
        "with-above": parts.above,
        "with-thumbnails": THUMBNAILS in view.side,
        "with-timeline": view.timeline,
        "with-points": edits_of(view),
        "alone": parts.alone,
        "other-panel": parts.main != view.main,
        "without-heading": "heading" in settings.hidden_parts,
        "without-sentence": "sentence" in settings.hidden_parts,
    }
    side = (_beside(view, item) for item in parts.side)
    standalone = settings.mode or step
    bar = tag("div.bar", None if standalone else row_of_views(view), _page_tools(view, settings))
    column = tag(
        "div.column",
        tag("h1", heading(view, step), tabIndex=-1),
        lesson_bar(step, leave, settings.mode == "present") if step else None,
        tag("div.page-messages"),
        tag(
            "div.in-words",
            tag("p.sentence", aria_live="polite"),
            None if step or parts.main != view.main else explanation(view.explanation),
        ),
        tag("div.inherited", hidden=True),
        controls,
    )
    above = tag("div.above", panel_figure(parts.above)) if parts.above else None
    main = parts.main and panel_figure(parts.main, view, large=True)
    return tag(
        ".".join(["div.view", *(name for name, holds in classes.items() if holds)]),
        tag("div.screen", bar, column, main, above),
        tag("div.side", *side) if parts.side else None,
        tag(
            "div.below",
            *section_elements(parts.sections, parts.topic),
            next_question(view, settings),
        ),
        tag("div", *map(item_element, parts.unseen), hidden=True) if parts.unseen else None,
        data_view=view.name,
    )


def _beside(view: View[S], item: Panel | Slot) -> Component:
    if view.main and item == view.main:
        return panel_figure(view.main, view)
    return presets(view) if item == PRESETS else item_element(item)


def heading(view: View[S], step: ShownStep | None) -> str:
    """A view's own question could give away what a step asks."""
    return step.title if step else view.question


def as_staged(view: View[S], settings: S, step: ShownStep | None) -> S:
    """A step's panel and controls hold where the link makes no choice of its own."""
    if step and step.panel in view.panels and not settings.panel:
        settings = settings.updated({view.settings.panel: step.panel})
    if step and step.controls is not None and settings.controls == "all":
        settings = settings.updated({view.settings.controls: ",".join(step.controls) or "none"})
    return settings


def _page_tools(view: View[S], settings: S) -> Component:
    if settings.mode == "present":
        leave = button("Leave projector mode", "mode", data_mode="")
        return tag("div.page-tools", button("Share", "share"), leave)
    if settings.mode == "embed":
        dropped = "mode panel hide controls"
        whole = site_link("Open in Ensemble Lab", view.name, target="_blank", data_without=dropped)
        return tag("div.page-tools", whole)
    formats = {"csv": "Numbers (CSV)", "py": "Python script", "zip": "Everything, to cite (zip)"}
    links = [
        site_link(label, f"export/{view.name}.{suffix}", download="", data_export=suffix)
        for suffix, label in formats.items()
        if suffix != "py" or view.calculation
    ]
    figure = button("Save figure…", "figure") if view.main else None
    python = button("Copy as Python…", "python") if view.calculation else None
    offline = button("Interactive page…", "offline") if view.main and view.exports else None
    share = button("Link, QR code or embed…", "share")
    can_be_added = view is not LESSON_EDITOR and view is not SLIDE
    return tag(
        "div.page-tools",
        button("Add this view as a step", "add-step") if can_be_added else None,
        menu("Share and save", share, figure, offline, python, *links if view.exports else ()),
        button("Projector", "mode", data_mode="present"),
    )


def not_found() -> Component:
    views = [
        tag("li", site_link(view.question, view.name), f" /{view.name}") for view in VIEWS.values()
    ]
    return tag(
        "div.view",
        tag("div", tag("h1", "There is no page at this address", tabIndex=-1)),
        tag("div.below", tag("section", tag("h2", "The views"), tag("ul", *views))),
    )
