"""Two classes of points in the plane, and the map of an ensemble that has learnt them."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from components.calculations import two_classes
from components.framework import blocks, linear
from components.framework.intents import Advance
from components.framework.parameters import Choice, Number, by_ratio, evenly
from components.framework.point_edits import PointEdits, Points, apply_edits
from components.framework.results import Axis, Frame, Result, Series, Spotlight
from components.framework.settings import BaseSettings
from components.framework.view import STATUS
from components.jobs.training import grid
from components.text import counted, given, number, percent
from components.views.shared import edited_points, equations, plots
from theory import networks
from theory.types import Array

REACH = 3
LINE, PIXELS = grid(REACH, 64)
FRAME = Frame(
    Axis("First input, x₁", -REACH, REACH), Axis("Second input, x₂", -REACH, REACH), square=True
)
_drawn = lru_cache(maxsize=32)(networks.draw_data)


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
    )
    label_noise = Number(
        key="label_noise",
        name="Label noise",
        default=0.1,
        low=0,
        high=0.5,
        help="The chance that a label is flipped.",
        stops=evenly(0, 0.5, 0.01),
    )
    jitter = Number(
        key="jitter",
        name="Jitter",
        default=0.25,
        low=0,
        high=1,
        help="How far points move after labelling.",
        stops=evenly(0, 1, 0.05),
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
        options={"average": "The ensemble", "disagreement": "Disagreement"},
    )
    combine = Choice(
        key="combine",
        name="Combine by",
        default="average",
        help="In a vote, each answers 0 or 1 first.",
        options={"average": "Average", "vote": "Majority vote"},
    )
    DATA = (points, label_noise, jitter, seed, edits)  # a group of controls

    @cached_property
    def task(self) -> networks.Task:
        return networks.Task(self.dataset, self.points, self.label_noise, self.jitter, self.seed)

    @cached_property
    def edited(self) -> Points:
        drawn = _drawn(self.task)
        return apply_edits(self.edits, drawn.train_inputs, drawn.train_labels)

    @cached_property
    def data(self) -> networks.Data:
        """The training points after the user's edits. The test points stay as they were drawn."""
        inputs, labels = self.edited.at, self.edited.labels
        assert labels is not None
        return _drawn(self.task)._replace(train_inputs=inputs, train_labels=labels)

    @property
    def point_count(self) -> int:
        return len(self.edited.at)

    @property
    def most_points(self) -> int:
        """For costs. It leaves out the removals, so that taking those back is never refused."""
        return self.points + sum(edit.verb == "add" for edit in self.edits)


@lru_cache(maxsize=32)
def best_in_test(task: networks.Task) -> tuple[Array, np.ndarray]:
    """The true probabilities at the test points, and their labels."""
    data = _drawn(task)
    return networks.best_possible(task, data.test_inputs), data.test_labels


@lru_cache(maxsize=64)
def least_error(task: networks.Task) -> float:
    """The test error of the true probabilities, which no model beats but by luck."""
    outputs, labels = best_in_test(task)
    return float(np.mean((outputs - labels) ** 2))


def all_sure(outputs: Array) -> bool:
    """Whether every output is 0 or 1, as a fully grown tree's is. The vote is then the average."""
    return bool(np.all((outputs == 0) | (outputs == 1)))


def decomposition(
    s: PlaneSettings, error: float, members: float, ambiguity: float
) -> list[blocks.Block]:
    shown = [equations.decomposition(error, members, ambiguity)]
    if s.combine == "vote":
        note = "You chose a vote, but ε is still the squared error of the average of the outputs."
        shown.append(blocks.Text(note, "quiet"))
    return shown


def errors(outputs: Array, labels: np.ndarray) -> tuple[float, float, float]:
    """ε, ε̄ and ā. The last is measured from the outputs alone, so ε = ε̄ − ā is a real check."""
    miss = outputs - labels
    return np.mean(miss.mean(axis=0) ** 2), np.mean(miss**2), outputs.var(axis=0).mean()


def gain(error: float, members: float) -> str:
    if error < 0.99 * members:
        return f"{percent(round(1 - error / members, 2))} less"
    return "about the same"


def untrained(s: PlaneSettings, redraw: blocks.Button) -> Result:
    """The points, so that an edit shows before any training is done, and the buttons.

    `redraw` keeps the data and makes the students again.
    """
    points, voting = s.edited, s.combine == "vote"
    other = "disagreement" if s.map == "average" else s.combine
    series = [
        *(Series("map", f"label-{k}", *points.at[points.labels == k].T) for k in (0, 1)),
        *edited_points.marks("map", points, "map-ink"),
    ]
    frame = replace(FRAME, handles=edited_points.handles(points), awaits=["wrong"])
    new_data = blocks.Button("New data", Advance(PlaneSettings.seed.key))
    other_map = blocks.Button(f"Show {other}", Advance(PlaneSettings.map.key))
    other_rule = blocks.Button(
        f"Combine by {'average' if voting else 'vote'}", Advance(PlaneSettings.combine.key)
    )
    buttons: dict[str, list[blocks.Block]] = {
        "actions": [new_data, redraw, other_map, other_rule],
        "combine": [other_rule],
    }
    return Result(series, {"map": frame}, blocks=buttons)


