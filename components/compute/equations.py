"""The paper's equations for identical students, with the current values filled in."""

import numpy as np

import theory
from components import blocks
from components.compute.recipes import is_extension
from components.compute.words import given, precise
from components.results import Block
from components.state.kinds import Settings
from theory.exact.response import roots

ERROR_MATRIX = blocks.equation(
    "ε_{kl} = (ρ_{k}ρ_{l} + σ²γ_{kl})/(1 − γ_{kl}) + δ_{kl}T_{k}G_{k},   "
    "γ_{kl} = (1 − ρ_{k})(1 − ρ_{l}) α_{kl}/(α_{k}α_{l})",
    "Eq. 16",
)
CANCELLING = blocks.text(
    "Each member diverges, but in its own direction, so infinitely many have a finite average.",
    "quiet",
)
EXTENDED = [
    blocks.equation("ε_{kl} = (B_{kl} + σ²γ_{kl})/(1 − γ_{kl}) + δ_{kl}T_{k}G_{k}", "extension"),
    blocks.text(
        "These settings go beyond the paper. Its Eq. 16 keeps this form, with a bias B, an overlap "
        "γ and a response G that allow for them. That agrees with simulation but is not proved."
    ),
]


def undetermined_share(s: Settings) -> float:
    """ρ = λG, with its limit at λ = 0."""
    return float(roots(np.asarray(s["alpha"] * (1 - s["c"])), np.asarray(s["lambda"]))[0])


def identical_students(s: Settings) -> list[Block]:
    if is_extension(s):
        return EXTENDED
    seen, rho = s["alpha"] * (1 - s["c"]), undetermined_share(s)
    G = theory.response(seen, s["lambda"])
    return [
        blocks.equation(
            f"1/G = α_{{k}}/(1 + G) + λ with α_{{k}} = (1 − c)α = {given(seen)} and "
            f"λ = {given(s['lambda'])}, so G = {precise(G)} and ρ = λG = {precise(rho)}",
            "Eq. 13",
        ),
        ERROR_MATRIX,
        blocks.text(
            "G measures how strongly a student responds to noise, ρ is the share of its parameters "
            "that the data leave undetermined, and α with two indices is the data that two "
            "students share.",
            "quiet",
        ),
    ]


def decomposition(error: float, mean_error: float, ambiguity: float) -> Block:
    if mean_error == np.inf:
        return blocks.equation(f"ε = ε̄ − ā = {precise(error)}, where ε̄ diverges", "Eq. 3")
    values = f"{precise(mean_error)} − {precise(ambiguity)} = {precise(error)}"
    return blocks.equation(f"ε = ε̄ − ā = {values}", "Eq. 3")
