"""What a forecast's error is called and how it is drawn, for amounts and for classes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from components.text import shortened
from theory.tabular import Check
from theory.types import Array


@dataclass(frozen=True)
class Measure:
    """Both are mean squared errors. Only that of amounts has units, to which its root returns."""

    classes: int = 0  # none for amounts

    @classmethod
    def of(cls, check: Check) -> "Measure":
        if not check.mistakes:
            return cls()
        return cls(check.predictions.shape[1] if check.predictions.ndim == 2 else 2)

    @property
    def name(self) -> str:
        return "Brier score" if self.classes else "mean squared error"

    @property
    def convention(self) -> str:
        """Which of the Brier scores in use this is."""
        if self.classes == 2:
            return "half the sum over the 2 classes"
        return f"summed over the {self.classes} classes"

    @property
    def plotted_name(self) -> str:
        return f"{self.name}, {self.convention}" if self.classes else "root mean squared error"

    @property
    def baseline(self) -> str:
        """What the plain mean is called in a plot or a table."""
        return "Class shares" if self.classes else "Plain mean"

    def plotted(self, error: ArrayLike) -> Array:
        return np.asarray(error if self.classes else np.sqrt(error), np.float64)

    def axis_title(self, target: str) -> str:
        quantity = "Brier score for" if self.classes else "Test error (RMS) in"
        return f"{quantity} {shortened(target, 16)}"

    def spread(self, error: float, rows: int) -> float:
        """Roughly the standard error of such an error, if it comes from so many rows."""
        if not self.classes:
            return error * math.sqrt(2 / rows)
        # A few mistakes make most of a small Brier score, and each adds at most this much.
        worst = 1 if self.classes == 2 else 2
        return math.sqrt(error * max(worst - error, 0) / rows)
