"""The validated description of a task and its students."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, MISSING, field, fields
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from theory.arguments import Checked, argument, with_arguments
from theory.arrays import described, numbers
from theory.checks import LARGEST, common_shape, ensemble_size, one_of, within
from theory.types import Activation, Array, Sampling, Teacher


def _size(name: str, value: Any) -> float | Array:
    if not isinstance(value, (list, tuple, range)) and getattr(value, "ndim", 0) == 0:
        return ensemble_size(name, value)
    sizes = within(name, value, math.inf, positive=True)
    if np.asarray(value).dtype == bool:
        raise ValueError("size must hold whole numbers or inf, not True and False")
    for wrong in sizes[(sizes != np.floor(sizes)) | ((sizes > LARGEST) & (sizes < math.inf))][:1]:
        ensemble_size(name, float(wrong))
    return sizes


def _spectrum(name: str, value: ArrayLike | None) -> Array | None:
    if value is None:
        return None
    variances = within(name, value, positive=True)
    if variances.ndim != 1:
        raise ValueError(f"spectrum must list one variance for each input, not {variances.shape}")
    return variances / np.mean(variances)


def _teacher_weights(name: str, value: ArrayLike | None) -> Array | None:
    if value is None:
        return None
    weights = numbers(name, value)
    if weights.ndim != 1 or not np.isfinite(weights).all():
        raise ValueError(f"{name} must list one finite number for each entry of spectrum")
    if not weights.any():
        raise ValueError(f"{name} must not be all 0: such a teacher has no rule to learn")
    return np.asarray(weights / np.abs(weights).max())


def _scale_teacher(values: dict[str, Any]) -> None:
    """Give the teacher's field a variance of 1, which depends on the spectrum too."""
    weights, spectrum = values["teacher_weights"], values["spectrum"]
    if weights is None:
        return
    if spectrum is None:
        raise ValueError("teacher_weights needs a spectrum: among equal inputs, none is favoured")
    if len(weights) != len(spectrum):
        raise ValueError(
            f"teacher_weights has {len(weights)} entries, but spectrum has {len(spectrum)}"
        )
    values["teacher_weights"] = scaled = weights / np.sqrt(np.mean(spectrum * weights**2))
    scaled.setflags(write=False)


@with_arguments
class Ensemble:
    """K students who learn one teacher from αN noisy examples with N inputs.

    The teacher gives y = w₀·x/√N + η, with w₀² = N and Var η = σ². Student k sees a share 1 − c_k
    of the examples, and minimizes::

        Σ (y − w·x/√N)² + λ_k w²

    With a hidden layer of ψ_k N units its output is a·φ(F_k x/√N)/√(ψ_k N) instead. It draws its
    own standard Gaussian F_k, and learns only a, with the penalty λ_k a².

    `weight_decay`, `temperature`, `test_fraction`, `feature_fraction` and `width` are scalars, or
    arrays whose last axis runs over students (length 1 or K). The axes before it, and all axes of
    `alpha`, `noise` and `size`, are a sweep. With ``size=math.inf`` the last axis lists equally
    common kinds of student. An ensemble cannot be changed; each argument is kept as an attribute.

    Parameters
    ----------
    alpha : array_like
        α > 0, the number of examples for each input.
    noise : array_like
        σ² ≥ 0, the variance of the label noise.
    weight_decay : array_like
        λ_k ≥ 0, the ridge penalty.
    temperature : array_like, default 0
        T_k ≥ 0, the learning noise. It scatters a student's weights around the minimum, with
        covariance T_k (λ_k + XᵀX/N)⁻¹.
    test_fraction : array_like, default 0
        c_k in [0, 1], the share of the examples that a student does not train on.
    size : int, math.inf or array_like
        K, the number of students. It can be swept only if the students are identical.
    sampling : {"random", "rotated", "bootstrap"}, default "random"
        Whether students get random subsets, all but a block as in K-fold cross-validation, or
        draws with replacement.
    feature_fraction : array_like, default 1
        f_k in (0, 1], the random share of the inputs that a student sees.
    spectrum : array_like, optional
        The inputs' variances, which are rescaled to mean 1. By default all are equal.
    teacher : {"linear", "tanh", "sign", "relu"}, default "linear"
        The function that the teacher applies to w₀·x/√N.
    width : array_like, default math.inf
        ψ_k > 0, the number of hidden units for each input. An infinitely wide linear layer is the
        same as none.
    activation : {"linear", "relu", "tanh"}, default "linear"
        φ, shifted and scaled to mean 0 and variance 1 on a standard Gaussian.
    teacher_weights : array_like, optional
        w₀, one for each entry of `spectrum`. They are rescaled so that ⟨s w₀²⟩ = 1, and their
        signs do not matter. By default all have the same size.

    Raises
    ------
    ValueError
        If an argument is out of range, or the shapes do not broadcast together.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Sec. III.

    Examples
    --------
    >>> import theory
    >>> mixed = theory.Ensemble(alpha=1, noise=0.2, weight_decay=[0.01, 0.1, 1], size=3)
    >>> theory.error_matrix(mixed).shape
    (3, 3)
    >>> swept = theory.Ensemble(alpha=1, noise=0.2, weight_decay=[[0.01], [0.1], [1]], size=10)
    >>> theory.error_matrix(swept).shape
    (3, 10, 10)
    """

    alpha: Checked[ArrayLike, Array] = argument(within, positive=True, axes="sweep")
    noise: Checked[ArrayLike, Array] = argument(within, axes="sweep")
    weight_decay: Checked[ArrayLike, Array] = argument(within, axes="students")
    temperature: Checked[ArrayLike, Array] = argument(within, default=0, axes="students")
    test_fraction: Checked[ArrayLike, Array] = argument(within, high=1, default=0, axes="students")
    _: KW_ONLY
    size: Checked[ArrayLike, float | Array] = argument(_size, axes="sweep")
    sampling: Sampling = argument(one_of, options=get_args(Sampling), default="random")
    feature_fraction: Checked[ArrayLike, Array] = argument(
        within, high=1, positive=True, default=1, axes="students"
    )
    spectrum: Checked[ArrayLike | None, Array | None] = argument(_spectrum, default=None)
    teacher: Teacher = argument(one_of, options=get_args(Teacher), default="linear")
    width: Checked[ArrayLike, Array] = argument(
        within, high=math.inf, positive=True, default=math.inf, axes="students"
    )
    activation: Activation = argument(one_of, options=get_args(Activation), default="linear")
    teacher_weights: Checked[ArrayLike | None, Array | None] = argument(
        _teacher_weights, default=None
    )
    _shape: tuple[int, ...] = field(init=False, repr=False)  # the sweep's axes, then the kinds

    def __post_init__(self) -> None:
        values = vars(self)
        # The defaults were checked once, which saves a third of the time.
        given = {k: v for k, v in values.items() if v is not _DEFAULTS.get(k, MISSING)}
        values.update(_CHECKED_DEFAULTS, **_checked(given))
        values["_shape"] = _common_shape(values)
        _scale_teacher(values)

    def replace(self, **changes: ArrayLike | None) -> Ensemble:
        """A copy with some arguments changed.

        Parameters
        ----------
        **changes
            Any keywords of `Ensemble`. They are checked as there; the rest is shared as it is.

        Returns
        -------
        Ensemble
            The changed copy.

        Raises
        ------
        ValueError
            If a new value is out of range, or does not fit the shapes of the others.
        TypeError
            If `Ensemble` has no such keyword.

        Examples
        --------
        >>> import theory
        >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, size=10)
        >>> print(theory.generalization_error(e.replace(test_fraction=[[0], [0.3]])).round(4))
        [0.4667 0.3799]
        """
        changed = unchecked(self, _checked(changes))
        if "spectrum" in changes or "teacher_weights" in changes:
            _scale_teacher(vars(changed))
        return changed


