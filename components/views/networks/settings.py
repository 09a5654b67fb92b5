"""The networks' parameters, and what they describe."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Number, by_ratio, evenly
from components.framework.view import Refusal
from components.jobs.training import EPOCH, EPOCHS, INIT_RANGE, MAX_RUN_SECONDS
from components.text import counted
from components.views.shared.plane import PlaneSettings
from theory import networks


class Settings(PlaneSettings):
    epoch = EPOCH
    epochs = EPOCHS
    size = replace(
        linear.FINITE_SIZE, name="Networks", default=17, help="Each has its own random start."
    )
    average = replace(
        size,
        key="average",
        name="Use the first",
        symbol="k",
        help="",
        follows="K",
        cap="K",
    )
    hidden = Number(
        key="hidden",
        name="Hidden units",
        default=20,
        low=0,
        high=50,
        whole=True,
        help="With none, a network draws one line.",
        stops=evenly(0, 50, 1),
    )
    test_fraction = replace(
        linear.HELD_OUT,
        default=0.0,
        high=0.95,
        stops=evenly(0, 0.95, 0.05),
        help="Points hidden from each network.",
    )
    weight_decay = replace(
        linear.DECAY,
        default=0.0,
        high=0.1,
        stops=(0, *by_ratio(1e-6, 0.01)),
        help="Weight decay: shrinks the parameters.",
    )
    init_range = INIT_RANGE
    init_seed = replace(
        PlaneSettings.seed,
        key="init_seed",
        name="Networks’ seed",
        follows="seed",
        help="Draws the random starts and subsets.",
    )

    @property
    def recipe(self) -> networks.Recipe:
        return networks.Recipe(
            self.size,
            self.hidden,
            self.weight_decay,
            self.init_range,
            self.test_fraction,
            self.init_seed,
        )


def averaged(s: Settings) -> str:
    """The networks that the page describes, such as "the first 3 networks"."""
    if s.average == 1:
        return "the one network" if s.size == 1 else "the first network"
    return f"the {'first ' if s.average < s.size else ''}{s.average} networks"


def check(s: Settings) -> Refusal | None:
    points = s.most_points
    seconds = s.epochs * networks.epoch_cost(networks.Recipe(s.size, s.hidden), points)
    if seconds <= MAX_RUN_SECONDS:
        return None
    return Refusal(
        (Settings.epochs, Settings.points, Settings.hidden, Settings.size),
        f"{counted(s.size, 'network')} with {counted(s.hidden, 'hidden unit')} on {points} "
        f"points for {counted(s.epochs, 'epoch')} would take about {seconds:.1f} s, and the limit "
        f"is {MAX_RUN_SECONDS} s. Lower one of the four first.",
    )
