"""All hold-outs from one factor, against a solve for each."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from theory.simulation.curve_fits import POINTS, NoisyCurve, added_ranks, draw_noisy_curve


@pytest.mark.parametrize("weight_decay", [0, 0.01, 10])
def test_fits_by_count_are_the_fits_for_each(weight_decay):
    drawn, n_seen = draw_noisy_curve(0.2, 5, 3), np.arange(POINTS, 2, -1)
    # A further point on top of another, whose ranks tie with those of others.
    ranks = np.column_stack([drawn.ranks, added_ranks(POINTS, 5, 3)])
    data = NoisyCurve(np.append(drawn.x, drawn.x[4]), np.append(drawn.y, 1), ranks)
    each = [data.fits(int(count), weight_decay) for count in n_seen]
    assert_allclose(data.fits_by_count(n_seen, weight_decay, "curves"), each, rtol=1e-4, atol=1e-4)
