"""Users' tables are read in a process of their own.

There they hold no lock that a worker's threads need, and their memory returns to the system.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from components.framework.parameters import BadValue
from components.server.memory import release_memory

STOPPED = "The server could not finish this table, perhaps for lack of memory. Try a smaller one."
_RELEASE_SECONDS = 0.05

Turn = Callable[[], AbstractContextManager[object]]


class TableProcess:
    """For one thread. Until it is enabled, as in a test, the work runs in that thread."""

    def __init__(self) -> None:
        self._turn: Turn | None = None
        self._process: BaseProcess | None = None

    def enable(self, turn: Turn = nullcontext, *, fork: bool = False) -> None:
        """Each table waits for its `turn`. The process starts with the first, unless it is forked.

        A fork shares the caller's libraries, but is safe only before the caller has any threads.
        """
        self._turn = turn
        if fork:
            self._start("fork")

    def run(self, work: Callable[[], bytes], on_sent: Callable[[], None] | None = None) -> bytes:
        """`work` must be fit to pickle, like a `partial` of a module's function.

        `on_sent` may free what the work holds, as the other process then has a copy.
        """
        if self._turn is None:
            return work()
        with self._turn():
            process = self._process
            if not (process and process.is_alive()):
                process = self._start("spawn")
            try:
                self._pipe.send(work)
                if on_sent:
                    on_sent()
                outcome: bytes | Exception = self._pipe.recv()
            except (EOFError, OSError):
                process.kill()
                process.join()
                logging.getLogger(__name__).error("The process for tables ended during its work.")
                raise BadValue(STOPPED) from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _start(self, method: str) -> BaseProcess:
        context: Any = multiprocessing.get_context(method)
        self._pipe, other_end = context.Pipe()
        process: BaseProcess = context.Process(target=_serve, args=[other_end], daemon=True)
        process.start()
        other_end.close()
        self._process = process
        return process


def _serve(pipe: Any) -> None:
    """On Linux, each table gets a fork that ends with it, and so leaves nothing in memory."""
    from components.server.process import tune_process  # only for serving

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, whose end ends this
    tune_process()
    if sys.platform != "win32":
        os.nice(10)  # sliders and jobs come first
    server = multiprocessing.parent_process()
    assert server

    def watch() -> None:
        """Keeps memory low between the steps of a table's work, and ends it with the server."""
        while not wait([server.sentinel], _RELEASE_SECONDS):
            release_memory()
        os._exit(1)

    if sys.platform != "linux":
        threading.Thread(target=watch, daemon=True).start()
        while _answer(pipe):
            pass
    else:
        while server.sentinel not in wait([pipe, server.sentinel]):
            if not (child := os.fork()):
                threading.Thread(target=watch, daemon=True).start()
                os._exit(0 if _answer(pipe) else 1)
            if os.waitpid(child, 0)[1]:
                return  # which closes the pipe, and so tells the server


def _answer(pipe: Any) -> bool:
    """Whether a table came, and got its answer."""
    with suppress(BaseException):  # Python would print the message, which could quote the table
        pipe.send(_outcome(pipe.recv()))
        return True
    return False


def _outcome(work: Callable[[], bytes]) -> bytes | Exception:
    try:
        return work()
    except BadValue as problem:
        return BadValue(str(problem))
    except Exception as fault:  # its traceback cannot be sent, and its message must not be logged
        kind, place = type(fault).__name__, "".join(traceback.format_tb(fault.__traceback__))
        logging.getLogger(__name__).error("%s in the process for tables\n%s", kind, place)
        return ChildProcessError(kind)
