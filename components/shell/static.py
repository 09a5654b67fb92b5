"""Files that never change under their address: compressed once, and cached for good."""

import gzip
import hashlib
import mimetypes
import pkgutil
import threading
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import brotli
import flask
from dash import Dash
from dash.fingerprint import check_fingerprint

ASSETS = Path(__file__).parents[2] / "assets"
PLOTLY = "plotly.js"
STYLES = "styles.css"

_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise
_packed: dict[tuple[str, str], bytes] = {}
_packing = threading.Lock()


@cache
def own_files() -> dict[str, bytes]:
    found = sorted(path for path in ASSETS.rglob("*.*") if path.is_file())
    files = {path.relative_to(ASSETS).as_posix(): path.read_bytes() for path in found}
    sheets = [name for name in files if name.endswith(".css")]
    return files | {STYLES: b"\n".join(files[name] for name in sheets)}


@cache
def release() -> str:
    """Names the content of all static files, so that every replica gives the same addresses."""
    digest = hashlib.sha256(version("plotly").encode() + b"".join(own_files().values()))
    return digest.hexdigest()[:12]


def register_static(app: Dash) -> None:
    root = app.config.routes_pathname_prefix

    @app.server.get(f"{root}static/<edition>/<path:name>")  # type: ignore[untyped-decorator]
    def own_file(edition: str, name: str) -> flask.Response:
        if name == PLOTLY:
            read = _reader("plotly", "package_data/plotly.min.js")
            return _reply(name, read, lasting=edition == release())
        if name not in own_files():
            flask.abort(404)
        return _reply(name, lambda: own_files()[name], lasting=edition == release())

    @app.server.before_request  # type: ignore[untyped-decorator]
    def dash_file() -> flask.Response | None:
        """Dash would compress its own scripts again for every request."""
        suites = f"{root}_dash-component-suites/"
        if not flask.request.path.startswith(suites):
            return None
        package, _, marked = flask.request.path.removeprefix(suites).partition("/")
        name, fingerprinted = check_fingerprint(marked)
        if name not in app.registered_paths.get(package, ()):
            flask.abort(404)
        return _reply(f"{package}/{name}", _reader(package, name), lasting=fingerprinted)


def _reader(package: str, name: str) -> Callable[[], bytes]:
    def read() -> bytes:
        try:
            return pkgutil.get_data(package, name) or b""
        except OSError:  # Dash registers source maps that it does not ship
            flask.abort(404)

    return read


def _reply(name: str, read: Callable[[], bytes], *, lasting: bool) -> flask.Response:
    encoding = flask.request.accept_encodings.best_match(["br", "gzip"], "identity")
    if (name, encoding) not in _packed:
        with _packing:
            if (name, encoding) not in _packed:
                _packed[name, encoding] = _compressed(read(), encoding)
    kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
    response = flask.Response(_packed[name, encoding], mimetype=kind)
    response.headers["Cache-Control"] = (
        "public, max-age=31536000, immutable" if lasting else "no-cache"
    )
    response.vary.add("Accept-Encoding")
    if encoding != "identity":
        response.content_encoding = encoding
    return response


def _compressed(content: bytes, encoding: str) -> bytes:
    if encoding == "br":
        return bytes(brotli.compress(content, quality=6))
    return gzip.compress(content, 6) if encoding == "gzip" else content
