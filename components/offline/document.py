"""The HTML around a file's pages: its styles, fonts, icon and scripts."""

import base64
import gzip
import io
import json
import posixpath
import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from components.offline.packing import as_json, compressed
from components.ui.assets import ASSETS, style_sheet
from components.ui.layout import footer

_MAIN = "offline/main.js"
_FORMULAS_FONT = re.compile(r"@font-face \{[^}]*lesson-maths\.woff2[^}]*}")
_SWAPPED = {"core/address.js": "offline/address.js"}
_IMPORT = re.compile(r'^(import [^;"]*|export [^;"]*from )"(\.[^"]+)";', re.MULTILINE)


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


@cache
def modules() -> dict[str, str]:
    """All that `_MAIN` needs, by name. A data: module has no folder, so its imports get names."""
    found: dict[str, str] = {}
    waiting = [_MAIN]

    def by_name(statement: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        waiting.append(_SWAPPED.get(path, path))
        return f'{statement[1]}"{waiting[-1]}";'

    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = _IMPORT.sub(by_name, (ASSETS / "scripts" / name).read_text("utf-8"))
    return dict(sorted(found.items()))


@cache
def _styles(with_formulas: bool) -> str:
    styles = style_sheet() if with_formulas else _FORMULAS_FONT.sub("", style_sheet())
    for font in (ASSETS / "vendor").glob("*.woff2"):
        address = _data_address("font/woff2", font.read_bytes())
        styles = styles.replace(f"vendor/{font.name}", address)
    return styles


@cache
def _template() -> jinja2.Template:
    licences = (path.read_text("utf-8") for path in sorted((ASSETS / "vendor").glob("LICENSE*")))
    kind = "text/javascript;charset=utf-8"
    shared = {
        "icon": _data_address("image/svg+xml", (ASSETS / "icon.svg").read_bytes()),
        "plotly": compressed((ASSETS / "vendor/plotly.js").read_bytes()),
        "licences": "\n".join(licences),
        "imports": {name: _data_address(kind, js.encode()) for name, js in modules().items()},
        "main": _MAIN,
        "footer": json.loads(as_json(footer())),
    }
    source = Path(__file__).with_name("document.html.jinja").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(source, shared)


def document(
    title: str, mode: str, coarsened: str, pages: Sequence[str], with_formulas: bool = False
) -> bytes:
    html = io.BytesIO()  # as one string, it would first take two bytes for each letter
    _template().stream(
        title=title, mode=mode, coarsened=coarsened, pages=pages, styles=_styles(with_formulas)
    ).dump(html, "utf-8")
    return html.getvalue()


def lesson_steps_in(content: bytes) -> list[dict[str, Any]]:
    """Each `ShownStep` of a file that `document` made for a lesson. Any other file has none."""
    packed = re.findall(rb'<script type="text/plain" class="packed-page">([^<]*)<', content)
    try:
        pages = (json.loads(gzip.decompress(base64.b64decode(one))) for one in packed)
        return [dict(page["lesson"]) for page in pages]
    except (ValueError, OSError, EOFError, zlib.error, KeyError, TypeError):
        return []
