"""Pearlmutter and Rosenfeld's replicated networks, trained live."""

from components.jobs.training import STEPS
from components.model import blocks
from components.model.intents import Advance
from components.model.results import Result
from components.model.view import Job, Panel, Section, Slot, View
from components.views.networks import bound, picture
from components.views.networks.settings import Settings, check
from components.views.shared import plane


def compute(s: Settings) -> Result:
    """The jobs draw everything; only the buttons need no training."""
    onward = blocks.Link("See the exact theory for networks with a random first layer", "width")
    redraw = blocks.Button("New initial weights", Advance(Settings.init_seed.key))
    return Result(blocks={"actions": plane.buttons(s, redraw), "onward": [onward]})


_VIEWING = {Settings.epoch, Settings.average, Settings.map}

VIEW = View(
    name="networks",
    label="Networks",
    question="Why average networks that saw the same data?",
    settings=Settings,
    compute=compute,
    main=Panel("map", "A deep ensemble"),
    side=[Slot("members"), Slot("actions"), Panel("errors", "Error during training")],
    controls=[
        Settings.epoch,
        Settings.dataset,
        Settings.size,
        Settings.average,
        Settings.hidden,
        Settings.test_fraction,
    ],
    more={
        "Training": [
            Settings.epochs,
            Settings.weight_decay,
            Settings.init_range,
            Settings.init_seed,
        ],
        "Data": [Settings.points, Settings.label_noise, Settings.jitter, Settings.seed],
        "Picture": [Settings.map],
    },
    presets={"Paper’s setting": {}},
    check=check,
    timeline=Settings.epoch,
    commands=STEPS,
    script="networks",
    jobs=[
        Job(
            "training",
            picture.advance,
            redraws_for=_VIEWING | {Settings.epochs},
            until=Settings.epoch,
            essential=True,
        ),
        Job(
            "bound",
            bound.advance,
            ignores=_VIEWING,
            shown_in=["entropy-decay", "entropy-hidden", "disagreement"],
        ),
    ],
    sections=[
        Section(
            "Symmetry breaks",
            [
                "The networks have the same shape and, unless you hold some out, the same "
                "training points. Only their random initial weights differ. Press Play: they "
                "first agree on the broad rule, then each contorts itself around the mislabelled "
                "points in its own way. Point at a thumbnail, or tab to it, to see it large.",
                "Today this is called a deep ensemble, and its disagreement serves as an "
                "uncertainty. Press “Show disagreement”: it is large where the data do not settle "
                "the answer, as around mislabelled points and in gaps between points. It misses "
                "any mistake that all the networks share, so it is a warning and not a guarantee.",
                "Two choices are left to chance. One is what a network does away from the data, "
                "where nothing constrains it. The other is which outliers it gives up on: each "
                "square below is one network getting one point wrong.",
                Panel("mistakes", "Who gets which point wrong"),
                Panel("histogram", "Networks by training errors (Table 3)"),
            ],
        ),
        Section(
            "Averaging repairs it",
            [
                "What the networks share came from the data; where they differ, chance decided, "
                "and in the average it cancels. On the test points, the ensemble’s error ε is the "
                "members’ mean error ε̄ less their ambiguity (disagreement) ā, just as for Krogh "
                "and Sollich’s linear students:",
                Slot("equations"),
                "Krogh and Sollich expect their advice to carry over to nonlinear models. Test it: "
                "raise the held-out share c, so that each network sees its own part of the data.",
                Slot("onward"),
            ],
        ),
        Section(
            "The argument, and its bound",
            [
                "Measure a classifier’s complexity by the length of the shortest program that "
                "computes it. A deterministic learner’s result is no more complex than the "
                "learner plus its data, since running one on the other rebuilds it. A network "
                "that starts from random weights can be more complex than that, by up to the "
                "entropy H of the functions that it might have become, and the extra bits say "
                "nothing about the task.",
                "The average of infinitely many such networks is deterministic again. It costs "
                "only the few bits that say “replicate and average”, so it wins whenever H is "
                "larger than that (the paper’s Eq. 1), although an ensemble can represent more "
                "functions than one network and has the larger VC dimension. Early stopping, "
                "weight decay and fewer hidden units work by shrinking H.",
                "Complexity itself cannot be computed, so these plots show only an entropy: that "
                "of the members’ labels at a pixel, averaged over the map. (The bound needs +H, "
                "with H = −Σ P log P; the sign and sum printed in §2 are off.)",
                Panel("entropy-epochs", "Entropy against training time"),
                Panel("entropy-decay", "Against weight decay"),
                Panel("entropy-hidden", "Against hidden units"),
                Slot("bound"),
                "A finite ensemble keeps a little of the chance. Two independent ensembles of K "
                "networks should differ by an amount that falls as 1/K.",
                Panel("disagreement", "Disagreement between independent ensembles"),
            ],
        ),
        Section(
            "The paper’s tables, and what does not reproduce",
            [
                "The paper gives neither its data nor its optimizer, so we reproduce its "
                "statistics and not its digits, using full-batch Adam. Its test MSE for the "
                "network without hidden units is below what any classifier can reach on this "
                "task; it is probably half the MSE. On the paper’s data that simple network beats "
                "the ensemble, in the paper too: replication repairs overfitting, but does not "
                "replace the right model. Training is chaotic, so a link repeats a run exactly "
                "only on the same kind of host.",
                Slot("tables"),
            ],
        ),
    ],
)
