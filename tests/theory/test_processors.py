"""A seed means the same numbers on any processor. Others are imitated in subprocesses."""

import math
import os
import platform
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import theory
from theory.simulation import descend, follow_recipe

N = 40
PAPER = theory.Ensemble(1, 0.2, 0.05, 0.1, 0.3, size=4)
LINEAR = {
    "paper": PAPER,
    "repeated eigenvalues": PAPER.replace(alpha=0.3, feature_fraction=0.5),
    "no weight decay": PAPER.replace(weight_decay=0, alpha=3),
    "exact students": PAPER.replace(alpha=5, noise=0, weight_decay=0, temperature=0),
    "mixed": PAPER.replace(weight_decay=[1e-9, 1e-3, 0.1, 1], sampling="bootstrap"),
    "spectrum": PAPER.replace(spectrum=np.arange(1.0, N + 1) ** -4, teacher="sign"),
    "infinite": PAPER.replace(size=math.inf, sampling="rotated"),
}
LAYERED = {
    "linear layer": PAPER.replace(width=2),
    "wide relu": PAPER.replace(width=2, activation="relu", weight_decay=1e-9),
    "narrow tanh": PAPER.replace(width=0.5, activation="tanh", weight_decay=0),
}
WITHOUT_AVX2 = {"NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX2 FMA3 AVX512F"}


def results():
    found = {}
    for name, e in (LINEAR | LAYERED).items():
        found[f"simulate, {name}"] = theory.simulate(e, N, 3, seed=1).error_matrices
    for name, e in LINEAR.items():
        found[f"descend, {name}"] = descend(e, N, 1, 0, np.logspace(-2, 3, 6)).weights
        run = follow_recipe(e, N, 1, 0)
        found[f"recipe, {name}"] = np.r_[run.estimates, run.truths, run.stop, run.weights]
    return found


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it imitates x86")
@pytest.mark.parametrize("kernel", ["Sandybridge", "Nehalem"])
def test_an_older_processor_gives_the_same_numbers(kernel, tmp_path):
    root, saved = Path(__file__).parents[2], tmp_path / "results.npz"
    older = os.environ | WITHOUT_AVX2 | {"OPENBLAS_CORETYPE": kernel, "PYTHONPATH": str(root)}
    subprocess.run([sys.executable, __file__, saved], env=older, check=True)
    with np.load(saved) as theirs:
        for name, ours in results().items():
            assert_allclose(theirs[name], ours, rtol=1e-5, atol=1e-7, err_msg=name)


def test_descent_does_not_depend_on_the_choice_of_eigenvectors(monkeypatch):
    """The same on any kind of processor: flip signs, and turn the directions without data."""
    e, times, eigh = PAPER.replace(alpha=0.5), np.array([1.0, 10]), np.linalg.eigh
    expected = descend(e, N, 1, 0, times).weights

    def other_choice(matrices):
        values, axes = eigh(matrices)
        axes[..., :10] = axes[..., :10] @ np.linalg.qr(np.random.default_rng(0).random((10, 10)))[0]
        return values, axes * (-1) ** np.arange(N)

    monkeypatch.setattr(np.linalg, "eigh", other_choice)
    assert_allclose(descend(e, N, 1, 0, times).weights, expected, atol=1e-9)


if __name__ == "__main__":
    np.savez(sys.argv[1], **results())
