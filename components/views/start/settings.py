"""The settings of the opening view."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Choice, Number, evenly
from components.framework.settings import BaseSettings
from components.views.shared import dots
from theory.simulation.curve_fits import TYPICAL_SEED

LAST_STEP = 12  # of the story; at step 0 the sliders show instead


class Settings(BaseSettings):
    test_fraction = replace(
        linear.HELD_OUT,
        default=0.5,
        high=0.9,
        stops=evenly(0, 0.9, 0.01),
        help="The dots hidden from each student.",
    )
    size = replace(linear.FINITE_SIZE, default=20)
    weight_decay = replace(linear.DECAY, default=0.01, help="More of it makes the fits cautious.")
    noise = replace(linear.NOISE, help="The variance of the dots’ scatter.")
    seed = replace(linear.SEED, default=TYPICAL_SEED)
    learner = Choice(
        key="learner",
        name="Kind of student",
        default="curves",
        options={"curves": "Curves", "trees": "Trees"},
    )
    student = Number(
        key="student",
        name="Light up student",
        default=0,
        low=0,
        high=50,
        whole=True,
        stops=evenly(0, 50, 1),
        cap="K",
        help="Shows the dots that it saw; 0 for none.",
    )
    story = Number(
        key="story",
        name="Step of the story",
        default=0,
        low=0,
        high=LAST_STEP,
        whole=True,
        in_rail=False,
    )
    edits = dots.edits(noise, seed)
