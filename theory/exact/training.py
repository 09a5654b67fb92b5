"""The ensemble's error on all of its examples (Eqs. 18 to 20). It includes σ²."""

import numpy as np

from theory.checks import Array
from theory.ensemble import Ensemble
from theory.exact import pairs
from theory.exact.errors import assemble, require_finite_size
from theory.exact.students import solve_students
from theory.limits import over, times


def training_error_matrix(ensemble: Ensemble) -> Array:
    """ε^t_kl of Eqs. 19 and 20, with shape (..., K, K).

    It covers random and rotated subsets, and any teacher.
    """
    e = ensemble
    require_finite_size(e, "training_error_matrix")
    require_plain_students(e, "training_error_matrix")
    students = solve_students(e)
    c, z = students.test_fraction, students.stiffness
    # The bracket of Eq. 19 is a sum of positive terms: a student keeps 1/(1 + G) of its
    # residual on an example that it trains on, and all of it on one that it holds out.
    kept = z / (1 + z)

    alone, amplification = pairs.with_itself(e, students)
    own = times((alone.bias + e.noise[..., None]) * (c + (1 - c) * kept**2), 1 + amplification)
    own = own + e.temperature * (1 - c) / (1 + z) + over(e.temperature * c, z)  # Eq. 20

    c, kept = c[..., None], kept[..., None]
    left = c + (1 - c) * kept
    bracket = left * left.mT
    if e.sampling == "rotated":
        extra_shared = pairs.shared_by_rotation(c, int(e.size)) - (1 - c) * (1 - c.mT)
        bracket = np.maximum(bracket + extra_shared * ((1 - kept) * (1 - kept.mT)), 0)
    pair = pairs.with_another(e, students)
    amplification = pairs.between_students(e, students, pair)
    cross = times((pair.bias + e.noise[..., None, None]) * bracket, 1 + amplification)
    return assemble(e, own, cross)


def require_plain_students(ensemble: Ensemble, function: str) -> None:
    """Refuse the kinds of ensemble that the paper's derivation does not reach."""
    beyond = {
        'sampling="bootstrap"': ensemble.sampling == "bootstrap",
        "a feature_fraction below 1": bool((ensemble.feature_fraction < 1).any()),
        "a spectrum": ensemble.spectrum is not None and bool(np.ptp(ensemble.spectrum) > 0),
    }
    for what, present in beyond.items():
        if present:
            raise ValueError(f"{function} does not cover {what}")
