"""Compress replies, and those that a whole class gets only once."""

import hashlib
import threading
from collections.abc import Collection

import flask
from cachetools import LRUCache
from flask_compress import Compress

CACHE_BYTES = 1_000_000
_LEAST_BYTES = 20_000  # a smaller reply is not worth keeping


class _Compressed:
    """The cache that Flask-Compress asks for. It holds only replies that are marked as shared."""

    def __init__(self) -> None:
        self._bodies: LRUCache[str, bytes] = LRUCache(CACHE_BYTES, lambda body: len(body) + 200)

    def get(self, key: str) -> bytes | None:
        return self._bodies.get(key) if "digest" in flask.g else None

    def set(self, key: str, body: bytes) -> None:
        if "digest" in flask.g and len(body) < CACHE_BYTES / 2:
            self._bodies[key] = body


def register_compression(server: flask.Flask, shared_paths: Collection[str]) -> None:
    """A reply on one of the `shared_paths` must never hold anything of a user's table."""
    server.config.update(
        COMPRESS_ALGORITHM=["zstd", "br", "gzip"],
        COMPRESS_ZSTD_LEVEL=1,
        COMPRESS_BR_LEVEL=1,
        COMPRESS_LEVEL=1,
        COMPRESS_STREAMS=False,  # exports, which are compressed once for everyone
        COMPRESS_MIMETYPES=["application/json", "text/html", "text/csv", "image/svg+xml"],
        COMPRESS_CACHE_BACKEND=_Compressed,
        COMPRESS_CACHE_KEY=lambda _: flask.g.get("digest", ""),
        COMPRESS_REGISTER=False,
    )
    compress, one_at_a_time = Compress(server), threading.Lock()

    @server.after_request
    def compressed(response: flask.Response) -> flask.Response:
        if flask.request.path in shared_paths and (response.content_length or 0) >= _LEAST_BYTES:
            flask.g.digest = hashlib.sha256(response.get_data()).hexdigest()
            with one_at_a_time:  # a class asks at one moment, before the cache could help
                compress.after_request(response)
        else:
            compress.after_request(response)
        return response
