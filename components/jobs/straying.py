"""What to say of simulated markers that lie off their curves."""

from collections.abc import Sequence

import numpy as np

from components.calculations.tables import Curves
from components.framework import blocks
from components.framework.results import Series
from components.framework.view import Slot
from components.text import number

SLOT = Slot("straying")
_ROUNDING = 1e-9


def explained(
    markers: Sequence[Series], curves: Curves, usual: str, n_inputs: int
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
    off = gaps[np.abs(gaps) > 2]
    if not off.size:
        return []
    side = "above" if off.min() > 0 else "below" if off.max() < 0 else "from"
    furthest = np.abs(gaps).argmax()
    pair = simulated[furthest], exact[furthest]
    digits = next((n for n in range(3, 12) if number(pair[0], n) != number(pair[1], n)), 12)
    if off.size == 1:
        seen = f"One marker lies over two standard errors {side} its curve, at"
    else:
        seen = f"{off.size} markers lie over two standard errors {side} their curves, the worst at"
    words = (
        f"{seen} {number(pair[0], digits)} against {number(pair[1], digits)}. The curves are for "
        f"N = ∞, so a gap that comes from N = {n_inputs} shrinks as N grows. The markers also "
        "share their data sets, so chance moves them together: try New data."
    )
    return [blocks.Text(words, "quiet")]
