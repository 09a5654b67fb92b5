"""What to say of simulated markers that lie off their curves."""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtrit

from components.calculations.tables import Curves
from components.framework import blocks
from components.framework.results import Series
from components.framework.view import Slot

SLOT = Slot("straying")
FALSE_ALARMS = 0.01  # the most that chance alone may raise the note, for a whole plot
_ROUNDING = 1e-9


def explained(
    markers: Sequence[Series], curves: Curves, usual: str, n_inputs: int, trials: int
) -> list[blocks.Block]:
    """Markers named "simulation-x" belong to the curve x, or else to the `usual` one."""
    columns = []
    for one in markers:
        name = one.name.removeprefix("simulation-")
        x, y = curves.get((one.panel, name)) or curves[one.panel, usual]
        if one.stderr is not None:
            columns.append(np.array([one.y, one.stderr, np.interp(np.asarray(one.x), x, y)]))
    table = np.hstack([np.empty((3, 0)), *columns])
    simulated, stderr, exact = table[:, np.isfinite(table).all(axis=0)]
    gaps = (simulated - exact) / (stderr + _ROUNDING)
    # Bonferroni's bound holds although the markers share their data sets.
    by_chance = stdtrit(trials - 1, 1 - FALSE_ALARMS / (2 * max(gaps.size, 1)))
    off = gaps[np.abs(gaps) > by_chance]
    if not off.size:
        return []
    side = "above" if off.min() > 0 else "below" if off.max() < 0 else "off"
    seen = f"{off.size} markers lie {side} their curves"
    if off.size == 1:
        seen = f"One marker lies {side} its curve"
    words = f"{seen} by more than chance: the theory is for N = ∞, not {n_inputs}."
    return [blocks.Text(words, "quiet")]
