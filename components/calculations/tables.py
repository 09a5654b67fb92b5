"""What a calculation returns."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
# (panel, series) or (panel, series, member of a family) → (x, y), or (x, y, z) for a map
Curves = dict[tuple[str, ...], tuple[ArrayLike, ...]]
# (panel, series) → x, and a row of y for each trial
Samples = dict[tuple[str, str], tuple[ArrayLike, Array]]
