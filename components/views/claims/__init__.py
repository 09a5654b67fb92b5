"""The ledger: each claim of the two papers, recomputed."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.framework import blocks
from components.framework.results import Result, Series
from components.framework.settings import BaseSettings
from components.framework.view import Job, Progress, Section, Slot, Step, View
from components.jobs.rows import rows_done
from components.views.claims.linear_claims import linear_claims
from components.views.claims.network_claims import (
    MEASURED,
    MEASURES,
    SCHEDULE,
    SEEDS,
    measure,
    network_claims,
    work_left,
)
from components.views.claims.verdicts import HOLDS, IN_PART, NOT_REPRODUCED, Claim
from theory.types import Array

RUNS_A_STEP = 2  # with shorter steps, replying to a class takes longer than the training


def _ledger(slot: str, caption: str, claims: Sequence[Claim]) -> Result:
    rows, numbers = list[list[str | blocks.Link]](), []
    for claim in claims:
        finding, verdict = "Training the networks…", "not known yet"
        if not claim.pending:
            finding, verdict = claim.finding, claim.verdict
            found = {**claim.numbers, "share of cases that hold": claim.share_that_holds}
            numbers += [Series(claim.key, name, [0], [value]) for name, value in found.items()]
        link = blocks.Link("See it", claim.link)
        rows.append([f"{claim.place}: {claim.says}", finding, verdict, link])
    table = blocks.Table(caption, ["The paper says", "We compute", "Verdict", "View"], rows)
    return Result(blocks={slot: [table]}, tabulated=numbers)


def _tally(claims: Sequence[Claim]) -> str:
    count = Counter(claim.verdict for claim in claims if not claim.pending)
    if waiting := len(claims) - count.total():
        return (
            f"So far {count[HOLDS]} of {count.total()} claims hold. Networks are training for "
            f"{waiting} more."
        )
    return (
        f"Of {len(claims)} claims, {count[HOLDS]} hold, {count[IN_PART]} hold in part and "
        f"{count[NOT_REPRODUCED]} could not be reproduced."
    )


def _networks(measured: Array) -> Result:
    claims = list(network_claims(measured))
    caption = f"Over {SEEDS} seeds (0 to {SEEDS - 1}), each with its own data"
    result = _ledger("networks", caption, claims)
    result.sentence = _tally([*linear_claims(), *claims])
    return result


def compute(_: BaseSettings) -> Result:
    result = _ledger("linear", "At α = 1, with the paper’s settings", linear_claims())
    waiting = _networks(np.zeros(0))
    return replace(result, sentence=waiting.sentence, blocks=result.blocks | waiting.blocks)


def train(_: BaseSettings, progress: Progress | None) -> Step:
    """Runs that this process has already measured cost nothing, so one step takes them all."""
    rows, work = rows_done(progress, len(SCHEDULE), len(MEASURES)), 0.0
    while len(rows) < len(SCHEDULE) and (work := work + work_left(len(rows))) <= RUNS_A_STEP:
        rows.append(measure(len(rows)).tolist())
    measured = np.ravel(rows)
    return Step(_networks(measured), Progress(len(rows), measured), len(rows) == len(SCHEDULE))


def _first_seconds(_: BaseSettings) -> float:
    """With nothing left to train, a visit need not queue behind slow work."""
    return 0 if len(MEASURED) == len(SCHEDULE) else math.inf


VIEW = View(
    name="claims",
    label="Claims",
    question="Do the papers’ claims hold?",
    explanation="Each claim of two papers on ensembles is recomputed here, with a link to its "
    "evidence.",
    settings=BaseSettings,
    compute=compute,
    jobs=[Job("networks", train, lambda _: 5, _first_seconds, essential=True)],
    sections=[
        Section(
            "Krogh and Sollich (1997)",
            [
                "Each claim is tried on several settings or seeds. It holds if it is true on all "
                "of them, holds in part if on some, and is not reproduced if on none. Our copy of "
                "the paper lacks its figures, so the range of σ², 0.001 to 1, is our own. In "
                "Figs. 3c and 3d nothing is held out to choose weights with: they show the limit "
                "c → 0.",
                Slot("linear"),
            ],
        ),
        Section(
            "Pearlmutter and Rosenfeld (1990)",
            [
                "The paper gives neither its data nor its optimizer, so we test its statistics "
                "and not its digits. Its complexity bound (§2, §3) and its point about VC "
                "dimension (§4) are arguments that no computation can check; the bound needs +H "
                "with H = −Σ P log P, where the printed sign and sum are off.",
                Slot("networks"),
            ],
        ),
    ],
)
