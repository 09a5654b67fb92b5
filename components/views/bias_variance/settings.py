"""The settings, which both plots obey."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Choice, Number, Switch, evenly
from components.framework.settings import BaseSettings
from theory.simulation.repeated_fits import FLEXIBILITIES, MOST_SETS, STUDENTS


class Settings(BaseSettings):
    flexibility = Number(
        key="flexibility",
        name="Flexibility",
        default=17,
        low=1,
        high=len(FLEXIBILITIES),
        whole=True,
        stops=evenly(1, len(FLEXIBILITIES), 1),
        help="A tree’s leaves. For a curve, four steps divide the ridge penalty by ten.",
    )
    bagging = Switch(
        key="bagging",
        name="Bag each fit",
        default=False,
        help=f"Each fit becomes the average of {STUDENTS} students, on bootstrap samples.",
    )
    learner = Choice(
        key="learner",
        name="Kind of model",
        default="curves",
        options={"curves": "Smooth curves", "trees": "Trees"},
    )
    noise = replace(linear.NOISE, help="The variance of the dots’ scatter.")
    sets = Number(
        key="sets",
        name="Data sets",
        default=20,
        low=1,
        high=MOST_SETS,
        whole=True,
        stops=evenly(1, MOST_SETS, 1),
        help="Each has 30 fresh dots, and gives one fit.",
    )
    inside = Switch(
        key="inside",
        name="Look inside",
        default=False,
        help="Shows the students that the newest bagged fit averages.",
    )
    student = Number(
        key="student",
        name="Light up student",
        default=0,
        low=0,
        high=STUDENTS,
        whole=True,
        stops=evenly(0, STUDENTS, 1),
        help="Shows its bootstrap sample on the dots; 0 for none.",
    )
    seed = replace(linear.SEED, button="Redraw all")
