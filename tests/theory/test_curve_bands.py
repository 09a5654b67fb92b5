"""Curves with learning noise and bagging, and their posterior, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

from theory.simulation.curve_fits import GRID, POINTS, draw_noisy_curve


def gaussian_process(x, y, noise):
    process = GaussianProcessRegressor(RBF(0.04), alpha=noise, optimizer=None)
    return process.fit(x[:, None], y).predict(GRID[:, None], return_std=True)


@pytest.mark.parametrize("noise", [0.001, 0.2, 30])
def test_the_posterior(noise):
    data = draw_noisy_curve(noise, 1, 4)
    assert_allclose(data.posterior(noise), gaussian_process(data.x, data.y, noise), atol=1e-5)


def test_a_bagged_student_fits_its_draws_with_their_repeats():
    data = draw_noisy_curve(0.2, 200, 1)
    counts = data.bagged(24, seed=1)
    assert (counts.sum(axis=1) == 24).all()
    assert np.mean(counts == 0) == pytest.approx((1 - 1 / POINTS) ** 24, abs=0.02)
    mean, _ = gaussian_process(data.x.repeat(counts[0]), data.y.repeat(counts[0]), 0.05)
    assert_allclose(data.noisy_fits(counts, 0.05, 0, seed=1)[0], mean, atol=1e-6)


def test_learning_noise_samples_the_gibbs_distribution():
    data, students, decay, temperature = draw_noisy_curve(0.2, 1, 2), 3000, 0.1, 0.3
    counts = np.arange(POINTS) % 4 * (data.x > 0.3)
    fits = data.noisy_fits(np.tile(counts, (students, 1)), decay, temperature, seed=0)
    mean, deviation = gaussian_process(data.x.repeat(counts), data.y.repeat(counts), decay)
    deviation *= np.sqrt(temperature / decay)
    assert_allclose(fits.std(axis=0), deviation, rtol=0.05)
    assert (np.abs(fits.mean(axis=0) - mean) < 4 * deviation / np.sqrt(students)).all()
