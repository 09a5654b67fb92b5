"""Put the Flask application behind uvicorn, where a slow or idle client takes no thread."""

import asyncio
import errno
import io
import logging
import math
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from cachetools import TTLCache
from werkzeug.test import EnvironBuilder, run_wsgi_app

from components.server.guards import MAX_BODY_BYTES
from components.server.memory import release_memory
from components.server.static import StaticFiles
from components.server.workers import Wait, request_wait

MOST_CONNECTIONS = 4000
SILENCE_SECONDS = 10  # a request that stalls halfway for so long is given up
IDLE_SECONDS = 120  # longer than a proxy's (90 s on Heroku), so that the proxy closes first
RELEASE_SECONDS = 1  # a crowd's replies leave gaps in the heap, which would add up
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
        self._released_at = 0.0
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
        has_body = length or "transfer-encoding" in headers
        if file := self._file(scope, headers):
            await _reply(send, 200, file[0].items(), [file[1]])
        elif 0 < length <= MAX_BODY_BYTES or (not has_body and "/export/" in scope["path"]):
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
        """A small request takes a thread only once it is whole, and until its reply begins."""
        parts = [await receive()]
        while parts[-1].get("more_body"):
            parts.append(await receive())
        content, wait = b"".join(part.get("body", b"") for part in parts), Wait()
        request = EnvironBuilder(
            quote(scope["path"]),
            query_string=scope["query_string"].decode("latin-1"),
            method=scope["method"],
            headers=[*headers.items()],
            data=content,
            # The stated length shows if the body stopped short.
            environ_overrides={"CONTENT_LENGTH": headers.get("content-length", "0")},
        )
        context = Context()
        context.run(request_wait.set, wait)

        def answer() -> Awaitable[Any]:
            environ = request.get_environ() | {"wsgi.input": io.BytesIO(content)}
            sent = self._threads.submit(context.run, run_wsgi_app, self._app, environ)
            return asyncio.wrap_future(sent)

        body, status, said = await answer()
        while await _waited(wait):
            body, status, said = await answer()
        await _reply(send, int(status[:3]), said, body)
        if time.monotonic() > self._released_at + RELEASE_SECONDS:
            self._released_at = time.monotonic()
            self._threads.submit(release_memory)


async def _waited(wait: Wait) -> bool:
    """False at once if there is nothing to wait for, or no time left."""
    if not wait.task or (seconds := wait.deadline - time.monotonic()) <= 0:
        return False
    done, loop = asyncio.Event(), asyncio.get_running_loop()
    wait.task.reply.add_done_callback(lambda _: loop.call_soon_threadsafe(done.set))
    wait.task, wait.awaited = None, wait.task
    with suppress(TimeoutError):
        await asyncio.wait_for(done.wait(), seconds)
    return True


async def _unless_silent(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(SILENCE_SECONDS):
            return await receive()
    except TimeoutError:
        return {"type": "http.disconnect"}


async def _reply(
    send: Send, status: int, headers: Iterable[tuple[str, str]], body: Iterable[bytes]
) -> None:
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    try:
        for number, piece in enumerate(body):
            if number:
                await asyncio.sleep(0)  # `send` gives others a turn only when its client is slow
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        if close := getattr(body, "close", None):
            close()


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
