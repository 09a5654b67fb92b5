"""Reading a curve's shape, against SciPy's peak finder and against every pair of points."""

from math import inf

import numpy as np
import pytest
from scipy.signal import find_peaks

from components.views.shared import shapes


def test_peaks_valleys_and_climbs_of_random_curves():
    rng = np.random.default_rng(0)
    for _ in range(300):
        y = 1.0 + rng.permutation(rng.integers(2, 8)) ** 1.5
        for found, curve in ((shapes.peak(y), y), (shapes.valley(y), -y)):
            places = find_peaks(curve)[0]
            assert found in places if places.size else found is None
        rise = max(y[j] - y[i] for j in range(y.size) for i in range(j))
        found = shapes.climb(y)
        assert y[found[1]] - y[found[0]] == rise if rise > 0 else found is None


@pytest.mark.parametrize(
    ("y", "peak", "valley"),
    [
        ([1, 3, 2, 9], 1, 2),  # an end that is higher still does not hide the peak
        ([1, inf, 2], 1, None),
        ([1, 2, inf, inf], None, None),
        ([inf, 2, 1, 2, inf], None, 2),
        ([1, 1.0005, 1], None, None),
        ([1e-6, 2e-6, 1e-6], 1, None),
        ([0, 1e-17, 0], None, None),
    ],
)
def test_ends_divergences_and_rounding(y, peak, valley):
    assert (shapes.peak(y), shapes.valley(y)) == (peak, valley)


def test_a_pole_is_no_stretch_of_divergence():
    assert shapes.divergence([0, 1, 1 + 1e-15, 2], [1, inf, inf, 1]) is None
    assert shapes.divergence([0, 1, 2, 3], [1, inf, inf, 1]) == (1, 2)
