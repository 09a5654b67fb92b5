"""Two classes of points in the plane, and the map of an ensemble that has learnt them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from components.jobs.training import grid
from components.model import blocks, linear
from components.model.intents import Advance
from components.model.parameters import Choice, Number, by_ratio, evenly
from components.model.results import Axis, Frame, Result, Series
from components.model.settings import BaseSettings
from components.model.view import STATUS
from components.text import counted
from components.views.shared import plots
from theory import networks
from theory.checks import Array

LINE, PIXELS = grid(3, 64)


class PlaneSettings(BaseSettings):
    dataset = Choice(
        key="dataset",
        name="Data",
        default="paper",
        options={
            "paper": "The paper’s",
            "xor": "XOR clusters",
            "circle": "Circle",
            "moons": "Moons",
        },
    )
    seed = replace(linear.SEED, button="")
    points = Number(
        key="points",
        name="Training points",
        default=200,
        low=10,
        high=1000,
        whole=True,
        help="There are always 1,000 test points.",
        stops=by_ratio(10, 1000),
        ticks=(10, 100, 1000),
    )
    label_noise = Number(
        key="label_noise",
        name="Label noise",
        default=0.1,
        low=0,
        high=0.5,
        help="The chance that a label is flipped.",
        stops=evenly(0, 0.5, 0.01),
        ticks=(0, 0.25, 0.5),
    )
    jitter = Number(
        key="jitter",
        name="Jitter",
        default=0.25,
        low=0,
        high=1,
        help="How far points move after labelling.",
        stops=evenly(0, 1, 0.05),
        ticks=(0, 0.5, 1),
    )
    map = Choice(
        key="map",
        name="Large map",
        default="average",
        options={"average": "The average", "disagreement": "Disagreement"},
    )


data_of = lru_cache(maxsize=32)(networks.draw_data)


def task(s: PlaneSettings) -> networks.Task:
    return networks.Task(s.dataset, s.points, s.label_noise, s.jitter, s.seed)


def buttons(s: PlaneSettings, redraw: blocks.Button) -> list[blocks.Block]:
    """`redraw` keeps the data and makes the members again."""
    other = "disagreement" if s.map == "average" else "average"
    return [
        blocks.Button("New data", Advance(PlaneSettings.seed.key)),
        redraw,
        blocks.Button(f"Show {other}", Advance(PlaneSettings.map.key)),
    ]


def add_map(
    result: Result,
    s: PlaneSettings,
    member: str,
    maps: Array,
    train: Array,
    *,
    title: str = "",
    flat: str = "",
) -> None:
    """Draw the ensemble, from its members' outputs on PIXELS and on the training points.

    `member` is the word for one of them, and `flat` says why the average may have no pattern.
    """
    points, labels = data_of(task(s))[:2]
    average = s.map == "average"
    shown = (maps.mean(axis=0) if average else maps.std(axis=0)).reshape(LINE.size, -1)
    missed = (train.mean(axis=0) > 0.5) != labels
    result.series += [
        Series(
            "map",
            "ensemble-map" if average else "disagreement-map",
            LINE,
            LINE,
            z=shown,
            outline=0.5 if average else 0.25,
        ),
        *(Series("map", f"label-{label}", *points[labels == label].T) for label in (0, 1)),
        Series("map", "wrong", *points[missed].T),
    ]
    if not average:
        title = f"Disagreement among {counted(len(maps), member)}"
        scale = f"Green is where the {member}s disagree: their standard deviation, up to ½."
    elif flat and np.ptp(shown) < 0.05:
        scale = f"The output is about {shown.mean():.2f} everywhere: {flat}."
    else:
        scale = "Orange is output 0, grey ½ and blue 1."
    if outside := int(np.sum(np.abs(points).max(axis=1) > 3)):
        scale += f" Off the map: {counted(outside, 'training point')}."
    result.frames["map"] = Frame(Axis("x₁", -3, 3), Axis("x₂", -3, 3), title=title, square=True)
    result.blocks[STATUS] = [blocks.Text(scale, "quiet"), plots.MEMBER_SCALE]


def thumbnails(
    s: PlaneSettings, member: str, maps: Array, wrong: Array, averaged: int
) -> blocks.Thumbnails:
    """`wrong` marks, for each member, the training points that it saw and gets wrong."""
    titles = [
        f"{member.capitalize()} {n}: {counted(row.sum(), 'training point')} wrong"
        for n, row in enumerate(wrong, 1)
    ]
    marks = [data_of(task(s)).train_inputs[row].round(4).tolist() for row in wrong]
    return blocks.Thumbnails(blocks.as_pixels(maps), titles, marks, averaged)
