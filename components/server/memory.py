"""Giving freed memory back to the system."""

import contextlib
import ctypes
import sys


def release_memory() -> None:
    """Gives back the gaps in the heap. Large arrays cannot use them."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
