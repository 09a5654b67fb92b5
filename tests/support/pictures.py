"""Draw the pictures of docs/api.md from its examples: `python -m tests.support.pictures`.

Each picture shows `figure` as the examples above it leave it.
"""

import doctest
import hashlib
import re
from urllib.parse import unquote

import plotly.io
from playwright.sync_api import sync_playwright
from plotly.offline import get_plotlyjs

from tests.support.programs import launch_chromium
from tests.support.servers import ROOT

DOCS = ROOT / "docs"
LOOK = {
    "template": "simple_white",
    "font": {"family": "Helvetica, Arial, sans-serif", "size": 14},
    "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    "margin": {"l": 65, "r": 20, "t": 40, "b": 55},
    "yaxis_rangemode": "tozero",
}
TO_SVG = "json => Plotly.toImage(JSON.parse(json), {format: 'svg', width: 640, height: 340})"


def pictures():
    """Each picture's path, the code since the picture before, and a mark of all code so far."""
    text = (DOCS / "api.md").read_text("utf-8")
    parts, digest = re.split(r"!\[.*?\]\((.*?)\)", text), hashlib.sha256()
    for above, path in zip(parts[:-1:2], parts[1::2], strict=True):
        code = "".join(one.source for one in doctest.DocTestParser().get_examples(above))
        digest.update(code.encode())
        yield DOCS / path, code, f"<!-- examples {digest.hexdigest()[:12]} -->"


def draw():
    names = {}
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.add_script_tag(content=get_plotlyjs())
        for path, code, mark in pictures():
            exec(code, names)
            address = page.evaluate(TO_SVG, plotly.io.to_json(names["figure"].update_layout(LOOK)))
            path.write_text(f"{unquote(address.partition(',')[2])}\n{mark}\n", "utf-8")


if __name__ == "__main__":
    draw()
