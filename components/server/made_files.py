"""Exports that have been made, in a temporary folder that a server's forked workers share.

One worker makes a file and compresses it, once. Replies read it in pieces, so neither a large file
nor a crowd takes a worker's memory.
"""

import gzip
import hashlib
import io
import logging
import os
import secrets
import shutil
import stat
import sys
import tempfile
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import cache, partial
from pathlib import Path
from typing import IO, Any

from components.framework.parameters import BadValue
from components.jobs.scheduler import long_work, report_progress
from components.lessons.lesson import LessonError
from components.server.memory import release_memory
from components.server.workers import Limit, Make, Worker

MOST_BYTES = 200_000_000
_LEAST_BYTES = 200_000  # that a file counts as, which bounds their number
_PIECE_BYTES = 128 * 1024
_PREFIX = "ensemble-lab-exports-"
_ABANDONED_SECONDS = 24 * 3600  # a server that is killed cannot remove its folder


class MadeFiles:
    def __init__(self, worker: Worker) -> None:
        self._worker, parent = worker, os.curdir
        with suppress(FileNotFoundError):  # no folder can be written, as in a read-only container
            parent = tempfile.gettempdir()
        self.folder = Path(parent, _PREFIX + secrets.token_hex(16))
        weakref.finalize(self, _remove, self.folder, os.getpid())

    def read(
        self, key: object, make: Make, limit: Limit, *, gzipped: bool
    ) -> tuple[int, Iterator[bytes]]:
        """A file's size and pieces. It raises what `make` and `Worker.run_long` do."""
        plain = self.folder / hashlib.sha256(ascii(key).encode()).hexdigest()
        packed, refusal = plain.with_suffix(".gz"), plain.with_suffix(".refusal")
        wanted = packed if gzipped else plain

        def store(make: Make) -> None:
            self._make_folder()
            with (lock := plain.with_suffix(".lock")).open("a+b", buffering=0) as progress:
                _wait_for_turn(progress)
                try:
                    if not (wanted.exists() or refusal.exists()):
                        content = _with_shared_progress(make, progress)
                        self._write(plain, content)
                        self._write(packed, content)
                except (BadValue, LessonError) as problem:  # it can take as long as a file
                    self._write(refusal, str(problem).encode(errors="replace"))
                finally:
                    with suppress(OSError):
                        lock.unlink()

        def make_once() -> bytes:
            """Nothing, or the compressed file if the folder cannot take it."""
            made = cache(make)
            try:
                store(made)
            except OSError as problem:
                logging.getLogger(__name__).warning("An export could not be kept: %s", problem)
                return gzip.compress(made(), 1)
            finally:
                made.cache_clear()
                release_memory()
            return b""

        while True:
            if _is_own(self.folder):
                with suppress(FileNotFoundError):
                    raise BadValue(refusal.read_bytes().decode())
                for path in (plain, packed):
                    with suppress(OSError):
                        os.utime(path)
                with suppress(FileNotFoundError):
                    pieces = _size_and_pieces(wanted)
                    return int(next(pieces)), pieces
            if unkept := self._worker.run_long(plain, make_once, limit, cache=False):
                content = unkept if gzipped else gzip.decompress(unkept)
                return len(content), _pieces(io.BytesIO(content))

    def _make_folder(self) -> None:
        self.folder.mkdir(0o700, exist_ok=True)
        if not _is_own(self.folder):  # once it has been removed, anyone can take its name
            raise PermissionError(f"{self.folder} is someone else’s.")

    def _write(self, path: Path, content: bytes) -> None:
        self._make_folder()
        self._make_room(len(content))
        partly, packing = self.folder / secrets.token_hex(16), path.suffix == ".gz"
        try:
            with (
                partly.open("wb") as file,
                gzip.GzipFile("", "wb", 1, file, 0) if packing else nullcontext(file) as target,
            ):
                shutil.copyfileobj(io.BytesIO(content), target)  # in pieces, to spare memory
            partly.replace(path)
        finally:
            partly.unlink(missing_ok=True)

    def _make_room(self, needed: int) -> None:
        """The least recently used files go. A reply that has begun keeps its own open."""
        for folder, status in _newest_first(self.folder.parent, _PREFIX + 32 * "[0-9a-f]"):
            is_abandoned = status.st_mtime < time.time() - _ABANDONED_SECONDS
            if folder != self.folder and is_abandoned and _is_own(folder):
                shutil.rmtree(folder, ignore_errors=True)
        for path, status in _newest_first(self.folder, "*"):
            needed += max(status.st_size, _LEAST_BYTES)
            if needed > MOST_BYTES:
                with suppress(OSError):
                    path.unlink()


def _is_own(folder: Path) -> bool:
    """A folder of this user's, and no link to one. Windows gives each user a temporary folder."""
    try:
        status = folder.lstat()
    except OSError:
        return False
    is_users = sys.platform == "win32" or status.st_uid == os.geteuid()
    return is_users and stat.S_ISDIR(status.st_mode)


def _newest_first(folder: Path, pattern: str) -> list[tuple[Path, os.stat_result]]:
    found = []
    for path in folder.glob(pattern):
        with suppress(OSError):  # another worker has removed it
            found.append((path, path.stat()))
    return sorted(found, key=lambda one: -one[1].st_mtime)


def _size_and_pieces(path: Path) -> Iterator[bytes]:
    """Taking the size opens the file, which then closes even if its reply is never sent."""
    with path.open("rb") as file:
        yield b"%d" % os.fstat(file.fileno()).st_size
        yield from _pieces(file)


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _PIECE_BYTES), b"")


def _wait_for_turn(progress: IO[bytes]) -> None:
    """Follows the worker that is making the file. The system frees the lock if that one dies."""
    if sys.platform != "win32":  # which has one worker
        import fcntl

        while True:
            with suppress(BlockingIOError):
                fcntl.flock(progress, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            report_progress(os.fstat(progress.fileno()).st_size / 100)
            time.sleep(0.05)


def _with_shared_progress(make: Make, progress: IO[bytes]) -> bytes:
    """The length of `progress` tells other workers the percentage that is done."""
    work = long_work.get()
    assert work
    run_step = work.run_step

    def run_and_tell(step: Callable[[], Any]) -> Any:
        if (percent := int(100 * work.fraction_done)) != os.fstat(progress.fileno()).st_size:
            progress.truncate(percent)
            release_memory()  # each part of a lesson leaves gaps that the next cannot use
        return run_step(step)

    work.run_step, work.fraction_done = run_and_tell, 0
    try:
        return make()
    finally:
        work.run_step = run_step


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner and _is_own(folder):  # not a worker that ends before its server
        shutil.rmtree(folder, ignore_errors=True)
