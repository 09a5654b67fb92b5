"""Tables 1 and 2 of Pearlmutter and Rosenfeld (1990), as printed.

Most training error counts were illegible in our copy. They are restored from the table's order and
its printed mean and spread, which they match.
"""

from pathlib import Path

import numpy as np

_ROWS = np.loadtxt(Path(__file__).with_name("pearlmutter_rosenfeld.csv"), str, delimiter=",")[1:]

# Each row: training MSE, training errors of 200, test MSE, test errors of 1,000.
MEMBERS = _ROWS[:-2, 1:].astype(float)
ENSEMBLE, NO_HIDDEN = _ROWS[-2:, 1:].astype(float)
BEST_TEST_ERRORS = 170  # in the caption of Table 2
