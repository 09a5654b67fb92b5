"""Take a sweep apart: into chunks that bound the memory, or into single points."""

import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from theory.ensemble import OF_STUDENTS, OF_TASK, Ensemble, shape_of, unchecked
from theory.types import Array

Shape = tuple[int, ...]
Chunk = tuple[slice, ...]

CHUNK_FLOATS = 100_000  # in each work array; larger chunks are no quicker


def chunks(sweep: Shape, *loads: tuple[Shape, int]) -> Iterator[Chunk]:
    """Boxes that cover the sweep, each of them small enough for every load.

    A load is the shape over which a work array varies, and its floats at each point. An axis is
    cut only if a load varies along it, so work that is shared along an axis stays shared.
    """
    box = np.array(sweep, dtype=int)
    for shape, floats in loads:
        varies = np.array((1,) * (len(sweep) - len(shape)) + shape) > 1
        while math.prod(box[varies]) > max(CHUNK_FLOATS // floats, 1):
            longest = np.argmax(box * varies)
            box[longest] = math.ceil(box[longest] / 2)
    return itertools.product(
        *(
            [slice(start, start + step) for start in range(0, length, step)]
            for length, step in zip(sweep, box, strict=True)
        )
    )


def cut(values: Array, chunk: Chunk) -> Array:
    """The part of an array over (..., students) that broadcasts to the chunk."""
    axes = values.shape[:-1]
    own = zip(chunk[len(chunk) - len(axes) :], axes, strict=True)
    return values[tuple(part if length > 1 else slice(None) for part, length in own)]


def in_chunk(ensemble: Ensemble, chunk: Chunk) -> Ensemble:
    return _with_swept(ensemble, lambda values: cut(values, chunk))


def at_points(ensemble: Ensemble, points: NDArray[np.intp]) -> Ensemble:
    """A sweep with one axis, over these indices into the flattened sweep."""
    sweep = shape_of(ensemble)[:-1]

    def rows(values: Array) -> Array:
        return np.broadcast_to(values, (*sweep, values.shape[-1])).reshape(-1, values.shape[-1])

    return _with_swept(ensemble, lambda values: rows(values)[points])


def _with_swept(ensemble: Ensemble, pick: Callable[[Array], Array]) -> Ensemble:
    """Apply `pick` to each argument that is swept, as an array over (..., students)."""
    fields = vars(ensemble)
    task = {
        name: pick(fields[name][..., None])[..., 0] for name in OF_TASK if np.ndim(fields[name])
    }
    students = {name: pick(fields[name]) for name in OF_STUDENTS if fields[name].ndim > 1}
    return unchecked(ensemble, task | students)
