"""Refuse, with the reason, the kinds of ensemble that a result does not cover."""

import math

import numpy as np

from theory.ensemble import OF_STUDENTS, Ensemble, has_hidden_layer, shape_of

_MOST_ROWS = 1_000_000  # of a K×K matrix, which then takes 8 TB


def matrix_size(ensemble: Ensemble, function: str) -> int:
    """K, for a result that needs a K×K matrix."""
    size = ensemble.size
    if isinstance(size, np.ndarray):
        raise ValueError(f"{function} needs a single size, not a sweep: K is a matrix's shape")
    if size == math.inf:
        raise ValueError(f"{function} needs a finite size; use generalization_error for size=inf")
    if size > _MOST_ROWS:
        raise ValueError(f"{function} needs a K×K matrix, for which size={size:g} is too large")
    return int(size)


def require_covered_layer(ensemble: Ensemble) -> None:
    """Refuse what the theory of a hidden layer gets wrong, or says nothing of."""
    e, curved = ensemble, ensemble.activation != "linear"
    if not has_hidden_layer(e):
        return
    if ((e.feature_fraction < 1) & (curved | (e.width < math.inf))).any():
        raise ValueError(
            "the exact theory does not cover a student with both a hidden layer (a width or an "
            "activation) and a feature_fraction below 1"
        )
    if curved and _has_unequal_inputs(e):
        raise ValueError(
            f'the exact theory does not cover activation="{e.activation}" with a spectrum: where '
            "a few inputs dominate, hidden units learn more than it allows for"
        )
    if e.activation == e.teacher == "relu":
        raise ValueError(
            'the exact theory does not cover activation="relu" with teacher="relu": the hidden '
            "units learn part of the teacher's mean, which it counts as noise"
        )


def require_plain_students(ensemble: Ensemble, function: str) -> None:
    """Refuse the kinds of ensemble that the paper's derivation does not reach."""
    beyond = {
        'sampling="bootstrap"': ensemble.sampling == "bootstrap",
        "a feature_fraction below 1": bool((ensemble.feature_fraction < 1).any()),
        "a spectrum": _has_unequal_inputs(ensemble),
        "a hidden layer (a width or an activation)": has_hidden_layer(ensemble),
    }
    for what, present in beyond.items():
        if present:
            raise ValueError(f"{function} does not cover {what}")


def require_teacher(ensemble: Ensemble, teacher: str, function: str) -> None:
    if ensemble.teacher != teacher:
        why = "answers yes or no" if teacher == "sign" else "leaves Gaussian errors"
        raise ValueError(
            f'{function} needs teacher="{teacher}", which {why}, not teacher="{ensemble.teacher}"'
        )


def identical_students(ensemble: Ensemble, what: str) -> Ensemble:
    """The ensemble with one kind of student. Lists of equal values are the same as one value."""
    if shape_of(ensemble)[-1] == 1:
        return ensemble
    listed = {name: np.atleast_1d(getattr(ensemble, name)) for name in OF_STUDENTS}
    for name, values in listed.items():
        if (values != values[..., :1]).any():
            raise ValueError(f"{what} needs identical students, but these differ in {name}")
    return ensemble.replace(**{name: values[..., :1] for name, values in listed.items()})


def require_independent(ensemble: Ensemble, what: str) -> None:
    if ensemble.sampling == "rotated":
        raise ValueError(
            f'{what} does not cover sampling="rotated": it needs students who draw their examples '
            "independently of each other"
        )


def _has_unequal_inputs(ensemble: Ensemble) -> bool:
    return ensemble.spectrum is not None and bool(np.ptp(ensemble.spectrum) > 0)
