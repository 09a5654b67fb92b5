"""The HTML around a file's pages: its styles, font, icon and scripts."""

import base64
import gzip
import json
import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2

from components.offline import scripts
from components.offline.markup import trees
from components.offline.packing import compressed
from components.offline.scripts import data_address
from components.ui.assets import ASSETS, style_sheet
from components.ui.layout import footer

_FONT = "vendor/maths.woff2"


@cache
def _template() -> jinja2.Template:
    font = data_address("font/woff2", (ASSETS / _FONT).read_bytes())
    licences = (path.read_text("utf-8") for path in sorted((ASSETS / "vendor").glob("LICENSE*")))
    shared = {
        "styles": style_sheet().replace(_FONT, font),
        "icon": data_address("image/svg+xml", (ASSETS / "icon.svg").read_bytes()),
        "plotly": compressed((ASSETS / "vendor/plotly.js").read_bytes()),
        "licences": "\n".join(licences),
        "import_map": scripts.import_map(),
        "main": scripts.MAIN,
        "footer": trees(footer(), ())[0],
    }
    source = Path(__file__).with_name("document.html.jinja").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(source, shared)


def document(title: str, mode: str, coarsened: str, pages: Sequence[str]) -> bytes:
    return _template().render(title=title, mode=mode, coarsened=coarsened, pages=pages).encode()


def is_lesson_page(content: bytes) -> bool:
    """Whether `document` made this for a lesson, and not for a single view."""
    first = re.search(rb'<script type="text/plain" class="packed-page">([^<]*)<', content)
    if not first:
        return False
    try:
        return bool(json.loads(gzip.decompress(base64.b64decode(first[1])))["lesson"])
    except (ValueError, OSError, EOFError, zlib.error, KeyError, TypeError):
        return False
