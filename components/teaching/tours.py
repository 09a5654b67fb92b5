"""The guided tours. A step is data, and the numbers in its text are computed."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import theory
from components.text import number, percent
from theory.simulation.curve_fits import POINTS, TYPICAL_SEED, draw_noisy_curve


@dataclass(frozen=True)
class Stop:
    title: str
    minutes: float
    link: str
    says: str
    asks: str = ""  # a prediction to make; the plot is hidden until it is revealed
    answer: str = ""


@dataclass(frozen=True)
class Tour:
    title: str
    stops: tuple[Stop, ...]


def address(tour: str, step: int) -> str:
    link = tours()[tour].stops[step - 1].link
    return f"{link}{'&' if '?' in link else '?'}lesson={tour}&step={step}"


def _picture() -> dict[str, Stop]:
    data = draw_noisy_curve(0.2, 20, TYPICAL_SEED)
    whole, half, cautious_whole, cautious_half = (
        data.errors(kept, decay) for decay in (0.01, 1) for kept in (POINTS, POINTS // 2)
    )
    return {
        "overfit": Stop(
            "One student overfits",
            1,
            "start?c=0",
            f"The pale curve is the true rule, or teacher, and the {POINTS} dots are noisy "
            "examples of it. A flexible predictor, which we call a student, chases every dot. Its "
            f"squared distance from the teacher, its error, is {number(whole[1])}.",
        ),
        "average": Stop(
            "Many worse students",
            1,
            "start?c=0.5",
            "Now each of 20 students sees a random half of the dots, and we average their curves.",
            "Is the average better or worse than the one student who saw everything?",
            f"Better. Each student is worse, {number(half[0])} against {number(whole[1])}, but "
            f"they err in different places, and their average has {number(half[1])}. Drag c.",
        ),
        "cautious": Stop(
            "Cautious students",
            4,
            "start?c=0.5&lambda=1",
            "A ridge penalty makes a student cautious, so that it no longer chases the noise.",
            "Does hiding half the dots still help?",
            f"No: the average goes from {number(cautious_whole[1])} to {number(cautious_half[1])}. "
            "Averaging cancels what varies between students, not what they all get wrong.",
        ),
    }


def _exact() -> dict[str, Stop]:
    def error(c: float, decay: float = 0.05, size: float = math.inf, T: float = 0) -> str:
        return number(theory.generalization_error(theory.Ensemble(1, 0.2, decay, T, c, size=size)))

    best = float(theory.optimal_test_fraction(1, 0.2, 0.05))
    parts = theory.decompose(theory.error_matrix(theory.Ensemble(1, 0.2, 0.05, 0, 0.3, size=10)))
    return {
        "fig-1a": Stop(
            "The exact answer",
            2,
            f"large-ensemble?c={best:.4f}",
            "For linear students, Krogh and Sollich solved this exactly. A huge ensemble that sees "
            f"all the data has error {error(0)}, and no learner at all can go below "
            f"{number(theory.best_single_student(1, 0.2).error)}.",
            "How close to that can we get, just by hiding data from each student?",
            f"All the way: holding out {percent(best)} gives {error(best)}. The markers are really "
            "trained students, as a check on the curves.",
        ),
        "ambiguity": Stop(
            "Error less ambiguity",
            4,
            "large-ensemble?c=0.3&K=10",
            f"With ten students, their mean error is {number(parts.mean_error)} and their "
            f"ambiguity (disagreement) is {number(parts.ambiguity)}. The ensemble’s error is "
            f"exactly the difference, {number(parts.error)}. Drag K to 1 and to ∞.",
        ),
        "fig-1b": Stop(
            "Too much caution",
            4,
            "large-ensemble?c=0.2&lambda=0.3",
            "Here the ridge penalty λ = 0.3 is above the label noise σ² = 0.2.",
            "Where is the best hold-out now?",
            f"At none: holding out 20% raises the error from {error(0, 0.3)} to {error(0.2, 0.3)}. "
            "Lower λ, and find where the valley appears.",
        ),
        "noise": Stop(
            "Noisy training",
            4,
            "large-ensemble?c=0.3&K=10&T=0.1",
            f"Training is often random. Learning noise T = 0.1 takes one student from "
            f"{error(0.3, size=1)} to {error(0.3, size=1, T=0.1)}.",
            "How much of that rise do ten averaged students suffer?",
            f"A tenth: from {error(0.3, size=10)} to {error(0.3, size=10, T=0.1)}. At K = ∞, none.",
        ),
    }


def _weights() -> dict[str, Stop]:
    def errors(c: float) -> list[str]:
        e = theory.Ensemble(1, 0.1, np.logspace(-3, 0, 10), 0.1, c, size=10)
        matrices = theory.error_matrix(e), theory.training_error_matrix(e)
        return [
            number(theory.generalization_error(e, w))
            for w in (None, *map(theory.optimal_weights, matrices))
        ]

    (uniform, optimal, _), (_, ideal, trained) = errors(0.2), errors(0)
    single = number(theory.best_single_student(1, 0.1, 0.1).error)
    return {
        "fig-3b": Stop(
            "Whom to trust",
            5,
            "weights",
            "We rarely know the label noise, so take ten students from reckless to cautious. Their "
            f"plain average has error {uniform}; a perfectly tuned single student has {single}.",
            "Can a weighted average of these untuned students beat the tuned one?",
            f"Yes: {optimal}, because it also averages away the learning noise. Drag σ² and watch "
            "the weights move.",
        ),
        "fig-3d": Stop(
            "How not to choose weights",
            4,
            "weights?c=0",
            "Now nothing is held out, and we choose the weights that best fit the training data.",
            "Which students will get the weight?",
            f"The reckless ones, who fit the noise best. The error is {trained} instead of "
            f"{ideal}.",
        ),
    }


_NETWORKS = {
    "networks": Stop(
        "Neural networks too",
        1,
        "networks",
        "Pearlmutter and Rosenfeld trained 17 networks on the very same points. Only their random "
        "starts differ, yet every network’s map has its own quirks, and the average has "
        "fewer. Press Play to watch it happen.",
    ),
    "early": Stop(
        "Before they drift apart",
        4,
        "networks?epoch=50",
        "Back to the start of training. The networks agree on the broad rule, so averaging has "
        "little to add. Press Play, and watch the test errors part as each starts to memorize.",
    ),
    "xor": Stop(
        "More than the sum",
        4,
        "xor",
        "No single line can separate the corners of XOR, and each of these tiny networks draws "
        "one line.",
        "How many of the four corners can their average get right?",
        "All four. Chance sends each network to one of four partial solutions, and the average "
        "forgets which.",
    ),
    "both": Stop(
        "Both papers at once",
        4,
        "networks?c=0.6",
        "The linear theory says that overfitting students should each see less data.",
        "What happens to the average if each network loses 60% of its points?",
        "Read the sentence below, then drag c to 0 and compare. Press New data to see if it was "
        "luck.",
    ),
}


@cache
def tours() -> dict[str, Tour]:
    stops = _picture() | _exact() | _weights() | _NETWORKS
    # In class, the stops that the short tour shares get time for discussion.
    longer = {"overfit": 3, "average": 4, "fig-1a": 4, "networks": 2}
    in_class = {
        key: replace(stop, minutes=longer.get(key, stop.minutes)) for key, stop in stops.items()
    }
    return {
        "quick": Tour("Five-minute tour", tuple(stops[key] for key in longer)),
        "tour": Tour("Lecture", tuple(in_class.values())),
    }
