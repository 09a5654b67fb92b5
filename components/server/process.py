"""Settings for a process that serves many short numerical requests from threads."""

import contextlib
import ctypes
import gc
import sys

from threadpoolctl import threadpool_limits

_M_ARENA_MAX = -8  # of glibc's mallopt


def tune_process() -> None:
    # Our matrices are small: workers whose BLAS threads compete are many times slower.
    threadpool_limits(1)
    # A slider's request should not wait 5 ms at a time for a thread that is reading a table.
    # Much less than this, and a crowd of threads spends its time taking turns.
    sys.setswitchinterval(0.002)
    # With a heap for each thread, every one of them keeps its own peak of memory.
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # A full collection would otherwise walk all the imported libraries, and stall every request.
    gc.freeze()
