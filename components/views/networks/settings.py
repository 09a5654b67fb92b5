"""The networks' parameters, and what they describe."""

from dataclasses import replace
from functools import lru_cache

from components.compute.training import EPOCH, EPOCHS, MAX_RUN_SECONDS
from components.contract import Refusal
from components.state import parameters as p
from components.state.kinds import Choice, Number, Parameter, Settings, by_ratio, evenly
from theory import networks

COUNT = replace(p.FINITE_SIZE, name="Networks", default=17, help="They differ in initial weights.")

CONTROLS = [
    EPOCH,
    Choice(
        key="dataset",
        name="Data",
        default="paper",
        options={
            "paper": "The paper’s",
            "xor": "XOR clusters",
            "circle": "Circle",
            "moons": "Moons",
        },
    ),
    COUNT,
    replace(
        COUNT,
        key="average",
        name="Average the first",
        symbol="k",
        ticks=(),
        help="",
        follows="K",
        capped=True,
    ),
    Number(
        key="hidden",
        name="Hidden units",
        default=20,
        low=0,
        high=50,
        whole=True,
        help="With none, a network draws one line.",
        stops=evenly(0, 50, 1),
        ticks=(0, 20, 50),
    ),
    replace(
        p.HELD_OUT,
        default=0.0,
        high=0.95,
        stops=evenly(0, 0.95, 0.05),
        ticks=(0, 0.4, 0.8),
        help="Points hidden from each network.",
    ),
]
MORE: dict[str, list[Parameter]] = {
    "Training": [
        EPOCHS,
        replace(
            p.DECAY,
            default=0.0,
            high=0.1,
            stops=(0, *by_ratio(1e-6, 0.01)),
            ticks=(0, 1e-4, 0.01),
            help="Pulls the weights towards zero.",
        ),
        Number(
            key="init_range",
            name="Initial weights",
            symbol="±",
            default=1.0,
            low=0,
            high=10,
            help="They start uniform in this range.",
            stops=(0, *by_ratio(0.01, 10)),
            ticks=(0, 0.1, 1, 10),
        ),
        replace(
            p.SEED,
            key="init_seed",
            name="Weights’ seed",
            follows="seed",
            button="",
            help="Draws the initial weights and subsets.",
        ),
    ],
    "Data": [
        Number(
            key="points",
            name="Training points",
            default=200,
            low=10,
            high=1000,
            whole=True,
            help="There are always 1,000 test points.",
            stops=by_ratio(10, 1000),
            ticks=(10, 100, 1000),
        ),
        Number(
            key="label_noise",
            name="Label noise",
            default=0.1,
            low=0,
            high=0.5,
            help="The chance that a label is flipped.",
            stops=evenly(0, 0.5, 0.01),
            ticks=(0, 0.25, 0.5),
        ),
        Number(
            key="jitter",
            name="Jitter",
            default=0.25,
            low=0,
            high=1,
            help="How far points move after labelling.",
            stops=evenly(0, 1, 0.05),
            ticks=(0, 0.5, 1),
        ),
        replace(p.SEED, button=""),
    ],
    "Picture": [
        Choice(
            key="map",
            name="Large map",
            default="average",
            options={"average": "The average", "disagreement": "Disagreement"},
        ),
    ],
}

data_of = lru_cache(maxsize=32)(networks.draw_data)


def task(s: Settings) -> networks.Task:
    return networks.Task(s["dataset"], s["points"], s["label_noise"], s["jitter"], s["seed"])


def recipe(s: Settings) -> networks.Recipe:
    return networks.Recipe(
        s["K"], s["hidden"], s["lambda"], s["init_range"], s["c"], s["init_seed"]
    )


def check(s: Settings) -> Refusal | None:
    seconds = s["epochs"] * networks.epoch_cost(networks.Recipe(s["K"], s["hidden"]), s["points"])
    if seconds <= MAX_RUN_SECONDS:
        return None
    return Refusal(
        ("epochs", "points", "hidden", "K"),
        f"{s['K']} networks with {s['hidden']} hidden units on {s['points']} points for "
        f"{s['epochs']} epochs would take about {seconds:.1f} s, and the limit is "
        f"{MAX_RUN_SECONDS} s. Lower one of the four first.",
    )
