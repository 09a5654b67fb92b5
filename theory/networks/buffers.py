"""Float32 work arrays for the inner loop."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]

CACHE_LINE = 64


def zeros(*shape: int) -> Floats:
    """Zeros that start on a cache line. NumPy's do not, so wide stores would straddle two."""
    size = 4 * math.prod(shape)
    memory = np.zeros(size + CACHE_LINE, dtype=np.uint8)
    offset = -memory.ctypes.data % CACHE_LINE
    return memory[offset : offset + size].view(np.float32).reshape(shape)


def tiled(value: ArrayLike, shape: tuple[int, ...]) -> Floats:
    array = zeros(*shape)
    array[:] = value
    return array


def constant(value: ArrayLike) -> Floats:
    """A ufunc takes an array, even one without axes, faster than it takes a Python float."""
    return np.array(value, dtype=np.float32)
