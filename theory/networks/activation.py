"""tanh for the hidden layers, where it would otherwise take two thirds of the time."""

from collections.abc import Callable

import numpy as np
from numpy import add, divide, exp, multiply, subtract

from theory.networks.buffers import Floats, constant

# NumPy's own tanh is quick with AVX-512. With other x86 processors it takes 3 ns a value.
_TANH_TARGET = np.lib.introspect.opt_func_info("^tanh$", "float32").get("tanh", {}).get("ff", {})
LACKS_AVX_512 = any(
    name in _TANH_TARGET.get("current", "") for name in ("X86_V2", "X86_V3", "AVX2", "SSE")
)

SQUARINGS = 7  # fewer would add to the approximation's error, and more to the rounding's
SLOPE = 2.0**-SQUARINGS
_SATURATED = 10  # from here on tanh is 1 in single precision


def tanh_by_squaring(values: Floats) -> Callable[[], None]:
    """A function that turns each 1 + SLOPE·x in `values` into tanh x, to within 2e-5.

    With n = 2^SQUARINGS, e^(−2x) ≈ ((1 − x/n)/(1 + x/n))ⁿ, and tanh x = 2/(1 + e^(−2x)) − 1. These
    passes of plain arithmetic, in place, take under half the time of one call to `np.tanh`.
    """
    flat, one, two = values.reshape(-1), constant(1), constant(2)
    # Floats compare with a positive bound as their bits do, and NumPy clips integers faster.
    bits = flat.view(np.int32)
    low, high = (constant(1 + SLOPE * x).view(np.int32) for x in (-_SATURATED, _SATURATED))
    squarings = range(SQUARINGS)

    def apply() -> None:
        bits.clip(low, high, bits)
        divide(two, flat, flat)
        subtract(flat, one, flat)
        for _ in squarings:
            multiply(flat, flat, flat)
        add(flat, one, flat)
        divide(two, flat, flat)
        subtract(flat, one, flat)

    return apply


def tanh_by_exp(values: Floats) -> None:
    """Turns each −2x in `values` into tanh x, to within rounding, in two thirds of NumPy's time."""
    values.clip(-2 * _SATURATED, 2 * _SATURATED, values)
    exp(values, values)
    values += 1
    divide(2, values, values)
    values -= 1
