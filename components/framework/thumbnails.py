"""The block that shows each network's map as a small picture."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Thumbnails:
    """Students' square maps, each with the [x, y] of the points that it gets wrong."""

    pixels: str  # from `as_pixels`
    titles: Sequence[str]
    wrong: Sequence[Sequence[Sequence[float]]]
    averaged: int  # the first so many are in the ensemble
    tags: Sequence[str] = ()  # a word or two on each map
    outlined: Sequence[int] = ()  # the indices of those to single out
    spot: tuple[float, float] | None = None  # marked on all, as shares of the width and height
    type: Literal["maps"] = "maps"


def as_pixels(outputs: NDArray[np.float64]) -> str:
    """Outputs in 0…1, at a byte each."""
    return base64.b64encode(np.rint(255 * outputs).astype(np.uint8).tobytes()).decode()
