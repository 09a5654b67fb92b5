"""The lines that a page draws over a map, for the exports that draw the map again."""

from components.charts.styles import style_of
from components.framework.results import Result


def contour_levels(result: Result, panel: str) -> list[float]:
    drawn = (one for one in result.series if one.panel == panel and one.decoration)
    looks = (style_of(one).trace | one.extra for one in drawn if one.z is not None)
    return [float(f"{look['contours']['start']:.6g}") for look in looks if "contours" in look]
