"""Put the Flask application behind uvicorn, where a slow or idle client takes no thread."""

import asyncio
import errno
import logging
import math
import socket
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from cachetools import TTLCache

from components.server.static import StaticFiles

MOST_CONNECTIONS = 4000
SILENCE_SECONDS = 10  # a request that stalls halfway for so long is given up
IDLE_SECONDS = 120  # longer than a proxy's (90 s on Heroku), so that the proxy closes first
THREADS = 24  # more than all that may wait in a queue, so some are always free for the sliders
_READ_AHEAD_BYTES = 1_000_000

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class AsgiApp:
    def __init__(self, wsgi_app: Any) -> None:
        def with_chunked_bodies(environ: Any, start_response: Any) -> Any:
            if "HTTP_TRANSFER_ENCODING" in environ:
                environ["wsgi.input_terminated"] = True  # Flask would otherwise read nothing
            return wsgi_app(environ, start_response)

        self._files = getattr(wsgi_app, "wsgi_app", None)
        self._in_threads: Any = WSGIMiddleware(with_chunked_bodies, workers=THREADS)
        self._kept_alive: TTLCache[object, bool] = TTLCache(_connection_limit(), IDLE_SECONDS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            receive = await _read_ahead(scope, receive)
            if (
                scope["client"] in self._kept_alive
                or len(self._kept_alive) < self._kept_alive.maxsize
            ):
                self._kept_alive[scope["client"]] = True
            else:
                send = _closing(send)
            if await self._send_file(scope, send):
                return
        await self._in_threads(scope, receive, send)

    async def _send_file(self, scope: Message, send: Send) -> bool:
        """A hall asks for thousands of files at once, and a thread for each slows its sliders."""
        if scope["method"] != "GET" or not isinstance(self._files, StaticFiles):
            return False
        accepted = dict(scope["headers"]).get(b"accept-encoding", b"").decode("latin-1")
        if found := self._files.find(scope["path"], accepted):
            headers = [(name.encode(), value.encode()) for name, value in found[0].items()]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": found[1]})
        return bool(found)


async def _read_ahead(scope: Message, receive: Receive) -> Receive:
    """A small body arrives before it gets a thread. A large one must pass the guards first."""

    async def next_part() -> Message:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                return await receive()
        except TimeoutError:
            return {"type": "http.disconnect"}

    async def replay() -> Message:
        return parts.popleft() if parts else await next_part()

    parts: deque[Message] = deque()
    if 0 < int(dict(scope["headers"]).get(b"content-length", 0)) <= _READ_AHEAD_BYTES:
        while not parts or parts[-1].get("more_body"):
            parts.append(await next_part())
    return replay


def _closing(send: Send) -> Send:
    async def send_and_close(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"].append((b"connection", b"close"))
        await send(message)

    return send_and_close


class _OutOfFilesOnce(logging.Filter):
    """asyncio tries again after a second, but logs a traceback for every place in its backlog."""

    last = -math.inf

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.exc_info or getattr(record.exc_info[1], "errno", 0) != errno.EMFILE:
            return True
        if record.created < self.last + 60:
            return False
        self.last, record.exc_info = record.created, None
        record.msg = "New connections had to wait: the limit on open files (ulimit -n) is reached."
        return True


def tune_listener(listener: socket.socket) -> None:
    logging.getLogger("asyncio").addFilter(_OutOfFilesOnce())
    with suppress(OSError):  # a Unix socket has no such options
        # A reply's body would otherwise wait 40 ms for its headers to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # uvicorn never closes a connection that has sent nothing, so the system looks after those.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if sys.platform == "linux":
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, IDLE_SECONDS)


def _connection_limit() -> int:
    """Half of the limit on open files, which is first raised if the system lets it."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (ValueError, OSError):
            allowed = soft
    return allowed // 2
