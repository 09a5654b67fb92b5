"""The variance that a student owes to the draw of its random hidden layer.

It is what ε_kk loses when v = (d − ⟨h²⟩)/(ψ − ⟨h²⟩) is set to 0 in

    B = ⟨s (1 − h)(1 − h + vh)⟩,    γ = O_kk (⟨h²⟩ + v (d − ⟨h²⟩)).

Layers are drawn independently, so like learning noise it touches only the diagonal.
"""

import numpy as np

from theory.ensemble import Ensemble
from theory.exact.fixed_point import mean_over_inputs
from theory.exact.nonlinear import LINEAR_PART_AND_REST
from theory.exact.students import Students
from theory.limits import over, times
from theory.types import Array


def layer_variance(
    ensemble: Ensemble, students: Students, bias: Array, amplification: Array
) -> Array:
    """Over (..., kinds), given B and γ/(1 − γ) at v = 0. No difference in it can cancel."""
    if (layer := students.layer) is None:
        return np.zeros(1)
    s, partly_fixed = students.signal, students.fixed * students.free
    excess = mean_over_inputs(partly_fixed) + layer.nonlinear  # d − ⟨h²⟩
    per_unit, per_example = excess / layer.width, excess / students.effective_examples
    total = per_unit + layer.spare_width  # 1 − ⟨h²⟩/ψ
    v = over(per_unit, total)
    added_bias = LINEAR_PART_AND_REST[ensemble.teacher][0] * v * mean_over_inputs(partly_fixed, s)
    added_variance = times((bias + ensemble.noise[..., None]) * v * per_example, 1 + amplification)
    slack = layer.spare_examples + over(layer.spare_width, total) * per_example  # 1 − γ
    return over(added_bias + added_variance, slack)