def add_map(
    result: Result, s: PlaneSettings, member: str, maps: Array, train: Array, flat: str, title: str
) -> None:
    """Draw the ensemble, from its students' outputs on PIXELS and on the training points.

    `member` is the word for one of them, and `flat` says why the average may have no pattern.
    """
    points, labels = s.data[:2]
    average = s.map == "average"
    name, outline = ("ensemble-map", 0.5) if average else ("disagreement-map", 0.25)
    voting = average and s.combine == "vote"
    shown = two_classes.combined(maps, s.combine) if average else maps.std(axis=0)
    shown, label = shown.reshape(LINE.size, -1), "Share of votes for 1" if voting else None
    missed = two_classes.mistakes(two_classes.combined(train, s.combine), labels)
    x, y = points[missed > 0].T
    # The rings also serve a student's own map, when that is enlarged.
    tied = 0.5 in missed or 0.5 in two_classes.answers(train)
    result.series += [
        Series("map", name, LINE, LINE, z=shown, outline=outline, label=label),
        Series("map", "wrong", x, y, label="Wrong or tied" if tied else None),
    ]
    if not average:
        title = f"Disagreement among {counted(len(maps), member)}"
        scale = f"Green is where the {member}s disagree: their standard deviation, up to ½."
    elif voting:
        title = f"{title or counted(len(maps), member)}, by vote"
        scale = "The colour is the share of the votes: orange for 0, blue for 1."
        if all_sure(maps):
            scale = f"Each {member} outputs 0 or 1 here, so the vote’s map is the average’s."
    elif np.ptp(shown) < 0.05:
        scale = f"The output is about {shown.mean():.2f} everywhere: {flat}."
    else:
        scale = "The colour is the guessed label: orange 0, blue 1."
    if outside := int(np.sum(np.abs(points).max(axis=1) > REACH)):
        scale += f" Off the map: {counted(outside, 'training point')}."
    if idle := s.edited.idle:
        scale += f" Idle until there are more training points: {counted(idle, 'edit')}."
    result.frames["map"] = replace(FRAME, title=title)
    result.blocks[STATUS] = [blocks.Text(scale, "quiet"), plots.MEMBER_SCALE]


def add_samples(result: Result, s: PlaneSettings, counts: np.ndarray, bootstrap: bool) -> None:
    """After `add_map`. `counts` has a row for each thumbnail: how often it drew each point."""
    by_label = counts[:, np.argsort(s.data.train_labels, kind="stable")]
    samples = Spotlight(["label-0", "label-1"], by_label.tolist(), bootstrap)
    result.frames["map"] = replace(result.frames["map"], spotlight=samples)


def gallery(
    s: PlaneSettings,
    who: str,
    maps: Array,
    train: Array,
    seen: np.ndarray,
    averaged: int,
    pointing: str = "",
) -> list[blocks.Block]:
    """A caption, and the `maps` of the first few students. Those that chase an edit stand out.

    `train` has every student's outputs on the training points, and `seen` those that it was given.
    `pointing` says what pointing at a map shows, if that is more than the map.
    """
    data, edited = s.data, s.edited.edited
    missed = two_classes.mistakes(train, data.train_labels)
    right, wrong = missed == 0, (seen * missed)[: len(maps)]
    titles = [
        f"{who.capitalize()} {n}: {row.sum():g} of its {own.sum()} points wrong"
        for n, (row, own) in enumerate(zip(wrong, seen, strict=False), 1)
    ]
    marks = [data.train_inputs[row > 0].round(4).tolist() for row in wrong]
    pictures = blocks.Thumbnails(blocks.as_pixels(maps), titles, marks, averaged)
    if len(maps) < len(train):
        which = f"The first {len(maps)} of the {len(train)} {who}s. "
    else:
        which = f"The pale {who}s are left out everywhere. " if averaged < len(train) else ""
    if not edited:
        invitation = f"Flip a label on the large map to see which {who}s chase it."
        if pointing:
            caption = f"{which}{pointing} {invitation}"
        else:
            opening = which or f"Each {who}’s own map. "
            caption = f"{opening}Tap or point at one to enlarge it. {invitation}"
        return [blocks.Text(caption, "quiet"), pictures]

    point = edited[-1]
    at, label = data.train_inputs[point], int(data.train_labels[point])
    saw, follows = seen[:averaged, point], (seen & right)[:averaged, point]
    doubt = abs(networks.best_possible(s.task, [at])[0] - label)
    misleading = doubt > 0.5
    verb = "chase" if misleading else "fit"
    tags = np.select([follows, ~saw], [f"{verb}s it", "never saw it"], "").tolist()
    tags = (tags + [""] * len(maps))[: len(maps)]
    across, up = ((at + REACH) / (2 * REACH)).tolist()
    titles = [f"{title}; {tag}" if tag else title for title, tag in zip(titles, tags, strict=True)]
    outlined = np.flatnonzero(follows[: len(maps)]).tolist()
    pictures = replace(pictures, titles=titles, tags=tags, outlined=outlined, spot=(across, up))
    shared = saw.all() and follows.all() and misleading and averaged > 1
    # The point is named by its place, since a removal may have come after its edit.
    place = ", ".join(given(round(value, 1) + 0.0) for value in at)
    fits = "goes against" if misleading else "agrees with" if doubt < 0.5 else "is a toss-up for"
    whose = f"the {who}’s output" if averaged == 1 else f"the average of the {averaged}"
    whose = "the share of votes for 1" if s.combine == "vote" else whose
    caption = (
        f"{follows.sum()} of {counted(averaged, who)} {verb}{'s' if follows.sum() == 1 else ''} "
        f"your point at ({place}){'' if saw.all() else f'; {saw.sum()} saw it'}. Its label, "
        f"{label}, {fits} the true rule, and {whose} is "
        f"{number(two_classes.combined(train[:averaged, point], s.combine))} there. "
        f"{'Raise c to hide it from some. ' if shared else ''}{which}"
    )
    return [blocks.Text(caption.strip()), pictures]
