"""The story's last step: Fig. 1 with one slider, before the reader meets all of them."""

import math

import numpy as np

import theory
from components.framework.results import Frame, Result, Series
from components.text import error_of, percent
from components.views.shared import cloud, plots
from components.views.shared.dots import band
from components.views.start.settings import Settings

SHARES = np.arange(101) / 100


def solved(s: Settings) -> Result:
    shares = np.union1d(SHARES, [s.test_fraction])
    students = theory.Ensemble(1, s.noise, s.weight_decay, 0, shares[:, None], size=math.inf)
    together, alone = map(theory.generalization_error, (students, students.replace(size=1)))
    error, mean_error = (plots.value_at((shares, y), s.test_fraction) for y in (together, alone))
    picture = cloud.to_scale("error", error, mean_error - error, math.inf)
    series = [
        band("fit", "gap", shares, *np.minimum([together, alone], 12)),
        Series("fit", "members", shares, alone, label="Students"),
        Series("fit", "ensemble", shares, together, label="Their average"),
        plots.cursor_dot("fit", s.test_fraction, error),
    ]
    frame = Frame(
        plots.held_out_share(1),
        plots.error_axis(0, 1.05),
        cursor=Settings.test_fraction,
        title="The exact errors of linear students",
    )
    sentence = (
        f"With {percent(s.test_fraction)} of the data hidden from each, the students’ error is "
        f"{error_of(mean_error)}, and that of their average is {error_of(error)}."
    )
    return Result(series + picture.series, {"fit": frame} | picture.frames, sentence)
