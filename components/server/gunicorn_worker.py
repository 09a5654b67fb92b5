"""gunicorn's threaded worker, for clients that come without a proxy and hold idle connections."""

import socket
import struct
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from gunicorn.workers import gthread

from components.server.connections import SILENCE_SECONDS, connection_limit

_SILENCE = struct.pack("ll", SILENCE_SECONDS, 0)  # a struct timeval


class Worker(gthread.ThreadWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self.worker_connections = min(self.cfg.worker_connections, connection_limit())
        self.max_keepalived = self.worker_connections  # `accept` makes room instead
        super().init_process()

    def accept(self, listener: socket.socket) -> None:
        """At the limit, the connection that has been idle longest gives way to the next."""
        oldest = [idle[0] for idle in (self.keepalived_conns, self.pending_conns) if idle]
        if oldest and self.nr_conns + 1 >= self.worker_connections:
            min(oldest, key=lambda connection: connection.timeout).timeout = 0
        super().accept(listener)

    def enqueue_req(self, conn: Any) -> None:
        """A new connection gets a thread only once it has sent something."""
        if conn.initialized or conn.data_ready:
            super().enqueue_req(conn)
            return
        # These outlast gunicorn's own changes to the socket's blocking mode.
        for direction in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            conn.sock.setsockopt(socket.SOL_SOCKET, direction, _SILENCE)
        deferred: Future[object] = Future()
        deferred.set_result(gthread._DEFER)
        self.finish_request(conn, deferred)

    def handle(self, conn: Any) -> object:
        """Before closing, the worker's main thread would wait 2 s for a silent client."""
        if not (kept_alive := super().handle(conn)):
            with suppress(OSError):
                conn.sock.shutdown(socket.SHUT_RD)
        return kept_alive
