"""The ensemble's error on all of its examples (Eqs. 18 to 20). It includes σ²."""

from __future__ import annotations

import numpy as np

from theory.ensemble import Ensemble, checked_ensemble
from theory.exact import pairs
from theory.exact.chunked import in_chunks
from theory.exact.errors import assemble
from theory.exact.scope import matrix_size, require_plain_students
from theory.exact.students import solve_students
from theory.limits import over, times
from theory.types import Array


def training_error_matrix(ensemble: Ensemble) -> Array:
    """The mean product of each pair's errors on all αN examples, label noise included.

    With ε_kl at T = 0, ρ_k and γ_kl as in `error_matrix`::

        ε^t_kl = (ε_kl + σ²) [1 − (2 − ρ_k − ρ_l − γ_kl)/α]
                 + δ_kl T_k [(1 − c_k) G_k/(1 + G_k) + c_k G_k]

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students. It may have random or rotated subsets and any teacher.

    Returns
    -------
    ndarray, shape (..., K, K)
        ε^t_kl at each point of the sweep.

    Raises
    ------
    ValueError
        If the size is infinite or swept, or the ensemble has the bootstrap, feature subsets, a
        spectrum or a hidden layer.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 18 to 20.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(1, 0.2, 0.05, temperature=0.1, test_fraction=0.3, size=10)
    >>> print(f"{theory.decompose(theory.training_error_matrix(e)).error:.6f}")
    0.125820
    """
    require_plain_students(checked_ensemble(ensemble), "training_error_matrix")
    return in_chunks(_matrix, ensemble, None, matrix_size(ensemble, "training_error_matrix"))


def _matrix(e: Ensemble, _: Array | None) -> Array:
    students = solve_students(e)
    c, z = students.test_fraction, students.inverse_G
    # The bracket of Eq. 19 is a sum of positive terms: a student keeps 1/(1 + G) of its
    # residual on an example that it trains on, and all of it on one that it holds out.
    remaining = z / (1 + z)

    alone, amplification = pairs.with_itself(e, students)
    own = times((alone.bias + e.noise[..., None]) * (c + (1 - c) * remaining**2), 1 + amplification)
    own = own + e.temperature * (1 - c) / (1 + z) + over(e.temperature * c, z)  # Eq. 20

    c, remaining = c[..., None], remaining[..., None]
    left = c + (1 - c) * remaining
    bracket = left * left.mT
    if e.sampling == "rotated":
        extra_shared = pairs.shared_by_rotation(c, int(e.size)) - (1 - c) * (1 - c.mT)
        bracket = np.maximum(bracket + extra_shared * ((1 - remaining) * (1 - remaining.mT)), 0)
    pair = pairs.with_another(e, students)
    amplification = pairs.between_students(e, students, pair, alike=False)
    cross = times((pair.bias + e.noise[..., None, None]) * bracket, 1 + amplification)
    return assemble(e, own, cross)
