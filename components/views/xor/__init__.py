"""Small networks fall off XOR's saddle point into four solutions, and their average solves it."""

from dataclasses import replace

import numpy as np

from components.charts import styles
from components.framework import blocks, linear
from components.framework.parameters import Choice, by_ratio
from components.framework.results import Axis, Frame, Note, Result, Series
from components.framework.settings import BaseSettings
from components.framework.traces import Trace
from components.framework.view import Job, Panel, Progress, Section, Slot, Step, View
from components.jobs import training
from components.text import counted, number
from components.views.shared import plane, plots
from theory import networks
from theory.networks import XOR_EPOCHS, XOR_INPUTS, XOR_LABELS
from theory.types import Array

styles.add("frequencies", styles.bars("Networks", "members"))


LINE, PIXELS = training.grid(1.5, 40)
CORNERS = [f"({x:+.0f}, {y:+.0f})".replace("-", "−") for x, y in XOR_INPUTS]
TRAILS = 24
UNDECIDED = 0.01  # an output this near ½ is no answer; Adam keeps a single unit trembling there

# A network's tilt along the two diagonals: both are 0 on the saddle.
_DIAGONALS = np.stack([XOR_INPUTS @ [1, 1], XOR_INPUTS @ [1, -1]], axis=1) / 2


class Settings(BaseSettings):
    epoch = replace(training.EPOCH, default=XOR_EPOCHS)
    epochs = replace(training.EPOCHS, default=XOR_EPOCHS)
    size = replace(
        linear.FINITE_SIZE,
        name="Networks",
        default=100,
        high=1000,
        stops=by_ratio(1, 1000, whole=True),
        help="Each has its own random start.",
    )
    init_range = replace(
        training.INIT_RANGE,
        default=0.1,
        high=3,
        help="At 0 nothing breaks the symmetry.",
        stops=(0, *by_ratio(0.001, 3)),
    )
    hidden = Choice(
        key="hidden",
        name="Shape",
        default="1",
        options={"0": "A single unit", "1": "One hidden unit"},
    )
    seed = replace(linear.SEED, button="New starts", help="Draws the random starts.")


def seconds(s: Settings) -> float:
    plan = networks.xor_recipe(s.size, hidden=int(s.hidden))
    return s.epoch * networks.epoch_cost(plan, len(XOR_LABELS)) + training.drawing_seconds(plan)


def advance(s: Settings, progress: Progress | None) -> Step:
    plan = networks.xor_recipe(s.size, s.init_range, s.seed, int(s.hidden))

    def measure(state: networks.State) -> Array:
        outputs = networks.outputs(plan, state, XOR_INPUTS)
        together, members, _ = plane.errors(outputs, XOR_LABELS)
        return np.append([members, together], outputs[:TRAILS] @ _DIAGONALS)

    points = len(XOR_LABELS)
    run = training.continue_run(plan, XOR_INPUTS, XOR_LABELS, measure, points, progress, s.epoch)
    outputs, maps = (networks.outputs(plan, run.state, at) for at in (XOR_INPUTS, PIXELS))
    return Step(_result(s, run, outputs, maps), run.progress, run.state.epoch == s.epoch)


