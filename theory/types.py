"""The types that the engine shares with its callers."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

__all__ = ["Activation", "Array", "Rows", "Sampling", "Teacher"]

Array = NDArray[np.float64]
Rows = NDArray[np.intp]  # positions of rows in a table

Rule = Literal["average", "vote", "independent"]
Sampling = Literal["random", "rotated", "bootstrap"]
Teacher = Literal["linear", "tanh", "sign", "relu"]
Activation = Literal["linear", "relu", "tanh"]
