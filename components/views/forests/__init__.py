"""Random forests: the paper's lessons, tried on scikit-learn's trees."""

from typing import Any

from components.model import blocks
from components.model.intents import Advance
from components.model.parameters import Parameter
from components.model.results import Result
from components.model.view import Job, Panel, Section, Slot, View
from components.views.forests import hold_out, picture, ridge, translation
from components.views.forests.settings import Settings, check
from components.views.shared import plane


def compute(s: Settings) -> Result:
    """All that needs no tree. The jobs grow those, so a drag never waits for scikit-learn."""
    return Result(
        [ridge.exact_curve(s.sampling)],
        {"hold-out": hold_out.frame(s), "ridge": ridge.FRAME},
        blocks={
            "actions": plane.buttons(
                s, blocks.Button("New trees", Advance(Settings.tree_seed.key))
            ),
            "pairs": [blocks.Equation("ε = ε_{kl} + (ε_{kk} − ε_{kl})/K", "from Eqs. 8 and 15")],
            "translation": [translation.dictionary(s), translation.code(s)],
        },
    )


_FOREST = [
    Settings.dataset,
    Settings.test_fraction,
    Settings.size,
    Settings.leaf_size,
    Settings.sampling,
    Settings.split_features,
]
_MORE: dict[str, list[Parameter[Any]]] = {
    "Data": [Settings.points, Settings.label_noise, Settings.jitter, Settings.seed],
    "Trees": [Settings.tree_seed],
    "Picture": [Settings.map],
}
_ALL = {*_FOREST, *(parameter for group in _MORE.values() for parameter in group)}

VIEW = View(
    name="forests",
    label="Forests",
    question="Is a random forest the same idea?",
    settings=Settings,
    compute=compute,
    main=Panel("map", "The forest"),
    side=[
        Slot("members"),
        Panel("hold-out", "Error against c (Fig. 1)"),
        Slot("valley"),
        Panel("size", "Error against K"),
        Slot("actions"),
    ],
    controls=_FOREST,
    more=_MORE,
    presets={
        "Deep trees": {},
        "Cautious trees": {Settings.leaf_size: 20},
        "Random forest": {
            Settings.size: 100,
            Settings.test_fraction: 0.0,
            Settings.sampling: "bootstrap",
            Settings.split_features: "1",
        },
    },
    check=check,
    script="networks",
    jobs=[
        Job("forest", picture.advance, essential=True),
        hold_out.JOB,
        Job("ridge", ridge.advance, ignores=_ALL - {Settings.sampling}, shown_in=["ridge"]),
    ],
    sections=[
        Section(
            "The same lessons, with trees",
            [
                "A regression tree cuts the plane into boxes, called leaves, and predicts the mean "
                "label in each. With leaves of one point it repeats every mislabelled point that "
                "it saw: it overfits, like a linear student with too little weight decay. A random "
                "forest averages many such trees, each grown on its own sample of the data. On the "
                "test points, the forest’s error ε is the trees’ mean error ε̄ less their ambiguity "
                "(disagreement) ā:",
                Slot("equations"),
                "Krogh and Sollich end by conjecturing that their lessons carry over to nonlinear "
                "models, and here they do. Holding out data hardly harms a deep tree, but makes "
                "the trees disagree, so the forest’s error falls into a valley: it is their "
                "Fig. 1 for trees. Choose “Cautious trees” and the valley all but disappears: "
                "large leaves average the noise away by themselves, and leave little to cancel.",
                "A random forest has two sources of disagreement. Its bootstrap draws points with "
                "repeats, so even at c = 0 a tree misses about 37% of them. And each split may try "
                "only some of the features, which adds randomness to training itself, like the "
                "paper’s learning noise T.",
            ],
        ),
        Section(
            "How many trees are enough?",
            [
                "The points that a tree did not draw are “out of bag”, and can test it for free. "
                "They give its error, and the points that two trees both missed give the mean "
                "product of their errors. Those two numbers fix the error of any number of trees:",
                Slot("pairs"),
                "The forecast beside the map uses only the first ten trees, and no test point. It "
                "shares the luck of the training points, so it runs above or below the measured "
                "curve; the number after ± is its standard error. Press “New data” a few times, or "
                "add training points, to see that it is right on average.",
            ],
        ),
        Section(
            "In scikit-learn",
            [
                "The code below grows the very forest on this page, and then forecasts from all "
                "its trees. The same call works on a forest of your own.",
                Slot("translation"),
            ],
        ),
        Section(
            "Bagging is the paper’s ensemble",
            [
                "Put ridge regression in place of the trees, and scikit-learn’s bagging is the "
                "ensemble that the theory solves. Nothing below is fitted to the markers. Of the "
                "settings, only the sampling applies here.",
                Panel("ridge", "Not trees: ten ridge students, bagged by scikit-learn"),
                Slot("ridge"),
            ],
        ),
    ],
)
