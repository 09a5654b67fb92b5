"""Pearlmutter and Rosenfeld's replicated networks, trained live."""

from components.charts import styles
from components.framework import blocks
from components.framework.intents import Advance
from components.framework.results import Result
from components.framework.view import Job, Panel, Section, Slot, View
from components.jobs.training import STEPS
from components.views.networks import bound, picture
from components.views.networks.settings import Settings, check
from components.views.shared import classifying, plane, subjects

styles.add("members-training", styles.line("Students, training", "members", "dashdot", 1.2))
styles.add("ensemble-training", styles.line("Ensemble, training", "ensemble", "dashdot", 1.2))
styles.add("mistakes", styles.points("Misclassified", "members", "square", 9, showlegend=False))
styles.add("histogram", styles.bars("This run", "members"))
styles.add("paper-histogram", styles.bars("Quoted from the paper", "muted", "/"))
styles.add("entropy", styles.line("Entropy", "ambiguity", mode="lines+markers", showlegend=False))
styles.add("disagreement", styles.points("Measured", "ambiguity", size=10))
styles.add("slope", styles.line("Slope −1", "muted", "dot", 1.5))


def compute(s: Settings) -> Result:
    """The jobs draw the rest; only the points and the buttons need no training."""
    onward = blocks.Link("See the exact theory for networks with a random first layer", "width")
    redraw = blocks.Button("New random starts", Advance(Settings.init_seed.key))
    result = plane.untrained(s, redraw)
    result.blocks["onward"] = [onward]
    return result


_VIEWING = {Settings.epoch, Settings.average, Settings.map, Settings.combine}


VIEW = View(
    name="networks",
    label="Random starts",
    question="Why average networks that saw the same data?",
    explanation="Each student is [one network](members) with its own random quirks. [Their "
    "average](ensemble) softens them.",
    lead_in="Linear students need different data or noise to disagree. Networks need only a "
    "different random start.",
    settings=Settings,
    shares=subjects.PLANE,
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
        "Ensemble": [Settings.combine],
        "Training": [
            Settings.epochs,
            Settings.weight_decay,
            Settings.init_range,
            Settings.init_seed,
        ],
        "Data": Settings.DATA,
        "Picture": [Settings.map],
    },
    presets={
        "What if each sees only part of the data?": {Settings.test_fraction: 0.6},
        "What if they have no hidden units?": {Settings.hidden: 0},
    },
    outside_presets=[Settings.combine],
    check=check,
    commands=STEPS,
    jobs=[
        Job(
            "training",
            picture.advance,
            picture.seconds,
            redraws_for=_VIEWING | {Settings.epochs},
            until=Settings.epoch,
            essential=True,
        ),
        Job(
            "bound",
            bound.advance,
            bound.seconds,
            ignores=_VIEWING,
            shown_in=["entropy-decay", "entropy-hidden", "disagreement"],
        ),
    ],
    sections=[
        Section(
            "Same data, different networks",
            [
                "The networks have the same shape and, unless you hold some out, the same training "
                "points. Only their random starts differ. Press Play. With the opening settings "
                "they first agree on the broad rule, then each contorts itself around the "
                "mislabelled points in its own way. Point at a small map, or tab to it, to see it "
                "large.",
                "Mislabel a point yourself: flip one deep inside a colour, or add one there. Some "
                "networks grow an island or a spike to reach it and others give it up, each in its "
                "own way. Every plot and table here then trains on your points; the 1,000 test "
                "points stay as they were. Your edits outlast New data, where they apply to the "
                "points with the same numbers. If c is above 0, adding or removing a point also "
                "deals the networks’ subsets again.",
                "Today this is called a deep ensemble, and its disagreement (ambiguity) serves as "
                "an uncertainty. Press “Show disagreement”: it is large where the data do not "
                "settle the answer, as around mislabelled points and in gaps between points. It "
                "misses any mistake that all the networks share, so it is a warning and not a "
                "guarantee.",
                "Two choices are left to chance. One is what a network does away from the data, "
                "where nothing constrains it. The other is which outliers it gives up on: each "
                "square below is one network getting one point wrong.",
                Panel("mistakes", "Who gets which point wrong"),
                Panel("histogram", "How many points each network gets wrong"),
            ],
        ),
        Section(
            "Averaging repairs it",
            [
                "What the networks share came from the data; where they differ, chance decided, "
                "and in the average it cancels. On the test points, the ensemble’s error ε is the "
                "networks’ mean error ε̄ less their disagreement ā, just as for linear students:",
                Slot("equations"),
                "Linear students that overfit do better together if each sees less data. Test that "
                "here: raise the held-out share c, so that each network sees its own part of the "
                "data.",
                Slot("onward"),
            ],
        ),
        classifying.section("network"),
        Section(
            "Going deeper: why chance makes a network more complex",
            [
                "Measure a classifier’s complexity by the length of the shortest program that "
                "computes it. A deterministic learner’s result is no more complex than the learner "
                "plus its data, since running one on the other rebuilds it. A network that starts "
                "from random weights can be more complex than that, by up to the entropy H of the "
                "functions that it might have become, and the extra bits say nothing about the "
                "task.",
                "The average of infinitely many such networks is deterministic again. It costs "
                "only the few bits that say “replicate and average”, so it wins whenever H is "
                "larger than that (Pearlmutter and Rosenfeld’s Eq. 1), although an ensemble can "
                "represent more functions than one network and has the larger VC dimension. Early "
                "stopping, a ridge penalty and fewer hidden units work by shrinking H.",
                "Complexity itself cannot be computed, so these plots show only an entropy: that "
                "of the networks’ labels at a pixel, averaged over the map. (The bound needs +H, "
                "with H = −Σ P log P; the sign and sum printed in their §2 are off.)",
                Panel("entropy-epochs", "Entropy against training time"),
                Panel("entropy-decay", "Against the ridge penalty"),
                Panel("entropy-hidden", "Against hidden units"),
                Slot("bound"),
                "A finite ensemble keeps a little of the chance. Two independent ensembles of K "
                "networks should differ by an amount that falls as 1/K.",
                Panel("disagreement", "Disagreement between independent ensembles"),
            ],
            folded=True,
        ),
        Section(
            "A check: the published tables, and what does not reproduce",
            [
                "This page opens on the experiment of Pearlmutter and Rosenfeld (1990, Tables 1 to "
                "3). Their paper gives neither its data nor its optimizer, so we reproduce its "
                "statistics and not its digits, using full-batch Adam. Its test MSE for the "
                "network without hidden units is below what any classifier can reach on this task; "
                "it is probably half the MSE. In their experiment that simple network "
                "beats the ensemble, in the paper too: replication repairs overfitting, but does "
                "not replace the right model. Training is chaotic, so a link repeats a run exactly "
                "only on the same kind of host.",
                Slot("tables"),
            ],
            folded=True,
        ),
    ],
)
