"""Files that never change under their address: compressed once, and cached for good."""

import gzip
import hashlib
from collections.abc import Iterable
from functools import cache, lru_cache
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import brotli
from dash import Dash
from werkzeug.http import parse_accept_header

from components.server.bundle import bundled
from components.ui.assets import ROOT, browser_files, style_sheet

PLOTLY = "assets/vendor/plotly.js"
STYLES = "assets/styles.css"
SUPPORT = "assets/scripts/support.js"

_TYPES = {
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}


@cache
def own_files() -> dict[str, bytes]:
    """By their paths in the repository, so that a script's relative imports hold in both."""
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in browser_files()}
    ours = (name for name in files if name.endswith(".js") and name != PLOTLY)
    texts = bundled({name: files[name].decode() for name in ours}) | {STYLES: style_sheet()}
    return files | {name: text.encode() for name, text in texts.items()}


@cache
def release() -> str:
    """Names the content of all static files, so that every replica gives the same addresses."""
    digest = hashlib.sha256(b"".join(own_files().values()))
    return digest.hexdigest()[:12]


class StaticFiles:
    """WSGI middleware. A hall asks for hundreds of files in seconds, so these bypass Flask."""

    def __init__(self, app: Dash, rest: WSGIApplication) -> None:
        self._rest = rest
        self._own = f"{app.config.routes_pathname_prefix}static/"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if not path.startswith(self._own):
            return self._rest(environ, start_response)
        if not (found := self.find(path, environ.get("HTTP_ACCEPT_ENCODING", ""))):
            start_response("404 Not Found", [("Content-Type", "text/plain")])
            return [b"There is no such file.\n"]
        headers, content = found
        start_response("200 OK", list(headers.items()))
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [content]

    def find(self, path: str, accepted_encodings: str) -> tuple[dict[str, str], bytes] | None:
        """A file's headers and content."""
        edition, _, name = path.removeprefix(self._own).partition("/")
        if not path.startswith(self._own) or name not in own_files():
            return None
        encoding = _preferred(accepted_encodings)
        content, lasting = _compressed(name, encoding), edition == release()
        headers = {
            "Content-Type": _TYPES.get(name.rpartition(".")[2], "text/plain; charset=utf-8"),
            "Content-Length": str(len(content)),
            "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        } | ({"Content-Encoding": encoding} if encoding else {})
        return headers, content


@lru_cache(maxsize=16)
def _preferred(accepted: str) -> str:
    return parse_accept_header(accepted).best_match(["br", "gzip"]) or ""


@cache
def _compressed(name: str, encoding: str) -> bytes:
    content = own_files()[name]
    if encoding == "br":
        return bytes(brotli.compress(content, quality=5))
    return gzip.compress(content, 6) if encoding == "gzip" else content
