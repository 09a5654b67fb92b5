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
    # A request takes the interpreter a dozen times, and should not wait 5 ms for it each time.
    sys.setswitchinterval(0.0002)
    # With a heap for each thread, every one of them keeps its own peak of memory.
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    # A full collection would otherwise walk all the imported libraries, and stall every request.
    gc.freeze()
