"""The validated description of a task and its students."""

import math
from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array, common_shape, one_of, whole, within

Sampling = Literal["random", "rotated", "bootstrap"]
Teacher = Literal["linear", "tanh", "sign", "relu"]
SAMPLINGS: tuple[str, ...] = get_args(Sampling)
TEACHERS: tuple[str, ...] = get_args(Teacher)


@dataclass(frozen=True, eq=False, init=False)
class Ensemble:
    """K linear students who learn one teacher from αN noisy examples with N inputs.

    `weight_decay`, `temperature`, `test_fraction` and `feature_fraction` are scalars, or arrays
    whose last axis runs over students (length 1 or K). The axes before it, and all axes of `alpha`
    and `noise`, are a sweep. With `size=math.inf` the last axis lists equally common kinds.

    Args:
        alpha: α, examples for each input.
        noise: σ², the variance of the label noise.
        weight_decay: λ_k, the ridge penalty.
        temperature: T_k, the learning noise.
        test_fraction: c_k, the share of the examples that a student does not train on.
        size: K, the number of students, or `math.inf`.
        sampling: how examples are dealt: "random" subsets, "rotated" blocks or the "bootstrap".
        feature_fraction: the random share of the inputs that a student sees.
        spectrum: the inputs' variances, rescaled to mean 1. None means all equal.
        teacher: the function applied to the teacher's linear output.
    """

    alpha: Array
    noise: Array
    weight_decay: Array
    temperature: Array
    test_fraction: Array
    size: float
    sampling: str
    feature_fraction: Array
    spectrum: Array | None
    teacher: str
    _shape: tuple[int, ...] = field(init=False, repr=False)  # the sweep's axes, then the kinds

    def __init__(
        self,
        alpha: ArrayLike,
        noise: ArrayLike,
        weight_decay: ArrayLike,
        temperature: ArrayLike = 0,
        test_fraction: ArrayLike = 0,
        *,
        size: float,
        sampling: Sampling = "random",
        feature_fraction: ArrayLike = 1,
        spectrum: ArrayLike | None = None,
        teacher: Teacher = "linear",
    ) -> None:
        count = _size(size)
        task = {"alpha": within("alpha", alpha, positive=True), "noise": within("noise", noise)}
        students = {
            "weight_decay": within("weight_decay", weight_decay),
            "temperature": within("temperature", temperature),
            "test_fraction": within("test_fraction", test_fraction, 1),
            "feature_fraction": within("feature_fraction", feature_fraction, 1, positive=True),
        }
        for name, values in students.items():
            if count != math.inf and values.shape[-1:] not in ((), (1,), (count,)):
                raise ValueError(
                    f"the last axis of {name} runs over students, so it needs length 1 or "
                    f"size={count}, not {values.shape[-1]}; to sweep it, pass {name}[:, None]"
                )
        shape = common_shape(
            **{name: (*values.shape, 1) for name, values in task.items() if values.ndim},
            **{name: values.shape for name, values in students.items()},
        )
        for values in (*task.values(), *students.values()):
            values.flags.writeable = False
        self.__dict__.update(
            task | students,
            size=count,
            sampling=one_of("sampling", sampling, SAMPLINGS),
            spectrum=None if spectrum is None else _unit_mean(spectrum),
            teacher=one_of("teacher", teacher, TEACHERS),
            _shape=shape or (1,),
        )


def shape_of(ensemble: Ensemble) -> tuple[int, ...]:
    """The sweep's axes, then the number of kinds of student (1 if all are alike)."""
    return ensemble._shape


def _size(size: float) -> float:
    return math.inf if isinstance(size, float) and size == math.inf else whole("size", size, 1)


def _unit_mean(spectrum: ArrayLike) -> Array:
    variances = within("spectrum", spectrum, positive=True)
    if variances.ndim != 1:
        raise ValueError(f"spectrum must list one variance for each input, not {variances.shape}")
    variances /= np.mean(variances)
    variances.flags.writeable = False
    return variances
