"""What a calculation returns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# (panel, series) or (panel, series, member of a family) → (x, y), or (x, y, z) for a map
Curves = dict[tuple[str, ...], tuple[NDArray[Any], ...]]
Samples = Curves  # with a row of y for each trial


def along(panel: str, x: NDArray[Any], curves: dict[str, Array]) -> Curves:
    """Curves with the same x. The member of a family follows its name, as in "family T=0.3"."""
    return {(panel, *name.split()): (x, y) for name, y in curves.items()}
