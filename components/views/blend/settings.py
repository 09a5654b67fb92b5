"""The settings of a blend. A user's own files are never in the link."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Choice, Number
from components.framework.settings import BaseSettings

ROWS = {"concrete": 992, "penguins": 342}


class Settings(BaseSettings):
    sample = Choice(
        key="sample",
        name="Sample",
        default="concrete",
        options={"concrete": "Concrete (numbers)", "penguins": "Penguins (classes)"},
        implies={name: {"rows": str(rows)} for name, rows in ROWS.items()},
        help="Whose predictions are blended.",
    )
    rows = Number(
        key="rows",
        name="Rows used",
        symbol="n",
        default=ROWS["concrete"],
        low=10,
        high=ROWS["concrete"],
        whole=True,
        stops=(10, 15, 20, 30, 40, 60, 80, 120, 160, 240, ROWS["penguins"], 480, 700, 992),
        help="How many of the sample’s rows choose the weights, and judge them.",
    )
    seed = replace(linear.SEED, button="New draw", help="Picks the rows, and those held out.")
