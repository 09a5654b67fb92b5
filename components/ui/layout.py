"""What stands around every view: the header, the dialogs and the channels' stores."""

from collections.abc import Iterable
from urllib.parse import urlencode

from dash import dcc
from dash.development.base_component import Component

from components.model.view import S, View
from components.ui.elements import button, site_link, tag
from components.views.catalog import GROUPS
from theory import __version__


def site_layout(channels: Iterable[str]) -> Component:
    stores = [dcc.Store(f"{name}-{end}") for name in channels for end in ("request", "reply")]
    return tag(
        "div",
        button("Skip to the view", "skip", "button.skip"),
        _header(),
        tag("div.notices"),
        tag("main", id="page", aria_busy="true"),
        tag(
            "footer",
            f"Ensemble Lab {__version__}. After A. Krogh and P. Sollich, Phys. Rev. E 55, 811 "
            "(1997), and B. Pearlmutter and R. Rosenfeld, Advances in Neural Information "
            "Processing Systems 3 (1990).",
        ),
        _share_dialog(),
        _figure_dialog(),
        _python_dialog(),
        *stores,
    )


def _header() -> Component:
    groups = [
        tag(
            "div.group",
            tag("span", name),
            tag(
                "div",
                *(site_link(view.label, _address(view), title=view.question) for view in views),
            ),
        )
        for name, views in GROUPS.items()
    ]
    return tag(
        "header.site",
        site_link("Ensemble Lab", "", "a.brand"),
        button("Menu", "menu", aria_expanded="false"),
        tag("nav", *groups, aria_label="Views"),
    )


def _address(view: View[S]) -> str:
    query = urlencode({p.key: p.write(value) for p, value in view.opens_with.items()})
    return f"{view.name}?{query}" if query else view.name


def _share_dialog() -> Component:
    return tag(
        "dialog.share",
        tag("h2", "Share these settings"),
        tag("div.code"),
        tag("p.address"),
        tag("p.advice", role="status"),
        tag(
            "div.presets",
            button("Copy link", "copy-link", "button.primary"),
            button("Copy embed code", "copy-embed"),
            button("Close", "close"),
        ),
        aria_label="Share these settings",
    )


def _figure_dialog() -> Component:
    """The browser lists the open view's plots, and the sizes."""
    return tag(
        "dialog.figure",
        tag("h2", "Save a figure"),
        tag("label.field", "Plot", tag("select")),
        tag("label.field", "Size", tag("select")),
        tag("div.preview"),
        tag(
            "div.presets",
            button("Save SVG", "save-figure", "button.primary", data_format="svg"),
            button("Save PNG", "save-figure", "button.primary", data_format="png"),
            button("Close", "close"),
        ),
        aria_label="Save a figure",
    )


def _python_dialog() -> Component:
    return tag(
        "dialog.python",
        tag("h2", "This plot in Python"),
        tag("pre", tabIndex=0),
        tag("p.advice", role="status"),
        tag(
            "div.presets", button("Copy", "copy-python", "button.primary"), button("Close", "close")
        ),
        aria_label="This plot in Python",
    )