def _result(s: Settings, run: training.Run, outputs: Array, maps: Array) -> Result:
    solution = networks.xor_solutions(outputs)
    counts = np.bincount(solution + 1, minlength=5)[1:]
    shares = counts[counts > 0] / max(counts.sum(), 1)
    entropy = float(-shares @ np.log2(shares)) + 0.0
    right = np.abs(outputs - XOR_LABELS) < 0.5 - UNDECIDED
    misses = np.abs(outputs.mean(axis=0) - XOR_LABELS)
    together_right, together_wrong = misses < 0.5 - UNDECIDED, misses > 0.5 + UNDECIDED
    members, together = run.history[-1, :2]
    trails = run.history[:, 2:].T.reshape(-1, 2, len(run.epochs))  # by network, tilt and epoch
    average = maps.mean(axis=0).reshape(LINE.size, -1)
    missed, tilts = XOR_INPUTS[~together_right], outputs @ _DIAGONALS
    found = np.flatnonzero(counts)
    examples = [int(np.argmax(solution == corner)) for corner in found]
    thumbnails = blocks.Thumbnails(
        blocks.as_pixels(maps[examples]),
        [f"Sure of {CORNERS[corner]}: {counted(counts[corner], 'network')}" for corner in found],
        [XOR_INPUTS[~right[example]].tolist() for example in examples],
        averaged=found.size,
        tags=[counted(count, "network") for count in counts[found]],
    )
    waiting = blocks.Text("No network has reached one of the four solutions.", "quiet")
    caption = blocks.Text("The solutions found. Tap or point at one to enlarge it.", "quiet")
    undecided = 4 - together_right.sum() - together_wrong.sum()
    corners = f"gets {together_right.sum()} right"
    if undecided == 4:
        corners = "is undecided on all four"
    elif undecided:
        corners += f" and is undecided on {undecided}"
    if np.abs(outputs - 0.5).max() < UNDECIDED:
        outcome = f"every output is ½: that is the saddle, with error {number(members)}."
    elif s.size == 1:
        outcome = f"of the four corners the one network {corners}, with error {number(members)}."
    else:
        outcome = (
            f"the best of {s.size} networks gets {right.sum(axis=1).max()} of the 4 corners right, "
            f"and their mean error is {number(members)}. The average {corners}, with error "
            f"{number(together)}."
        )
    if s.hidden == "0":
        outcome += " A single unit settles on the saddle; it takes a hidden unit to fall off."
    large: Trace = {"marker": {"color": "var(--map-ink)", "symbol": "circle-open", "size": 26}}
    return Result(
        series=[
            Series("map", "ensemble-map", LINE, LINE, z=average, outline=0.5),
            *(Series("map", f"label-{k}", *XOR_INPUTS[k == XOR_LABELS].T) for k in (0, 1)),
            Series("map", "wrong", missed[:, 0], missed[:, 1], label="Not got right", extra=large),
            *(
                Series("fall", "fits", x, y, member=str(k), label="Paths of the first few")
                for k, (x, y) in enumerate(trails, 1)
            ),
            Series("fall", "data", tilts[:, 0], tilts[:, 1], label="Networks now"),
            Series("errors", "members", run.epochs, run.history[:, 0], label="Networks"),
            Series("errors", "ensemble", run.epochs, run.history[:, 1], label="Their average"),
            Series("frequencies", "frequencies", np.arange(1, 5), counts),
        ],
        frames={
            "map": Frame(Axis("x₁", -1.5, 1.5), Axis("x₂", -1.5, 1.5), square=True),
            "fall": Frame(
                Axis("f(1, 1) − f(−1, −1)", -0.8, 0.8),
                Axis("f(1, −1) − f(−1, 1)", -0.8, 0.8, scalable=True),
                f"{counts.sum():,} of {s.size:,} in a solution. The axes are a network’s two "
                "diagonal tilts.",
                notes=[Note(0.03, 0.03, "saddle")],
            ),
            "errors": Frame(
                training.epoch_axis(s.epochs),
                plots.error_axis(0, 0.3, plots.CLEAN_TRAINING_ERROR),
                f"Networks {number(members)}, their average {number(together)}. The saddle has "
                "1/4, each solution 1/6, and an even mix of the four 1/9.",
                cursor=Settings.epoch,
            ),
            "frequencies": Frame(
                Axis("The corner that it is sure of", 0.4, 4.6, ticks=dict(enumerate(CORNERS, 1))),
                Axis("Networks", 0, max(s.size / 2, counts.max() * 1.05)),
                f"The outcome has an entropy of {entropy:.2f} bits; four equal chances give 2."
                if found.size
                else waiting.text,
            ),
        },
        sentence=f"After {counted(run.state.epoch, 'epoch')}, {outcome}",
        blocks={
            "members": [caption, thumbnails] if found.size else [waiting],
            "simulation": [
                blocks.Text("Orange is output 0, grey ½ and blue 1.", "quiet"),
                plots.MEMBER_SCALE,
            ],
        },
    )


VIEW = View(
    name="xor",
    label="XOR",
    question="Where does the extra complexity come from?",
    explanation="No straight line parts [these corners](label-0) of XOR from [those](label-1). "
    "Each tiny network draws only one line, but an average of many can do more.",
    lead_in="Each network adds detail that the data never asked for. Four points are enough to "
    "see why.",
    settings=Settings,
    compute=lambda s: Result(),
    main=Panel("map", "The average"),
    side=[Slot("members"), Panel("fall", "Falling off the saddle")],
    controls=[Settings.epoch, Settings.size, Settings.init_range, Settings.hidden, Settings.seed],
    more={"Training": [Settings.epochs]},
    commands=training.STEPS,
    jobs=[
        Job(
            "training",
            advance,
            seconds,
            redraws_for={Settings.epoch, Settings.epochs},
            until=Settings.epoch,
            essential=True,
        )
    ],
    sections=[
        Section(
            "What you are seeing",
            [
                "Exclusive or (XOR) gives opposite corners of a square the same label, so no "
                "single line separates them, and these networks can draw only one line. With all "
                "parameters zero a network says ½ everywhere and learns nothing. But that is a "
                "saddle point: the slightest tilt grows until the network cuts off one corner, "
                "gets that one exactly right, and hedges on the other three.",
                "The data treat the four corners alike, so which one a network picks is decided by "
                "its random start. That choice is information in the trained network that came "
                "from neither the data nor the program: Pearlmutter and Rosenfeld’s extra "
                "complexity. Averaging many networks forgets it, and solves what none of them can.",
                Panel("errors", "Error during training"),
                Panel("frequencies", "How often each solution is found"),
            ],
        ),
        Section(
            "A change from the published experiment",
            [
                "Pearlmutter and Rosenfeld (§1, Fig. 1) tell this story about a single unit. We "
                "could not reproduce that: a single logistic unit stays at output ½, as you can "
                "see under Shape. A network with one hidden unit (2–1–1) does split into the four "
                "solutions with their errors, so that is what this page trains.",
            ],
            folded=True,
        ),
    ],
)
