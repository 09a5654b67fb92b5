"""How the two classes lie in the plane, before any label is flipped or any point is jittered."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from theory.types import Array

Classes = NDArray[np.bool_]


class HalfPlanes:
    """The paper's data (§5): x ~ N(0, I), in class 1 where x₁ > 0."""

    def place(self, normal: Array, uniform: Array) -> tuple[Array, Classes]:
        """Points and their classes, from two normal and two uniform numbers each."""
        return normal, normal[:, 0] > 0

    def posterior(self, points: Array, jitter: float) -> Array:
        """P(class 1 | jittered point) = Φ(x₁ / (j √(1 + j²)))."""
        width = jitter * np.hypot(1, jitter)
        # The floor turns Φ into a step, without dividing by zero.
        return np.asarray(ndtr(points[:, 0] / max(width, 1e-100)))


@dataclass(frozen=True)
class BlurredCurves:
    """Two equally likely classes, each uniform along a curve and blurred by N(0, spread²)."""

    curve: Callable[[Classes, Array], Array]  # class and position in [0, 1) -> (points, 2)
    spread: float
    nodes: int  # of the midpoint rule along a curve; must lie less than `spread` apart

    def place(self, normal: Array, uniform: Array) -> tuple[Array, Classes]:
        """Points and their classes, from two normal and two uniform numbers each."""
        classes = uniform[:, 0] < 0.5
        return self.curve(classes, uniform[:, 1]) + self.spread * normal, classes

    def posterior(self, points: Array, jitter: float) -> Array:
        """P(class 1 | jittered point), with each curve as a mixture of Gaussians."""
        classes = np.repeat([False, True], self.nodes)
        centres = self.curve(classes, np.tile((np.arange(self.nodes) + 0.5) / self.nodes, 2))
        # −|x − c|²/2, less the |x|²/2 that all centres share.
        exponent = centres @ points.T - 0.5 * (centres**2).sum(axis=1, keepdims=True)
        exponent /= self.spread**2 + jitter**2
        exponent -= exponent.max(axis=0)
        against, favour = np.exp(exponent, out=exponent).reshape(2, self.nodes, -1).sum(axis=1)
        return np.asarray(favour / (favour + against))


def _opposite_corners(classes: Classes, position: Array) -> Array:
    across = np.where(position < 0.5, -1.4, 1.4)
    return np.column_stack([across, np.where(classes, -across, across)])


def _rings(classes: Classes, position: Array) -> Array:
    radius, angle = np.where(classes, 0.7, 2.2), 2 * np.pi * position
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(classes: Classes, position: Array) -> Array:
    radius, angle = np.where(classes, -1.7, 1.7), np.pi * position
    return np.column_stack([radius * (np.cos(angle) - 0.5), radius * (np.sin(angle) - 0.2)])


SHAPES: dict[str, HalfPlanes | BlurredCurves] = {
    "paper": HalfPlanes(),
    "xor": BlurredCurves(_opposite_corners, spread=0.6, nodes=2),  # two nodes are exact
    "circle": BlurredCurves(_rings, spread=0.3, nodes=48),
    "moons": BlurredCurves(_moons, spread=0.22, nodes=48),
}
