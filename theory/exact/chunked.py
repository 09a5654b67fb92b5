"""Evaluate a result over a sweep of any size in bounded memory."""

import math
from collections.abc import Callable

import numpy as np

from theory.ensemble import OF_STUDENTS, Ensemble, shape_of
from theory.exact.bootstrap import REPEATS
from theory.exact.pairs import offset_count
from theory.sweeps import CHUNK_FLOATS, chunks, cut, in_chunk
from theory.types import Array


def in_chunks(
    result: Callable[[Ensemble, Array | None], Array],
    ensemble: Ensemble,
    weights: Array | None,
    rows: int,
    nodes: int = 1,
) -> Array:
    """`result(ensemble, weights)`, which works on a rows×rows matrix, or on so many nodes of
    an integral, at each point.
    """
    e, shape = ensemble, shape_of(ensemble)
    sweep = shape[:-1] if weights is None else np.broadcast_shapes(shape[:-1], weights.shape[:-1])
    for_pairs = max(rows**2, nodes, offset_count(e.size) if e.sampling == "rotated" else 1)
    for_students = shape[-1] * max(
        1 if e.spectrum is None else e.spectrum.size,
        REPEATS.size if e.sampling == "bootstrap" else 1,
    )
    if math.prod(sweep) * max(for_pairs, for_students) <= CHUNK_FLOATS or not sweep:
        return result(e, weights)

    # A student's fixed point does not depend on σ², T or K.
    own = (getattr(e, name) for name in OF_STUDENTS if name != "temperature")
    solved = np.broadcast(e.alpha[..., None], *own)
    whole = None
    for chunk in chunks(sweep, (solved.shape[:-1], for_students), (sweep, for_pairs)):
        part = result(in_chunk(e, chunk), None if weights is None else cut(weights, chunk))
        if whole is None:
            whole = np.empty((*sweep, *part.shape[len(sweep) :]))
        whole[chunk] = part
    return np.asarray(whole)
