"""Refuse, with the reason, the kinds of ensemble that a result does not cover."""

import math

import numpy as np

from theory.ensemble import Ensemble


def require_finite_size(ensemble: Ensemble, function: str) -> None:
    if ensemble.size == math.inf:
        raise ValueError(f"{function} needs a finite size; use generalization_error for size=inf")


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
