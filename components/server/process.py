"""Settings for a process that serves many short numerical requests from threads."""

import contextlib
import ctypes
import gc
import importlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator

from threadpoolctl import threadpool_limits

from components.server.memory import release_memory

# Options of glibc's mallopt.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def import_libraries() -> None:
    """Those that are otherwise imported on first use, so that forks share one copy of them."""
    for name in ("pandas", "sklearn.ensemble"):
        importlib.import_module(name)
    gc.collect()
    release_memory()
    gc.freeze()  # a collection in a fork would write to every page, and so copy it


def shared_lock() -> Callable[[], contextlib.AbstractContextManager[None]]:
    """A lock between this process's forks, which the system frees if its holder dies."""
    assert sys.platform != "win32"
    import fcntl

    file = tempfile.TemporaryFile()  # noqa: SIM115 (it has no name, and stays empty)

    @contextlib.contextmanager
    def held() -> Iterator[None]:
        fcntl.lockf(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.lockf(file, fcntl.LOCK_UN)

    return held


def tune_process() -> None:
    # Our matrices are small: workers whose BLAS threads compete are many times slower.
    threadpool_limits(1)
    # A slider's request should not wait 5 ms at a time for a thread that is doing slow work.
    # Much less than this, and a crowd of threads spends its time taking turns.
    sys.setswitchinterval(0.002)
    # Arrow's own allocator would keep what a table's text took, beside its numbers.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            # With a heap for each thread, every one of them keeps its own peak of memory.
            mallopt(_M_ARENA_MAX, 1)
            # Left to itself, glibc stops giving large arrays back to the system.
            mallopt(_M_MMAP_THRESHOLD, 1_000_000)
            mallopt(_M_TRIM_THRESHOLD, 4_000_000)
    # A full collection would otherwise walk all the imported libraries, and stall every request.
    gc.freeze()