def checked_ensemble(ensemble: object) -> Ensemble:
    if not isinstance(ensemble, Ensemble):
        raise ValueError(f"ensemble must be a theory.Ensemble, not {described(ensemble)}")
    return ensemble


def shape_of(ensemble: Ensemble) -> tuple[int, ...]:
    """The sweep's axes, then the number of kinds of student (1 if all are alike)."""
    return ensemble._shape


def has_hidden_layer(ensemble: Ensemble) -> bool:
    """Whether any student has one. An infinitely wide linear layer is the same as none."""
    width = ensemble.width
    return ensemble.activation != "linear" or float(width.min() if width.ndim else width) < math.inf


def unchecked(ensemble: Ensemble, changes: Mapping[str, object]) -> Ensemble:
    """A copy with values that have been checked, each on its own."""
    changed = object.__new__(Ensemble)
    vars(changed).update(vars(ensemble), **changes)
    vars(changed)["_shape"] = _common_shape(vars(changed))
    return changed


def _checked(arguments: Mapping[str, Any]) -> dict[str, object]:
    checked = {}
    for name, value in arguments.items():
        if name not in _CHECKS:
            raise TypeError(f"an Ensemble has no argument {name!r}")
        checked[name] = value = _CHECKS[name](name, value)
        if isinstance(value, np.ndarray):
            value.setflags(write=False)
    return checked


def _common_shape(values: Mapping[str, Any]) -> tuple[int, ...]:
    size = values["size"]
    shapes = {
        name: (*values[name].shape, 1) for name in OF_TASK if getattr(values[name], "shape", ())
    }
    for name in OF_STUDENTS:
        shapes[name] = shape = values[name].shape
        if shape and shape[-1] > 1 and ("size" in shapes or size not in (shape[-1], math.inf)):
            allowed = "while size is swept" if "size" in shapes else f"or size={size}"
            raise ValueError(
                f"the last axis of {name} runs over students, so it needs length 1 {allowed}, "
                f"not {shape[-1]}; to sweep it, pass {name}[:, None]"
            )
    return common_shape(**shapes) or (1,)


_ARGUMENTS = [one for one in fields(Ensemble) if one.init]
_CHECKS = {one.name: one.metadata["check"] for one in _ARGUMENTS}
_DEFAULTS = {one.name: one.default for one in _ARGUMENTS if one.default is not MISSING}
_CHECKED_DEFAULTS = _checked(_DEFAULTS)
OF_TASK = tuple(one.name for one in _ARGUMENTS if one.metadata["axes"] == "sweep")
OF_STUDENTS = tuple(one.name for one in _ARGUMENTS if one.metadata["axes"] == "students")
