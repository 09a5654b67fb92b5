"""Two classes of points in the plane, and the map of an ensemble that has learnt them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from components.framework import blocks, linear
from components.framework.intents import Advance
from components.framework.parameters import Choice, Number, by_ratio, evenly
from components.framework.point_edits import Edits, PointEdits, Points, apply_edits
from components.framework.results import Axis, Frame, Result, Series
from components.framework.settings import BaseSettings
from components.framework.view import STATUS
from components.jobs.training import grid
from components.text import counted, given, number
from components.views.shared import edited_points, plots
from theory import networks
from theory.types import Array

REACH = 3
LINE, PIXELS = grid(REACH, 64)
FRAME = Frame(
    Axis("First input, x₁", -REACH, REACH), Axis("Second input, x₂", -REACH, REACH), square=True
)


class PlaneSettings(BaseSettings):
    dataset = Choice(
        key="dataset",
        name="Data",
        default="paper",
        options={
            "paper": "Two halves",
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
    edits = PointEdits(
        x=(-REACH, REACH),
        y=(-REACH, REACH),
        drawn=points,
        drawn_with=(dataset, points, label_noise, jitter, seed),
        least=5,
        labelled=True,
    )
    map = Choice(
        key="map",
        name="Large map",
        default="average",
        options={"average": "The average", "disagreement": "Disagreement"},
    )


drawn_data = lru_cache(maxsize=32)(networks.draw_data)


def task(s: PlaneSettings) -> networks.Task:
    return networks.Task(s.dataset, s.points, s.label_noise, s.jitter, s.seed)


@lru_cache(maxsize=32)
def _edited(problem: networks.Task, edits: Edits) -> Points:
    drawn = drawn_data(problem)
    return apply_edits(edits, drawn.train_inputs, drawn.train_labels)


def edited_data(problem: networks.Task, edits: Edits) -> networks.Data:
    """The training points after the user's edits. The test points stay as they were drawn."""
    points = _edited(problem, edits)
    assert points.labels is not None
    return drawn_data(problem)._replace(train_inputs=points.at, train_labels=points.labels)


def data_of(s: PlaneSettings) -> networks.Data:
    return edited_data(task(s), s.edits)


def point_count(s: PlaneSettings) -> int:
    return len(data_of(s).train_labels)


def most_points(s: PlaneSettings) -> int:
    """For costs. It leaves out the removals, so that taking those back is never refused."""
    return s.points + sum(edit.verb == "add" for edit in s.edits)


def add_points(result: Result, s: PlaneSettings) -> None:
    """The view draws these itself, so that an edit shows before any training is done."""
    points = _edited(task(s), s.edits)
    result.series += [
        *(Series("map", f"label-{k}", *points.at[points.labels == k].T) for k in (0, 1)),
        *edited_points.marks("map", points, "map-ink"),
    ]
    result.frames["map"] = replace(FRAME, handles=edited_points.handles(points), awaits=["wrong"])


def buttons(s: PlaneSettings, redraw: blocks.Button) -> list[blocks.Block]:
    """`redraw` keeps the data and makes the students again."""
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
    """Draw the ensemble, from its students' outputs on PIXELS and on the training points.

    `member` is the word for one of them, and `flat` says why the average may have no pattern.
    """
    points, labels = data_of(s)[:2]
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
        Series("map", "wrong", *points[missed].T),
    ]
    if not average:
        title = f"Disagreement among {counted(len(maps), member)}"
        scale = f"Green is where the {member}s disagree: their standard deviation, up to ½."
    elif flat and np.ptp(shown) < 0.05:
        scale = f"The output is about {shown.mean():.2f} everywhere: {flat}."
    else:
        scale = "The colour is the guessed label: orange 0, blue 1."
    if outside := int(np.sum(np.abs(points).max(axis=1) > REACH)):
        scale += f" Off the map: {counted(outside, 'training point')}."
    if idle := _edited(task(s), s.edits).idle:
        scale += f" Idle until there are more training points: {counted(idle, 'edit')}."
    result.frames["map"] = replace(FRAME, title=title)
    result.blocks[STATUS] = [blocks.Text(scale, "quiet"), plots.MEMBER_SCALE]


def gallery(
    s: PlaneSettings, who: str, maps: Array, train: Array, seen: np.ndarray, averaged: int
) -> list[blocks.Block]:
    """A caption, and the `maps` of the first few students. Those that chase an edit stand out.

    `train` has every student's outputs on the training points, and `seen` those that it was given.
    """
    data, edited = data_of(s), _edited(task(s), s.edits).edited
    right = (train > 0.5) == data.train_labels
    wrong = (seen & ~right)[: len(maps)]
    titles = [
        f"{who.capitalize()} {n}: {row.sum()} of its {own.sum()} points wrong"
        for n, (row, own) in enumerate(zip(wrong, seen, strict=False), 1)
    ]
    marks = [data.train_inputs[row].round(4).tolist() for row in wrong]
    pictures = blocks.Thumbnails(blocks.as_pixels(maps), titles, marks, averaged)
    if len(maps) < len(train):
        which = f"The first {len(maps)} of the {len(train)} {who}s. "
    else:
        which = f"The pale {who}s are left out everywhere. " if averaged < len(train) else ""
    if not edited:
        invitation = f"Flip a label on the large map to see which {who}s chase it."
        caption = (
            f"{which or f'Each {who}’s own map. '}Tap or point at one to enlarge it. {invitation}"
        )
        return [blocks.Text(caption, "quiet"), pictures]

    point = edited[-1]
    at, label = data.train_inputs[point], int(data.train_labels[point])
    saw, follows = seen[:averaged, point], (seen & right)[:averaged, point]
    doubt = abs(networks.best_possible(task(s), [at])[0] - label)
    misleading = doubt > 0.5
    verb = "chase" if misleading else "fit"
    words = [
        f"{verb}s it" if followed else "" if shown else "never saw it"
        for shown, followed in zip(saw, follows, strict=True)
    ]
    tags = (words + [""] * len(maps))[: len(maps)]
    across, up = ((at + REACH) / (2 * REACH)).tolist()
    pictures = replace(
        pictures,
        titles=[
            f"{title}; {tag}" if tag else title for title, tag in zip(titles, tags, strict=True)
        ],
        tags=tags,
        outlined=np.flatnonzero(follows[: len(maps)]).tolist(),
        spot=(across, up),
    )
    shared = saw.all() and follows.all() and misleading and averaged > 1
    # The point is named by its place, since a removal may have come after its edit.
    place = ", ".join(given(round(value, 1) + 0.0) for value in at)
    fits = "goes against" if misleading else "agrees with" if doubt < 0.5 else "is a toss-up for"
    whose = f"the {who}’s output" if averaged == 1 else f"the average of the {averaged}"
    caption = (
        f"{follows.sum()} of {counted(averaged, who)} {verb}{'s' if follows.sum() == 1 else ''} "
        f"your point at ({place}){'' if saw.all() else f'; {saw.sum()} saw it'}. Its label, "
        f"{label}, {fits} the true rule, and {whose} is "
        f"{number(train[:averaged, point].mean())} there. "
        f"{'Raise c to hide it from some. ' if shared else ''}{which}"
    )
    return [blocks.Text(caption.strip()), pictures]
