"""Put the Flask application behind uvicorn, where a slow or idle client takes no thread."""

import asyncio
import errno
import logging
import math
import socket
import sys
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from cachetools import TTLCache
from werkzeug.test import EnvironBuilder, run_wsgi_app

from components.server.guards import MAX_BODY_BYTES
from components.server.static import StaticFiles

MOST_CONNECTIONS = 4000
SILENCE_SECONDS = 10  # a request that stalls halfway for so long is given up
IDLE_SECONDS = 120  # longer than a proxy's (90 s on Heroku), so that the proxy closes first
THREADS = 24  # more than all that may wait in a queue, so some are always free for the sliders

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class AsgiApp:
    """a2wsgi passes a request between the event loop and its thread four times, and each pass waits
    for Python's lock. That is too slow for the thousands of files and moves that a hall asks for.
    """

    def __init__(self, wsgi_app: Any) -> None:
        def with_chunked_bodies(environ: Any, start_response: Any) -> Any:
            if "HTTP_TRANSFER_ENCODING" in environ:
                environ["wsgi.input_terminated"] = True  # Flask would otherwise read nothing
            return wsgi_app(environ, start_response)

        self._app, self._files = wsgi_app, getattr(wsgi_app, "wsgi_app", None)
        self._threads = ThreadPoolExecutor(THREADS)
        self._a2wsgi: Any = WSGIMiddleware(with_chunked_bodies, workers=THREADS)
        self._kept_alive: TTLCache[object, bool] = TTLCache(_connection_limit(), IDLE_SECONDS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._a2wsgi(scope, receive, send)
            return
        if scope["client"] in self._kept_alive or len(self._kept_alive) < self._kept_alive.maxsize:
            self._kept_alive[scope["client"]] = True
        else:
            send = _closing(send)
        receive = partial(_unless_silent, receive)
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        # Chunks overrule a stated length, so such a body may have any size.
        length = 0 if "transfer-encoding" in headers else int(headers.get("content-length", 0))
        if file := self._file(scope, headers):
            await _reply(send, 200, file[0].items(), file[1])
        elif 0 < length <= MAX_BODY_BYTES:
            await self._answer_at_once(scope, headers, receive, send)
        else:  # a large body must pass the guards before it is read
            await self._a2wsgi(scope, receive, send)

    def _file(self, scope: Message, headers: dict[str, str]) -> tuple[dict[str, str], bytes] | None:
        if scope["method"] != "GET" or not isinstance(self._files, StaticFiles):
            return None
        return self._files.find(scope["path"], headers.get("accept-encoding", ""))

    async def _answer_at_once(
        self, scope: Message, headers: dict[str, str], receive: Receive, send: Send
    ) -> None:
        """A small request arrives whole before it gets a thread, and its reply leaves whole."""
        parts = [await receive()]
        while parts[-1].get("more_body"):
            parts.append(await receive())
        request = EnvironBuilder(
            quote(scope["path"]),
            query_string=scope["query_string"].decode("latin-1"),
            method=scope["method"],
            headers=[*headers.items()],
            data=b"".join(part.get("body", b"") for part in parts),
            environ_overrides={"CONTENT_LENGTH": headers["content-length"]},  # if it stopped short
        )
        answer = partial(run_wsgi_app, self._app, request.get_environ(), buffered=True)
        body, status, said = await asyncio.wrap_future(self._threads.submit(answer))
        await _reply(send, int(status[:3]), said, b"".join(body))


async def _unless_silent(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(SILENCE_SECONDS):
            return await receive()
    except TimeoutError:
        return {"type": "http.disconnect"}


async def _reply(send: Send, status: int, headers: Iterable[tuple[str, str]], body: bytes) -> None:
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body})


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
