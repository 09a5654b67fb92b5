"""What a plot needs so that its points can be edited, and shows which were."""

import numpy as np

from components.charts.styles import colour
from components.framework.point_edits import Points
from components.framework.results import Handles, Series
from components.framework.traces import Marker, Trace

# Out of the key, whose first new line would move the plot from under a drag.
_UNLISTED: Trace = {"showlegend": False, "hoverinfo": "skip"}


def handles(points: Points) -> Handles:
    x, y = points.at.round(4).T.tolist()
    labels = [] if points.labels is None else points.labels.tolist()
    return Handles(points.ids.tolist(), x, y, labels)


def marks(panel: str, points: Points, hue: str = "accent") -> list[Series]:
    """A square around each edited point, and a faint ring where a moved or removed one was."""
    stayed = (points.ids > 0) & (points.at == points.before[np.maximum(points.ids, 1) - 1]).all(1)
    vacated = np.delete(points.before, points.ids[stayed] - 1, axis=0)
    square: Marker = {"symbol": "square-open", "size": 21, "line": {"width": 2.5}}
    ring: Marker = {"symbol": "circle-open", "size": 8, "opacity": 0.55, "line": {"width": 1.5}}
    kinds = (("edited", points.at[points.edited], square), ("before-edits", vacated, ring))
    return [
        Series(
            panel,
            name,
            at[:, 0],
            at[:, 1],
            style="data",
            label=name.replace("-", " ").capitalize(),
            extra={**_UNLISTED, "marker": {**marker, "color": colour(hue)}},
        )
        for name, at, marker in kinds
        if len(at)
    ]
