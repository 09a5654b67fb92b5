"""What stands around every view: the header, the footer and the dialogs."""

import json
from collections.abc import Sequence

from dash.development.base_component import Component

from components.glossary import TERMS
from components.ui.elements import button, tag
from components.ui.navigation import header
from theory import __version__

KROGH_SOLLICH = "https://doi.org/10.1103/PhysRevE.55.811"
PEARLMUTTER_ROSENFELD = "https://proceedings.neurips.cc/paper/1990"  # the index of that year


def site_layout() -> Component:
    return tag(
        "div",
        button("Skip to the view", "skip", "button.skip"),
        header(),
        tag("div.notices"),
        tag("main", id="page", aria_busy="true"),
        footer(),
        _share_dialog(),
        _figure_dialog(),
        _python_dialog(),
        _offline_dialog(),
    )


def footer() -> Component:
    """Saved files have it too, so it also brings the glossary to `scripts/glossary.js`."""
    terms = [vars(term) | {"words": term.spellings} for term in TERMS]

    def paper(authors: str, title: str, address: str, journal: str) -> Component:
        link = tag("a", title, href=address, target="_blank", rel="noopener")
        return tag("p", f"{authors}, ", link, f", {journal}.")

    return tag(
        "footer",
        tag("p", f"Ensemble Lab {__version__} follows two papers."),
        paper(
            "A. Krogh and P. Sollich",
            "Statistical mechanics of ensemble learning",
            KROGH_SOLLICH,
            "Physical Review E 55, 811 (1997)",
        ),
        paper(
            "B. Pearlmutter and R. Rosenfeld",
            "Chaitin-Kolmogorov complexity and generalization in neural networks",
            PEARLMUTTER_ROSENFELD,
            "Advances in Neural Information Processing Systems 3 (1990)",
        ),
        data_terms=json.dumps(terms, ensure_ascii=False),
    )


def _dialog(kind: str, title: str, *content: Component, buttons: Sequence[Component]) -> Component:
    row = tag("div.presets", *buttons, button("Close", "close"))
    return tag(f"dialog.{kind}", tag("h2", title), *content, row, aria_label=title)


def _share_dialog() -> Component:
    return _dialog(
        "share",
        "Share these settings",
        tag("div.code"),
        tag("p.address", tabIndex=0),
        tag("p.advice", role="status"),
        buttons=[
            button("Copy link", "copy-link", "button.primary"),
            button("Copy embed code", "copy-embed"),
        ],
    )


def _figure_dialog() -> Component:
    """The browser lists the open view's plots and the sizes, and adds boxes for the words."""
    return _dialog(
        "figure",
        "Save a figure",
        tag("label.field", "Plot", tag("select")),
        tag("label.field", "Size", tag("select")),
        tag("div.words"),
        tag("div.preview"),
        buttons=[
            button(f"Save {kind.upper()}", "save-figure", "button.primary", data_format=kind)
            for kind in ("svg", "png")
        ],
    )


def _python_dialog() -> Component:
    code, advice = tag("pre", tabIndex=0), tag("p.advice", role="status")
    copy = button("Copy", "copy-python", "button.primary")
    return _dialog("python", "This plot in Python", code, advice, buttons=[copy])


def _offline_dialog() -> Component:
    """The browser lists the open view's sliders."""
    return _dialog(
        "offline",
        "Save an interactive page",
        tag(
            "p",
            "One HTML file of this view, of at most 5 MB, that needs no server: open it from disk, "
            "put it on any web space, or embed it. Up to two sliders work in it, and the other "
            "settings stay as they are now.",
        ),
        tag("label.field", "First slider", tag("select")),
        tag("label.field", "Second slider", tag("select")),
        tag("p.quiet", "One slider moves in finer steps than two."),
        tag("progress", hidden=True, aria_label="Computing the file"),
        tag("p.advice", role="status"),
        tag("div.message"),
        buttons=[button("Save page", "save-offline", "button.primary")],
    )
